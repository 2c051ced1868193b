#include "core/analysis/communication/StepParts.h"

#include "core/analysis/shared/Statistics.h"

namespace stepscope {
namespace {

/// A collective waits before it transfers, unless its sub-tasks say when.
void addWait(const Collective& collective, Intervals& waits)
{
    if (!collective.isTransfer() && collective.peerWaits &&
        lengthOf(collective.peerWaits->united) >= collective.fullWaitNs) {
        waits.append(collective.peerWaits->united);
    } else {
        waits.push_back(collective.waitRange());
    }
}

/// `ranges` are united.
TimeNs lengthWithin(const Intervals& ranges, TimeRange window)
{
    TimeNs totalNs = 0;
    for (const TimeRange* range = std::ranges::upper_bound(ranges, window.startNs, {}, &TimeRange::endNs);
         range != ranges.end() && range->startNs < window.endNs; ++range)
        totalNs += range->intersected(window).durationNs();
    return totalNs;
}

/// Waits and bubbles, apart from each other.
struct Stalls {
    void add(const Collective& collective)
    {
        listedNs = saturatingAdd(listedNs, collective.range().durationNs());
        if (collective.fullWaitNs && !collective.isOnHost) {
            addWait(collective, collective.isOfPipeline ? bubble : waits);
            (collective.isOfPipeline ? knowsBubble : knowsWaits) = true;
        }
    }
    void finish()
    {
        unite(bubble);
        unite(waits);
        waits = subtracted(waits, bubble);
    }

    Intervals waits;
    Intervals bubble;
    TimeNs listedNs = 0; ///< The durations of all the collectives.
    bool knowsWaits = false;
    bool knowsBubble = false;
};

/// The totals do not say when kernels ran, so all the overlap is taken off: what remains is surely exposed.
void divideByTotals(const Stalls& stalls, const Breakdown& parts, RankStepCommunication& total)
{
    // A list that has far less than the totals lacks most of the collectives.
    if (!parts.exposedCommunicationNs || stalls.listedNs < *parts.exposedCommunicationNs / 2)
        return;
    const TimeNs exposedNs = std::clamp<TimeNs>(*parts.exposedCommunicationNs, 0, kMaxTimeNs);
    const TimeNs overlapNs = std::clamp(parts.communicationNs.value_or(0), exposedNs, kMaxTimeNs) - exposedNs;
    const TimeNs bubbleNs = std::clamp<TimeNs>(lengthOf(stalls.bubble) - overlapNs, 0, exposedNs);
    const TimeNs bothNs = saturatingAdd(lengthOf(stalls.bubble), lengthOf(stalls.waits));
    if (stalls.knowsBubble)
        total.bubbleNs = bubbleNs;
    if (stalls.knowsWaits)
        total.exposedWaitNs = std::clamp(bothNs - overlapNs, bubbleNs, exposedNs) - bubbleNs;
}

} // namespace

ExposedTime::ExposedTime(const Rank& rank, const Scope& scope)
    : rankNumber(rank.number), steps(stepRows(rank, scope)),
      hasKernels(rank.derivedTrack(TrackKind::Compute) != nullptr)
{
    if (rank.steps.empty() && rank.stepTotals.empty() && !scope.steps)
        whole = wholeRow(rank, scope).span;
    if (const Track* track = rank.derivedTrack(TrackKind::ExposedCommunication); track != nullptr && hasKernels) {
        for (const Slice& slice : track->slices)
            exposed.push_back(slice.range());
    }
    for (const StepRow& row : steps) {
        for (const TrackKind kind : {TrackKind::Compute, TrackKind::Communication}) {
            if (const auto work = slicesTouching(rank.derivedTrack(kind), row.step.range);
                row.hasStart && !work.empty()) {
                TimeNs& endNs = workEndsNs.try_emplace(row.step.number, work.back().endNs()).first->second;
                endNs = std::max(endNs, work.back().endNs());
            }
        }
    }
    for (const StepTotal& total : rank.stepTotals) {
        if (total.receiveNs > 0)
            receivingNs[total.step] = *total.receiveNs;
    }
}

void ExposedTime::divide(std::span<const Collective> collectives, std::map<RankStep, RankStepCommunication>& totals)
{
    Stalls all;
    std::map<std::optional<std::int64_t>, Stalls> bySteps;
    for (const Collective& collective : collectives) {
        all.add(collective);
        bySteps[collective.step].add(collective);
    }
    all.finish();
    const Intervals exposedWaits = subtracted(all.waits, subtracted(all.waits, exposed));
    const Intervals exposedBubble = subtracted(all.bubble, subtracted(all.bubble, exposed));
    const auto divideWindow = [&](std::optional<std::int64_t> step, TimeRange window) {
        if (bySteps[step].knowsWaits)
            totals[{rankNumber, step}].exposedWaitNs = lengthWithin(exposedWaits, window);
        if (bySteps[step].knowsBubble)
            totals[{rankNumber, step}].bubbleNs = lengthWithin(exposedBubble, window);
    };
    if (whole && hasKernels)
        divideWindow(std::nullopt, *whole);
    for (const StepRow& row : steps) {
        const std::int64_t number = row.step.number;
        if (hasKernels && !row.step.lacksKernels) {
            divideWindow(number, row.step.range);
        } else if (!hasKernels) {
            RankStepCommunication& total = totals[{rankNumber, number}];
            bySteps[number].finish();
            divideByTotals(bySteps[number], row.parts, total);
            if (const auto receiving = receivingNs.find(number); receiving != receivingNs.end() && !total.bubbleNs) {
                const TimeNs exposedNs = std::max<TimeNs>(0, row.parts.exposedCommunicationNs.value_or(0));
                total.bubbleNs = std::min(receiving->second, exposedNs - total.exposedWaitNs.value_or(0));
            }
        }
    }
    bubble = std::move(all.bubble);
}

} // namespace stepscope
