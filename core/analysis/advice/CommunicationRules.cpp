#include "core/analysis/advice/Rules.h"
#include "core/analysis/ranks/Schedule.h"
#include "core/analysis/shared/Statistics.h"
#include "core/base/Units.h"
#include "core/import/vocabulary/Remedies.h"

namespace stepscope::advice {
namespace {

/// Gradients are reduced in the later part of a training step; a model that is split over ranks reduces all along.
bool mayReduceGradients(const RankCase& facts, const Slice& collective)
{
    const std::optional<std::size_t> window = facts.windowAt(collective.startNs);
    if (!facts.rank.setup.trains || !window)
        return false;
    const Track* compute = facts.rank.derivedTrack(TrackKind::Compute);
    const TimeRange range = facts.windows[*window];
    const TimeNs computeNs = coveredNs(compute, range);
    for (const DeviceTask& task : facts.activity.device.around(range)) {
        if (task.slice->label == collective.label && task.slice->durationNs > collective.durationNs / 100 &&
            task.slice->startNs >= range.startNs)
            return coveredNs(compute, {range.startNs, task.slice->startNs}) > computeNs / 5;
    }
    return true;
}

/// The bubble, and the waits for another stage in collectives, which the schedule causes too.
Intervals waitsForStages(int rank, const CommunicationStats& communication)
{
    Intervals waits;
    waits.append(communication.exposed.at(rank).bubble);
    for (const Collective& each : communication.rowsOf(rank)) {
        const auto other = each.waitedFor ? communication.members.find(*each.waitedFor) : communication.members.end();
        if (other != communication.members.end() && other->second.stage != communication.members.at(rank).stage)
            waits.push_back(each.waitRange());
    }
    unite(waits);
    return waits;
}

Message fixOfExposed(const RankCase& facts, const Slice& leader, const CommunicationStats& communication)
{
    const Rank& rank = facts.rank;
    const std::span<const Collective> own = communication.rowsOf(rank.number);
    const auto leading = std::ranges::find_if(
        own, [&](const Collective& each) { return each.slice != SliceId::None && &rank.slice(each.slice) == &leader; });
    if (leading == own.end())
        return remedies::forCollectives(rank.setup, rank.traits(leader).collective, mayReduceGradients(facts, leader));
    if (leading->isOfPipeline && communication.of(rank.number, leading->step)->bubbleNs && leading->knowsTransit)
        return msg(
            "This is the transfer between the stages, with their waits left out. Run it beside compute, or send less.");
    // A group's parallelism tells whether it reduces gradients.
    const Parallelism parallelism = communication.groups[leading->groupIndex].parallelism;
    return remedies::forCollectives(rank.setup, leading->kind,
                                    parallelism == Parallelism::Unknown ? mayReduceGradients(facts, leader)
                                                                        : parallelism == Parallelism::Data);
}

/// Of united ranges.
std::span<const TimeRange> rangesTouching(const Intervals& ranges, TimeRange window)
{
    const TimeRange* first = std::ranges::upper_bound(ranges, window.startNs, {}, &TimeRange::endNs);
    return {first, std::ranges::lower_bound(first, ranges.end(), window.endNs, {}, &TimeRange::startNs)};
}

} // namespace

void dropGapsOfJob(RankCase& facts, const RankComparison& ranks)
{
    Intervals holes = drainsOf(facts.rank.number, ranks);
    for (const Collective& each : ranks.communication.rowsOf(facts.rank.number)) {
        if (each.isOnHost)
            holes.push_back(each.range());
    }
    if (holes.empty())
        return;
    unite(holes);
    std::vector<Gap> kept;
    for (Gap gap : facts.gaps) {
        const TimeRange whole = gap.range;
        for (const TimeRange part : subtracted({&whole, 1}, rangesTouching(holes, whole))) {
            gap.range = part;
            kept.push_back(gap);
        }
    }
    facts.gaps = std::move(kept);
}

std::optional<Finding> collectivesOnHost(const RankCase& facts, const RankComparison& ranks)
{
    Tally tally(facts);
    TimeNs countedNs = -kMaxTimeNs; // They may run side by side, on several threads.
    for (const Collective& each : ranks.communication.rowsOf(facts.rank.number)) {
        if (!each.isOnHost || ranks.rowOf(each.rank) == nullptr)
            continue;
        const TimeRange rest = each.range().intersected({countedNs, kMaxTimeNs});
        for (const Slice& idle : slicesTouching(facts.rank.derivedTrack(TrackKind::Idle), rest))
            tally.add(rest.intersected(idle.range()), each.slice);
        countedNs = std::max(countedNs, each.range().endNs);
    }
    if (!tally.isTypical())
        return {};
    return tally.finding(
        "exposed communication", msg("The device waits for collectives on the host"),
        msg("For %1 a step the device is idle while the host communicates or waits for other ranks, in: %2.",
            formatDuration(tally.typicalNs()), tally.leaders()),
        msg("Use the device's own communication library for these tensors, or run the collectives beside compute."));
}

std::optional<Finding> exposedCommunication(const RankCase& facts, const RankComparison& ranks)
{
    const Rank& rank = facts.rank;
    const Track* exposed = rank.derivedTrack(TrackKind::ExposedCommunication);
    // Each stretch goes to the collectives in it, the earlier first. The bubble has a rule of its own.
    const RankRow* compared = ranks.rowOf(rank.number);
    if (compared == nullptr)
        return {};
    Intervals stretches;
    for (const Slice& stretch : slicesTouching(exposed, kAllTime))
        stretches.push_back(stretch.range());
    stretches = subtracted(stretches, waitsForStages(rank.number, ranks.communication));
    Tally tally(facts);
    for (const TimeRange window : facts.windows) {
        for (const TimeRange stretch : rangesTouching(stretches, window)) {
            TimeRange left = window.intersected(stretch);
            for (const DeviceTask& task : facts.activity.device.around(left)) {
                const TimeRange part = left.intersected(task.slice->range());
                if (rank.role(*task.slice) == Role::Collective && !part.empty()) {
                    tally.add(part, task.id());
                    left.startNs = part.endNs;
                }
            }
        }
    }
    if (!tally.isTypical())
        return {};
    TimeNs savingNs = tally.typicalNs();
    // Where no kernel was recorded, only the profiler's own totals tell what is exposed.
    if (rank.derivedTrack(TrackKind::Compute) == nullptr)
        savingNs = std::min(savingNs, saturatingAdd(compared->transferNs.value_or(0), compared->waitNs.value_or(0)));
    const Slice& leader = *tally.leadingSlice();
    Finding finding = tally.finding(
        "exposed communication", msg("Communication runs with no compute beside it"),
        msg("For %1 a step the device only communicates or waits for other ranks, mostly in: %2. The wait for a slower rank goes only when that rank is faster.",
            formatDuration(savingNs), tally.leaders()),
        fixOfExposed(facts, leader, ranks.communication));
    finding.savingNs = savingNs;
    return finding;
}

} // namespace stepscope::advice
