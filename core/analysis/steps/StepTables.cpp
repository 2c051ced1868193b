#include "core/analysis/steps/Steps.h"

namespace stepscope {
namespace {

template <typename Row, typename PartsOf>
void addBreakdownColumns(TableOf<Row>& table, PartsOf partsOf)
{
    const auto add = [&](const char* key, const Message& title, std::optional<TimeNs> Breakdown::* part) {
        table.add(key, title, CellKind::Duration,
                  [partsOf, part](const Row& row) { return std::invoke(partsOf, row).*part; });
    };
    add("compute_ns", msg("Compute"), &Breakdown::computeNs);
    add("communication_ns", msg("Communication"), &Breakdown::communicationNs);
    add("overlap_ns", msg("Overlap"), &Breakdown::overlapNs);
    add("exposed_communication_ns", msg("Exposed communication"), &Breakdown::exposedCommunicationNs);
    add("idle_ns", msg("Idle"), &Breakdown::idleNs);
}

Cell keyOrNull(std::string_view key)
{
    return key.empty() ? Cell() : std::string(key);
}

Cell kindTitleOf(const StepRow& row)
{
    return row.step.iteration.kind == StepKind::None ? Cell() : toCell(kindTitle(row.step.iteration.kind));
}

/// What people should know of a step, beside its figures.
Cell remarkOn(const StepRow& row)
{
    if (row.caveat != StepCaveat::None)
        return toCell(caveatTitle(row.caveat));
    return row.step.source == StepSource::Inferred ? toCell(sourceTitle(row.step.source)) : Cell();
}

/// After the released columns, so that those keep their positions in CSV and SQL.
void addColumnsForScripts(TableOf<StepRow>& table)
{
    const auto add = [&](const char* key, CellKind kind, const auto& get) {
        table.add(key, {}, kind, get, Audience::Scripts);
    };
    add("host_start_ns", CellKind::Instant, &StepRow::hostStartNs);
    add("host_duration_ns", CellKind::Duration, &StepRow::hostDurationNs);
    add("lag_ns", CellKind::Duration, &StepRow::lagNs);
    add("source", CellKind::Text, [](const StepRow& row) { return sourceKey(row.step.source); });
    add("kind", CellKind::Text, [](const StepRow& row) { return keyOrNull(kindKey(row.step.iteration.kind)); });
    add("unrecorded_ns", CellKind::Duration, [](const StepRow& row) { return row.parts.unrecordedNs; });
    add("caveat", CellKind::Text, [](const StepRow& row) { return keyOrNull(caveatKey(row.caveat)); });
    add("stage", CellKind::Number, &StepRow::stage);
    add("bubble_ns", CellKind::Duration, &StepRow::bubbleNs);
}

/// Without a backward pass, all is forward, which tells people nothing.
void addPhaseTimeColumns(TableOf<StepRow>& table, bool trains)
{
    const auto add = [&](const char* key, const Message& title, std::optional<TimeNs> PhaseTimes::* part) {
        table.add(
            key, title, CellKind::Duration, [part](const StepRow& row) { return row.phases.*part; },
            trains ? Audience::All : Audience::Scripts);
    };
    add("forward_ns", msg("Forward"), &PhaseTimes::forwardNs);
    add("backward_ns", msg("Backward"), &PhaseTimes::backwardNs);
    add("optimizer_ns", msg("Optimizer"), &PhaseTimes::optimizerNs);
}

} // namespace

Table stepsTable(std::vector<StepRow> rows)
{
    const auto recorded = [](std::optional<TimeNs> Step::* part) {
        return [part](const StepRow& row) { return row.step.*part; };
    };
    // Where the device keeps up, the marker only repeats the window.
    const bool lags =
        std::ranges::any_of(rows, [](const StepRow& row) { return row.hasStart && row.step.range != row.step.marker; });
    const bool trains = std::ranges::any_of(rows, [](const StepRow& row) { return row.phases.backwardNs > 0; });
    TableOf table(std::move(rows));
    table.add("rank", msg("Rank"), CellKind::Number, &StepRow::rank)
        .add("step", msg("Step"), CellKind::Number, [](const StepRow& row) { return row.step.number; })
        .add("stage_title", msg("Stage"), CellKind::Number, &StepRow::stage, Audience::People)
        .add("kind_title", msg("Kind"), CellKind::Text, kindTitleOf, Audience::People)
        .add("start_ns", msg("Start"), CellKind::Instant,
             [](const StepRow& row) { return row.hasStart ? row.step.range.startNs : Cell(); })
        .add("duration_ns", msg("Duration"), CellKind::Duration,
             [](const StepRow& row) { return row.step.range.durationNs(); });
    if (lags) {
        table.add("marker", msg("On the host"), CellKind::Duration, &StepRow::hostDurationNs, Audience::People)
            .add("lag", msg("Device lag"), CellKind::Duration, &StepRow::lagNs, Audience::People);
    }
    addBreakdownColumns(table, &StepRow::parts);
    table.add("bubble", msg("Bubble"), CellKind::Duration, &StepRow::bubbleNs, Audience::People)
        .add("iteration_interval_ns", msg("Interval"), CellKind::Duration, recorded(&Step::iterationIntervalNs))
        .add("fp_bp_ns", msg("Forward and backward"), CellKind::Duration, recorded(&Step::forwardBackwardNs))
        .add("tail_ns", msg("Tail"), CellKind::Duration, recorded(&Step::tailNs))
        .add("reduce_ns", msg("Reduce"), CellKind::Duration, recorded(&Step::reduceNs))
        .add("outlier", msg("Outlier"), CellKind::Flag, &StepRow::isOutlier)
        .add("requests", msg("Requests"), CellKind::Count,
             [](const StepRow& row) { return row.step.iteration.requests; })
        .add("tokens", msg("Tokens"), CellKind::Count, [](const StepRow& row) { return row.step.iteration.tokens; })
        .add("remark", msg("Remark"), CellKind::Text, remarkOn, Audience::People);
    addColumnsForScripts(table);
    addPhaseTimeColumns(table, trains);
    return table
        .leadsTo([](const StepRow& row) {
            return row.hasStart ? std::optional(Target{row.rank, row.step.range}) : std::nullopt;
        })
        .build();
}

Table kindsTable(std::vector<KindRow> rows)
{
    TableOf table(std::move(rows));
    table.add("rank", msg("Rank"), CellKind::Number, &KindRow::rank)
        .add(
            "kind", {}, CellKind::Text, [](const KindRow& row) { return kindKey(row.kind); }, Audience::Scripts)
        .add(
            "kind_title", msg("Kind"), CellKind::Text, [](const KindRow& row) { return kindTitle(row.kind); },
            Audience::People)
        .add("count", msg("Count"), CellKind::Count, [](const KindRow& row) { return row.mean.count; })
        .add("tokens", msg("Tokens"), CellKind::Count, &KindRow::tokens)
        .add("duration_ns", msg("Mean duration"), CellKind::Duration,
             [](const KindRow& row) { return row.mean.durationNs; });
    addBreakdownColumns(table, [](const KindRow& row) { return row.mean.parts; });
    return table.build();
}

Table wholeTable(std::vector<WholeRow> rows)
{
    TableOf table(std::move(rows));
    table.add("rank", msg("Rank"), CellKind::Number, &WholeRow::rank)
        .add("span_ns", msg("Span"), CellKind::Duration,
             [](const WholeRow& row) { return row.span ? row.span->durationNs() : Cell(); });
    addBreakdownColumns(table, &WholeRow::parts);
    return table
        .leadsTo(
            [](const WholeRow& row) { return row.span ? std::optional(Target{row.rank, *row.span}) : std::nullopt; })
        .build();
}

Report stepsReport(const StepStats& stats)
{
    std::vector<KindRow> kinds = kindRows(stats.rows);
    const Audience audienceOfKinds = kinds.empty() ? Audience::Scripts : Audience::All;
    return {{},
            {{"rows", msg("Steps"), stepsTable(stats.rows)},
             {"kinds", msg("Iterations by kind"), kindsTable(std::move(kinds)), audienceOfKinds},
             {"whole", msg("From the first kernel to the last"), wholeTable(stats.whole)}},
            stats.diagnostics};
}

} // namespace stepscope
