#include "core/analysis/steps/Steps.h"

#include "core/analysis/shared/Statistics.h"
#include "core/analysis/steps/MarkerHint.h"

#include <array>

namespace stepscope {
namespace {

constexpr std::array kBreakdownParts{&Breakdown::computeNs, &Breakdown::communicationNs,
                                     &Breakdown::overlapNs, &Breakdown::exposedCommunicationNs,
                                     &Breakdown::idleNs,    &Breakdown::unrecordedNs};

bool knowsCompute(const Rank& rank)
{
    return rank.derivedTrack(TrackKind::Compute) != nullptr || rank.derivedTrack(TrackKind::Idle) != nullptr;
}

/// More than a fifth above the median, and more than five median deviations.
TimeNs outlierThresholdNs(const Rank& rank, StepKind kind)
{
    std::vector<TimeNs> values;
    for (const Step& step : rank.steps) {
        if (step.iteration.kind == kind && caveatOf(rank, step) == StepCaveat::None)
            values.push_back(step.range.durationNs());
    }
    // An iteration that prefills takes as long as its prompts are.
    constexpr std::size_t kFewestSteps = 3;
    if (values.size() < kFewestSteps || kind == StepKind::Prefill || kind == StepKind::Mixed)
        return std::numeric_limits<TimeNs>::max();
    const TimeNs medianNs = medianOf(values);
    for (TimeNs& value : values)
        value = std::abs(value - medianNs);
    return saturatingAdd(medianNs, std::max(medianNs / 5, roundToInteger(5 * static_cast<double>(medianOf(values)))));
}

void takeTotals(Breakdown& parts, const StepTotal& total)
{
    parts.computeNs = total.computeNs;
    parts.exposedCommunicationNs = total.exposedCommunicationNs;
    parts.overlapNs = total.overlapNs;
    parts.idleNs = total.idleNs;
    if (total.exposedCommunicationNs && total.overlapNs)
        parts.communicationNs = saturatingAdd(*total.exposedCommunicationNs, *total.overlapNs);
}

/// Rounded, over the values that are there.
template <typename Rows, typename Get>
std::optional<TimeNs> meanOf(const Rows& rows, Get get)
{
    TimeNs totalNs = 0;
    std::int64_t count = 0;
    for (const auto& row : rows) {
        const std::optional<TimeNs> value = get(row);
        totalNs = saturatingAdd(totalNs, value.value_or(0));
        count += value ? 1 : 0;
    }
    return count == 0 ? std::nullopt : std::optional(saturatingAdd(totalNs, count / 2) / count);
}

template <typename Row>
Breakdown meanParts(const std::vector<Row>& rows)
{
    Breakdown mean;
    for (const auto part : kBreakdownParts)
        mean.*part = meanOf(rows, [part](const Row& row) { return row.parts.*part; });
    return mean;
}

} // namespace

bool mayBeInPipeline(const Rank& rank)
{
    using enum CollectiveKind;
    const auto isTransfer = [](CollectiveKind kind) { return kind == Send || kind == Receive || kind == SendReceive; };
    return rank.placement.stage ||
           std::ranges::count(rank.placement.groups, Parallelism::Pipeline, &GroupRecord::parallelism) > 0 ||
           std::ranges::any_of(rank.labels, isTransfer, [](const Label& label) { return label.traits.collective; }) ||
           std::ranges::any_of(rank.details, isTransfer, [](const Detail& detail) { return detail.collective.kind; }) ||
           std::ranges::any_of(rank.collectiveRecords, isTransfer, &CollectiveRecord::kind);
}

Breakdown breakdownOf(const Rank& rank, TimeRange window)
{
    const Track* communication = rank.derivedTrack(TrackKind::Communication);
    if (!knowsCompute(rank))
        return communication == nullptr ? Breakdown() : Breakdown{.communicationNs = coveredNs(communication, window)};
    const TimeNs computeNs = coveredNs(rank.derivedTrack(TrackKind::Compute), window);
    const TimeNs communicationNs = coveredNs(communication, window);
    const TimeNs exposedNs = coveredNs(rank.derivedTrack(TrackKind::ExposedCommunication), window);
    return {computeNs,
            communicationNs,
            communicationNs - exposedNs,
            exposedNs,
            window.durationNs() - computeNs - exposedNs,
            coveredNs(rank.derivedTrack(TrackKind::Unrecorded), window)};
}

std::vector<StepRow> stepRows(const Rank& rank, const Scope& scope)
{
    std::map<std::int64_t, const StepTotal*> totals;
    if (!knowsCompute(rank)) {
        for (const StepTotal& total : rank.stepTotals)
            totals[total.step] = &total;
    }
    std::map<StepKind, TimeNs> thresholdsNs;
    std::vector<StepRow> rows;
    for (const Step& step : rank.steps) {
        if (!scope.hasStep(rank, step))
            continue;
        const StepKind kind = step.iteration.kind;
        if (!thresholdsNs.contains(kind))
            thresholdsNs[kind] = outlierThresholdNs(rank, kind);
        rows.push_back({.rank = rank.number,
                        .step = step,
                        .parts = step.lacksKernels ? Breakdown() : breakdownOf(rank, step.range),
                        .isOutlier = step.range.durationNs() > thresholdsNs[kind],
                        .caveat = caveatOf(rank, step)});
        if (const auto total = totals.find(step.number); total != totals.end())
            takeTotals(rows.back().parts, *total->second);
    }
    if (!rank.steps.empty())
        return rows;
    // Totals alone give a step's length, but not when it was.
    for (const auto& [number, total] : totals) {
        if (scope.steps && !scope.steps->contains(number))
            continue;
        TimeNs durationNs = 0;
        for (const auto& part : {total->computeNs, total->exposedCommunicationNs, total->idleNs})
            durationNs = std::clamp<TimeNs>(saturatingAdd(durationNs, part.value_or(0)), 0, kMaxTimeNs);
        rows.push_back({.rank = rank.number,
                        .step = {.number = number, .range = {0, durationNs}, .source = StepSource::Trace},
                        .hasStart = false});
        takeTotals(rows.back().parts, *total);
    }
    return rows;
}

WholeRow wholeRow(const Rank& rank, const Scope& scope)
{
    WholeRow row{.rank = rank.number};
    const TimeRange window = scope.window(rank);
    for (const Track& track : rank.tracks) {
        if (!track.hasDeviceWork() || !rank.isAligned(track.info))
            continue;
        for (const Slice& slice : track.slices) {
            const Role role = rank.role(slice);
            const bool isLost = slice.startNs == 0 && slice.durationNs == 0;
            if ((role == Role::Kernel || role == Role::Collective) && !isLost &&
                (window.overlaps(slice.range()) || window.contains(slice.startNs)))
                row.span = row.span.value_or(slice.range()).united(slice.range());
        }
    }
    if (row.span) {
        row.span = row.span->intersected(window);
        row.parts = breakdownOf(rank, *row.span);
    }
    return row;
}

StepStats stepStats(const RankSet& ranks, const Scope& scope, const Job& job)
{
    StepStats stats;
    Diagnostics diagnostics;
    ranks.forEach(job, [&](const RankPtr& rank) {
        std::map<std::int64_t, PhaseTimes> phases = phaseTimesOf(*rank);
        for (StepRow& row : stepRows(*rank, scope)) {
            row.phases = phases[row.step.number];
            stats.rows.push_back(row);
        }
        stats.mayHavePipeline = stats.mayHavePipeline || mayBeInPipeline(*rank);
        stats.whole.push_back(wholeRow(*rank, scope));
        diagnostics.add(caveatsOfSteps(*rank, scope));
        if (rank->steps.empty() && rank->stepTotals.empty())
            diagnostics.info("no-steps", {}, noStepsHint(*rank));
        else if (!knowsCompute(*rank) && rank->stepTotals.empty())
            diagnostics.info(
                "no-kernels", {},
                msg("Rank %1 has no device kernels, so its compute and idle time are unknown.", rank->number));
        else if (!knowsCompute(*rank))
            diagnostics.info(
                "step-totals", {},
                msg("Rank %1 has no device kernels, so the parts of its steps are the profiler's own totals.",
                    rank->number));
    });
    stats.diagnostics = diagnostics.all();
    return stats;
}

std::vector<StepRow> soundSteps(std::span<const StepRow> rows)
{
    const auto severityOf = [](const StepRow& row) {
        if (row.caveat == StepCaveat::None)
            return 0;
        return row.caveat == StepCaveat::NoKernels ? 2 : 1;
    };
    std::map<int, int> mildest;
    for (const StepRow& row : rows) {
        int& ofRank = mildest.try_emplace(row.rank, severityOf(row)).first->second;
        ofRank = std::min(ofRank, severityOf(row));
    }
    std::vector<StepRow> sound;
    std::ranges::copy_if(rows, std::back_inserter(sound),
                         [&](const StepRow& row) { return severityOf(row) == mildest[row.rank]; });
    return sound;
}

StepKind mainKindOf(std::span<const StepRow> rows)
{
    std::map<StepKind, TimeNs> timeOfKind;
    for (const StepRow& row : rows) {
        TimeNs& totalNs = timeOfKind[row.step.iteration.kind];
        totalNs = saturatingAdd(totalNs, row.step.range.durationNs());
    }
    const auto most = std::ranges::max_element(timeOfKind, {}, [](const auto& kind) { return kind.second; });
    return rows.empty() ? StepKind::None : most->first;
}

bool areInferred(std::span<const StepRow> rows)
{
    return std::ranges::any_of(rows, [](const StepRow& row) { return row.step.source == StepSource::Inferred; });
}

MeanStep meanStep(const StepStats& stats)
{
    if (stats.rows.empty()) {
        std::vector<WholeRow> spans;
        std::ranges::copy_if(stats.whole, std::back_inserter(spans),
                             [](const WholeRow& row) { return row.span.has_value(); });
        return {.count = std::ssize(spans),
                .durationNs = meanOf(spans, [](const WholeRow& row) { return row.span->durationNs(); }).value_or(0),
                .parts = meanParts(spans)};
    }
    const std::vector<StepRow> steps = soundSteps(stats.rows);
    return {.count = std::ssize(steps),
            .isOfSteps = true,
            .durationNs = meanOf(steps, [](const StepRow& row) { return row.step.range.durationNs(); }).value_or(0),
            .parts = meanParts(steps),
            .hostDurationNs = meanOf(steps, std::mem_fn(&StepRow::hostDurationNs)),
            .lagNs = meanOf(steps, std::mem_fn(&StepRow::lagNs))};
}

std::vector<KindRow> kindRows(std::span<const StepRow> rows)
{
    std::map<std::pair<int, StepKind>, std::vector<StepRow>> groups;
    for (const StepRow& row : rows) {
        if (row.step.iteration.kind != StepKind::None)
            groups[{row.rank, row.step.iteration.kind}].push_back(row);
    }
    std::vector<KindRow> kinds;
    for (const auto& [key, steps] : groups) {
        KindRow& kind =
            kinds.emplace_back(KindRow{.rank = key.first, .kind = key.second, .mean = meanStep({.rows = steps})});
        for (const StepRow& row : soundSteps(steps)) {
            if (row.step.iteration.tokens)
                kind.tokens = saturatingAdd(kind.tokens.value_or(0), *row.step.iteration.tokens);
        }
    }
    return kinds;
}

} // namespace stepscope
