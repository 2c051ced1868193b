#include "core/analysis/ranks/RankTables.h"

#include "core/analysis/ranks/WaitedFor.h"

#include <fmt/format.h>

namespace stepscope {

Table rankRowsTable(std::vector<RankRow> rows)
{
    return TableOf(std::move(rows))
        .add("rank", msg("Rank"), CellKind::Number, &RankRow::rank)
        .add("stage", msg("Stage"), CellKind::Number, &RankRow::stage)
        .add("tp", verbatim("tp"), CellKind::Number, &RankRow::tensorIndex)
        .add("dp", verbatim("dp"), CellKind::Number, &RankRow::dataIndex)
        .add("duration_ns", msg("Step time"), CellKind::Duration, &RankRow::stepNs)
        .add("compute_ns", msg("Compute"), CellKind::Duration, &RankRow::computeNs)
        .add("transfer_ns", msg("Transfer"), CellKind::Duration, &RankRow::transferNs)
        .add("wait_ns", msg("Wait"), CellKind::Duration, &RankRow::waitNs)
        .add("bubble_ns", msg("Bubble"), CellKind::Duration, &RankRow::bubbleNs)
        .add("idle_ns", msg("Idle"), CellKind::Duration, &RankRow::idleNs)
        .add("caused_wait_ns", msg("Wait caused"), CellKind::Duration,
             [](const RankRow& row) { return row.lateness.causedWaitNs; })
        .add(
            "outlier", {}, CellKind::Text,
            [](const RankRow& row) { return row.isOutlier ? toCell(slownessKey(row.slowness)) : Cell(); },
            Audience::Scripts)
        .add(
            "outlier_title", msg("Outlier"), CellKind::Text,
            [](const RankRow& row) { return row.isOutlier ? toCell(slownessTitle(row.slowness)) : Cell(); },
            Audience::People)
        .add("excess_ns", msg("Beyond its like"), CellKind::Duration,
             [](const RankRow& row) { return row.isOutlier ? row.excessNs : Cell(); })
        .leadsTo(&RankRow::target)
        .build();
}

Table stagesTable(std::vector<StageRow> rows)
{
    return TableOf(std::move(rows))
        .add("stage", msg("Stage"), CellKind::Number, &StageRow::stage)
        .add(
            "ranks", {}, CellKind::Json,
            [](const StageRow& row) { return fmt::format("[{}]", fmt::join(row.ranks, ",")); }, Audience::Scripts)
        .add(
            "ranks_title", msg("Ranks"), CellKind::Text, [](const StageRow& row) { return ranksText(row.ranks); },
            Audience::People)
        .add("duration_ns", msg("Step time"), CellKind::Duration, &StageRow::stepNs)
        .add("compute_ns", msg("Compute"), CellKind::Duration, &StageRow::computeNs)
        .add("transfer_ns", msg("Transfer"), CellKind::Duration, &StageRow::transferNs)
        .add("bubble_ns", msg("Bubble"), CellKind::Duration, &StageRow::bubbleNs)
        .add("bubble_percent", msg("Of the step"), CellKind::Percent, &StageRow::bubblePercent)
        .build();
}

Report ranksReport(const RankComparison& comparison)
{
    const Schedule schedule = scheduleOf(comparison);
    const std::optional<WaitedFor> waited = waitedFor(comparison);
    const auto ifKnown = [](bool isKnown) { return isKnown ? Audience::All : Audience::Scripts; };
    const Audience ofStraggler = ifKnown(waited.has_value());
    const Audience ofSchedule = ifKnown(schedule.explainedPercent().has_value());
    return {{{{"waited_for", msg("Waited for"), CellKind::Number, ofStraggler},
              waited ? toCell(waited->straggler.rank) : Cell()},
             {{"waited_ns", msg("Its cost in a step"), CellKind::Duration, ofStraggler},
              waited ? toCell(waited->costNs) : Cell()},
             {{"micro_batches", msg("Micro-batches"), CellKind::Count, ofSchedule}, toCell(schedule.microBatches)},
             {{"schedule_percent", msg("Bubble that the schedule explains"), CellKind::Percent, ofSchedule},
              toCell(schedule.explainedPercent())},
             {{"missing_ranks", {}, CellKind::Json, Audience::Scripts},
              fmt::format("[{}]", fmt::join(comparison.communication.missingRanks, ","))}},
            {{"rows", msg("Ranks"), rankRowsTable(comparison.rows)},
             {"stages", msg("Stages"), stagesTable(schedule.stages), ifKnown(!schedule.stages.empty())}},
            comparison.diagnostics};
}

} // namespace stepscope
