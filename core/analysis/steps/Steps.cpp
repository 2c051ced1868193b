#include "core/analysis/steps/Steps.h"

#include "core/analysis/shared/Statistics.h"

#include <array>

namespace stepscope {
namespace {

constexpr std::array kBreakdownParts{&Breakdown::computeNs, &Breakdown::communicationNs, &Breakdown::overlapNs,
                                     &Breakdown::exposedCommunicationNs, &Breakdown::idleNs};

bool knowsCompute(const Rank& rank)
{
    return rank.derivedTrack(TrackKind::Compute) != nullptr || rank.derivedTrack(TrackKind::Idle) != nullptr;
}

/// More than a fifth above the median, and more than five median deviations.
TimeNs outlierThresholdNs(const std::vector<Step>& steps)
{
    constexpr std::size_t kFewestSteps = 3;
    if (steps.size() < kFewestSteps)
        return std::numeric_limits<TimeNs>::max();
    std::vector<TimeNs> values;
    std::ranges::transform(steps, std::back_inserter(values), [](const Step& step) { return step.range.durationNs(); });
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

template <typename Row>
void addBreakdownColumns(TableOf<Row>& table)
{
    const std::array<std::pair<const char*, Message>, kBreakdownParts.size()> columns{
        {{"compute_ns", msg("Compute")},
         {"communication_ns", msg("Communication")},
         {"overlap_ns", msg("Overlap")},
         {"exposed_communication_ns", msg("Exposed communication")},
         {"idle_ns", msg("Idle")}}};
    for (std::size_t i = 0; i < columns.size(); ++i)
        table.add(columns[i].first, columns[i].second, CellKind::Duration,
                  [i](const Row& row) { return row.parts.*kBreakdownParts[i]; });
}

} // namespace

Breakdown breakdownOf(const Rank& rank, TimeRange window)
{
    const Track* communication = rank.derivedTrack(TrackKind::Communication);
    if (!knowsCompute(rank))
        return communication == nullptr ? Breakdown() : Breakdown{.communicationNs = coveredNs(communication, window)};
    const TimeNs computeNs = coveredNs(rank.derivedTrack(TrackKind::Compute), window);
    const TimeNs communicationNs = coveredNs(communication, window);
    const TimeNs exposedNs = coveredNs(rank.derivedTrack(TrackKind::ExposedCommunication), window);
    return {computeNs, communicationNs, communicationNs - exposedNs, exposedNs,
            window.durationNs() - computeNs - exposedNs};
}

std::vector<StepRow> stepRows(const Rank& rank, const Scope& scope)
{
    std::map<std::int64_t, const StepTotal*> totals;
    for (const StepTotal& total : knowsCompute(rank) ? std::span<const StepTotal>() : rank.stepTotals)
        totals[total.step] = &total;
    const TimeNs thresholdNs = outlierThresholdNs(rank.steps);
    std::vector<StepRow> rows;
    for (const Step& step : rank.steps) {
        if (!scope.hasStep(rank, step))
            continue;
        rows.push_back({rank.number, step, breakdownOf(rank, step.range), step.range.durationNs() > thresholdNs});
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
        rows.push_back({.rank = rank.number, .step = {number, {0, durationNs}}, .hasStart = false});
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
        std::ranges::move(stepRows(*rank, scope), std::back_inserter(stats.rows));
        stats.whole.push_back(wholeRow(*rank, scope));
        if (rank->steps.empty() && rank->stepTotals.empty())
            diagnostics.info(
                "no-steps", {},
                msg("The profile marks no steps. PyTorch marks them where the profiler has a schedule and its step() is called."));
        else if (!knowsCompute(*rank) && rank->stepTotals.empty())
            diagnostics.info("no-kernels", {},
                             msg("The profile holds no device kernels, so compute and idle time are unknown."));
        else if (!knowsCompute(*rank))
            diagnostics.info(
                "step-totals", {},
                msg("The profile holds no device kernels, so the parts of each step are the profiler's own totals."));
    });
    stats.diagnostics = diagnostics.all();
    return stats;
}

MeanStep meanStep(const StepStats& stats)
{
    std::vector<std::pair<TimeNs, const Breakdown*>> windows;
    windows.reserve(stats.rows.size());
    for (const StepRow& row : stats.rows)
        windows.emplace_back(row.step.range.durationNs(), &row.parts);
    for (const WholeRow& row : stats.whole) {
        if (stats.rows.empty() && row.span)
            windows.emplace_back(row.span->durationNs(), &row.parts);
    }
    const auto meanOf = [&](auto get) -> std::optional<TimeNs> {
        TimeNs totalNs = 0;
        std::int64_t count = 0;
        for (const auto& window : windows) {
            const std::optional<TimeNs> value = get(window);
            totalNs = saturatingAdd(totalNs, value.value_or(0));
            count += value ? 1 : 0;
        }
        return count == 0 ? std::nullopt : std::optional(saturatingAdd(totalNs, count / 2) / count);
    };
    MeanStep mean{std::ssize(windows), !stats.rows.empty(),
                  meanOf([](const auto& window) { return window.first; }).value_or(0)};
    for (const auto part : kBreakdownParts)
        mean.parts.*part = meanOf([part](const auto& window) { return window.second->*part; });
    return mean;
}

Table stepsTable(std::vector<StepRow> rows)
{
    const auto recorded = [](std::optional<TimeNs> Step::* part) {
        return [part](const StepRow& row) { return row.step.*part; };
    };
    TableOf table(std::move(rows));
    table.add("rank", msg("Rank"), CellKind::Number, &StepRow::rank)
        .add("step", msg("Step"), CellKind::Number, [](const StepRow& row) { return row.step.number; })
        .add("start_ns", msg("Start"), CellKind::Instant,
             [](const StepRow& row) { return row.hasStart ? row.step.range.startNs : Cell(); })
        .add("duration_ns", msg("Duration"), CellKind::Duration,
             [](const StepRow& row) { return row.step.range.durationNs(); });
    addBreakdownColumns(table);
    return table.add("iteration_interval_ns", msg("Interval"), CellKind::Duration, recorded(&Step::iterationIntervalNs))
        .add("fp_bp_ns", msg("Forward and backward"), CellKind::Duration, recorded(&Step::forwardBackwardNs))
        .add("tail_ns", msg("Tail"), CellKind::Duration, recorded(&Step::tailNs))
        .add("reduce_ns", msg("Reduce"), CellKind::Duration, recorded(&Step::reduceNs))
        .add("outlier", msg("Outlier"), CellKind::Flag, &StepRow::isOutlier)
        .leadsTo([](const StepRow& row) {
            return row.hasStart ? std::optional(Target{row.rank, row.step.range}) : std::nullopt;
        })
        .build();
}

Table wholeTable(std::vector<WholeRow> rows)
{
    TableOf table(std::move(rows));
    table.add("rank", msg("Rank"), CellKind::Number, &WholeRow::rank)
        .add("span_ns", msg("Span"), CellKind::Duration,
             [](const WholeRow& row) { return row.span ? row.span->durationNs() : Cell(); });
    addBreakdownColumns(table);
    return table
        .leadsTo(
            [](const WholeRow& row) { return row.span ? std::optional(Target{row.rank, *row.span}) : std::nullopt; })
        .build();
}

Report stepsReport(const StepStats& stats)
{
    return {{},
            {{"rows", msg("Steps"), stepsTable(stats.rows)},
             {"whole", msg("From the first kernel to the last"), wholeTable(stats.whole)}},
            stats.diagnostics};
}

} // namespace stepscope
