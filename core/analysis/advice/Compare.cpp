#include "core/analysis/advice/Compare.h"

#include "core/analysis/communication/Communication.h"
#include "core/analysis/resources/Memory.h"
#include "core/analysis/steps/Steps.h"

namespace stepscope {
namespace {

struct Measured {
    MeanStep step;
    std::int64_t stepCount = 1; ///< Of all ranks.
    StepKind kind = StepKind::None;
    bool hasOtherKinds = false;
    OperatorStats operators;
    std::optional<TimeNs> waitNs;
    std::optional<TimeNs> transitNs;
    std::optional<std::int64_t> peakBytes;
    Diagnostics caveats;

    [[nodiscard]] TimeNs forOneStep(TimeNs totalNs) const { return saturatingAdd(totalNs, stepCount / 2) / stepCount; }
};

/// The highest allocation on any device, or else on the host.
std::optional<std::int64_t> peakBytesOf(const Rank& rank, const Scope& scope)
{
    std::optional<std::int64_t> device;
    std::optional<std::int64_t> host;
    for (const GraphMemory& graph : rank.resources.graphs)
        device = std::max(device, std::optional(graph.peakBytes));
    for (const MemoryPeak& peak : memoryPeaks(rank, scope)) {
        std::optional<std::int64_t>& highest = peak.series.device == "CPU" ? host : device;
        if (peak.series.name == "allocated")
            highest = std::max(highest, peak.bytes);
    }
    return device ? device : host;
}

/// Of a server's iterations only one kind is measured: `wanted` if there is any, or else the main one.
Measured measure(const Subject& subject, std::optional<StepKind> wanted, GroupBy by, const OperatorFilter& filter,
                 const Job& job)
{
    Measured measured;
    StepStats steps;
    std::int64_t rankCount = 0;
    bool hasTimedSteps = false;
    subject.ranks.forEach(job, [&](const RankPtr& rank) {
        std::ranges::move(stepRows(*rank, subject.scope), std::back_inserter(steps.rows));
        WholeRow whole = wholeRow(*rank, subject.scope);
        if (!whole.span && rank->steps.empty() && !subject.scope.steps)
            whole.span = rank->workSpan;
        steps.whole.push_back(whole);
        measured.peakBytes = std::max(measured.peakBytes, peakBytesOf(*rank, subject.scope));
        hasTimedSteps = hasTimedSteps || !rank->steps.empty();
        measured.caveats.add(caveatsOfSteps(*rank, subject.scope));
        ++rankCount;
    });
    Scope scope = subject.scope;
    for (const StepRow& row : steps.rows)
        scope.skippedSteps.emplace(row.rank, row.step.number);
    const auto isWanted = [&](const StepRow& row) { return row.step.iteration.kind == wanted; };
    measured.kind = std::ranges::any_of(steps.rows, isWanted) ? *wanted : mainKindOf(soundSteps(steps.rows));
    measured.hasOtherKinds =
        std::erase_if(steps.rows, [&](const StepRow& row) { return row.step.iteration.kind != measured.kind; }) > 0;
    measured.step = meanStep(steps);
    measured.stepCount = std::max<std::int64_t>(1, measured.step.isOfSteps ? measured.step.count : rankCount);
    // Work outside all steps, such as start-up, belongs to none of them.
    if (hasTimedSteps && !scope.steps)
        scope.steps = {INT64_MIN, INT64_MAX};
    for (const StepRow& row : soundSteps(steps.rows))
        scope.skippedSteps.erase({row.rank, row.step.number});
    measured.operators = operatorStats(subject.ranks, scope, by, filter, job);
    for (const RankStepCommunication& total : communicationStats(subject.ranks, scope, job).byRankAndStep) {
        if (total.step && scope.skippedSteps.contains({total.rank, *total.step}))
            continue;
        if (total.waitNs)
            measured.waitNs = saturatingAdd(measured.waitNs.value_or(0), *total.waitNs);
        if (total.transitNs)
            measured.transitNs = saturatingAdd(measured.transitNs.value_or(0), *total.transitNs);
    }
    for (std::optional<TimeNs>* total : {&measured.waitNs, &measured.transitNs}) {
        if (*total)
            *total = measured.forOneStep(**total);
    }
    return measured;
}

std::vector<OperatorChange> operatorChanges(const Measured& base, const Measured& changed)
{
    const auto countOf = [](const Measured& side, const OperatorRow& row) {
        // One operator launches other numbers of tasks on other devices.
        const std::optional<std::int64_t> count = row.operatorCalls ? row.operatorCalls : row.count;
        return count ? std::optional(static_cast<double>(*count) / static_cast<double>(side.stepCount)) : std::nullopt;
    };
    std::map<std::string_view, OperatorChange> byName;
    for (const OperatorRow& row : base.operators.rows)
        byName[row.name] = {.name = row.name,
                            .countBefore = countOf(base, row),
                            .beforeNs = base.forOneStep(row.totalNs),
                            .isGone = true};
    for (const OperatorRow& row : changed.operators.rows) {
        OperatorChange& change =
            byName.try_emplace(row.name, OperatorChange{.name = row.name, .isNew = true}).first->second;
        change.countAfter = countOf(changed, row);
        change.afterNs = changed.forOneStep(row.totalNs);
        change.isGone = false;
        change.longestAfter = row.longest;
    }
    std::vector<OperatorChange> changes;
    changes.reserve(byName.size());
    for (auto& [name, change] : byName)
        changes.push_back(std::move(change));
    std::ranges::stable_sort(changes, std::greater(), [](const OperatorChange& change) {
        return std::abs(static_cast<double>(change.afterNs) - static_cast<double>(change.beforeNs));
    });
    return changes;
}

} // namespace

std::optional<std::int64_t> Change::delta() const
{
    return before && after ? std::optional(saturatingAdd(*after, -*before)) : std::nullopt;
}

std::optional<double> Change::percent() const
{
    return delta() && *before > 0 ? std::optional(100 * static_cast<double>(*delta()) / static_cast<double>(*before))
                                  : std::nullopt;
}

Comparison compare(const Subject& base, const Subject& changed, GroupBy by, const OperatorFilter& filter,
                   const Job& job)
{
    const Measured before = measure(base, {}, by, filter, job);
    const Measured after = measure(changed, before.kind, by, filter, job);
    const auto durationOf = [](const Measured& side) {
        return side.step.count > 0 ? std::optional(side.step.durationNs) : std::nullopt;
    };
    const auto part = [&](const char* key, Message title, std::optional<TimeNs> Breakdown::* member) {
        return Change{key, std::move(title), before.step.parts.*member, after.step.parts.*member};
    };
    Comparison comparison{
        {"step", msg("Step"), durationOf(before), durationOf(after)},
        {part("compute", msg("Compute"), &Breakdown::computeNs),
         part("exposed_communication", msg("Exposed communication"), &Breakdown::exposedCommunicationNs),
         part("idle", msg("Idle"), &Breakdown::idleNs),
         part("communication", msg("Communication"), &Breakdown::communicationNs),
         part("overlap", msg("Overlap"), &Breakdown::overlapNs),
         {"collective_wait", msg("Wait in collectives"), before.waitNs, after.waitNs},
         {"collective_transit", msg("Transit in collectives"), before.transitNs, after.transitNs}},
        {"peak_memory", msg("Peak memory"), before.peakBytes, after.peakBytes},
        operatorChanges(before, after)};

    Diagnostics diagnostics;
    if (before.kind != after.kind && before.kind != StepKind::None && after.kind != StepKind::None)
        diagnostics.warn("different-kinds", {},
                         msg("Iterations of the kind “%1” are compared with those of the kind “%2”.",
                             kindTitle(before.kind), kindTitle(after.kind)));
    else if (before.hasOtherKinds || after.hasOtherKinds)
        diagnostics.info("compared-kind", {},
                         msg("Only iterations of the kind “%1” are compared. Select a step to compare another kind.",
                             kindTitle(before.hasOtherKinds ? before.kind : after.kind)));
    diagnostics.add(before.operators.diagnostics);
    diagnostics.add(after.operators.diagnostics);
    if (!comparison.step.delta())
        diagnostics.warn("no-step-time", {},
                         msg("One side has neither steps nor a timeline, so step times cannot be compared."));
    else if (!before.step.isOfSteps || !after.step.isOfSteps)
        diagnostics.warn("no-steps", {},
                         msg("A profile that marks no steps is taken as one step, from its first kernel to its last."));
    const auto isShared = [](const OperatorChange& change) { return !change.isNew && !change.isGone; };
    if (!before.operators.rows.empty() && !after.operators.rows.empty() &&
        std::ranges::none_of(comparison.operators, isShared))
        diagnostics.info(
            "no-shared-operators", {},
            msg("The two sides share no names, as with different devices. Their framework operators may still match: compare by operator."));
    comparison.diagnostics = diagnostics.all();
    for (Diagnostic caveat : before.caveats.all()) {
        caveat.message = msg("Base: %1", caveat.message);
        comparison.diagnostics.push_back(caveat);
    }
    for (Diagnostic caveat : after.caveats.all()) {
        // Diagnostics of one code are merged, which would hide this side.
        if (std::ranges::count(comparison.diagnostics, caveat.code, &Diagnostic::code) > 0)
            caveat.code += ":new";
        caveat.message = msg("New: %1", caveat.message);
        comparison.diagnostics.push_back(caveat);
    }
    return comparison;
}

Table changedPartsTable(const Comparison& comparison)
{
    std::vector<Change> rows{comparison.step};
    std::ranges::copy_if(comparison.parts, std::back_inserter(rows),
                         [](const Change& part) { return part.before || part.after; });
    return TableOf(std::move(rows))
        .add("part", msg("For one step"), CellKind::Text, &Change::key, Audience::Scripts)
        .add("title", msg("For one step"), CellKind::Text, &Change::title, Audience::People)
        .add("base_ns", msg("Base"), CellKind::Duration, &Change::before)
        .add("new_ns", msg("New"), CellKind::Duration, &Change::after)
        .add("delta_ns", msg("Change"), CellKind::Duration, &Change::delta)
        .add("delta_percent", msg("Change in percent"), CellKind::Percent, &Change::percent)
        .build();
}

Table changedOperatorsTable(std::vector<OperatorChange> operators)
{
    using Row = OperatorChange;
    return TableOf(std::move(operators))
        .add("name", msg("Operator"), CellKind::Name, &Row::name)
        .add("delta_ns", msg("Change"), CellKind::Duration,
             [](const Row& row) { return saturatingAdd(row.afterNs, -row.beforeNs); })
        .add("base_total_ns", msg("Base"), CellKind::Duration, &Row::beforeNs)
        .add("new_total_ns", msg("New"), CellKind::Duration, &Row::afterNs)
        .add("base_count", msg("Base calls"), CellKind::Real, &Row::countBefore)
        .add("new_count", msg("New calls"), CellKind::Real, &Row::countAfter)
        .add(
            "status", msg("Status"), CellKind::Text,
            [](const Row& row) { return row.isNew    ? "new"
                                        : row.isGone ? "gone"
                                                     : "both"; }, Audience::Scripts)
        .add(
            "status_title", msg("Status"), CellKind::Text,
            [](const Row& row) { return row.isNew    ? toCell(msg("new"))
                                        : row.isGone ? toCell(msg("gone"))
                                                     : Cell(); },
            Audience::People)
        .leadsTo(&Row::longestAfter)
        .build();
}

Report comparisonReport(const Comparison& comparison)
{
    return {
        {{{"step_delta_ns", msg("Change in step time"), CellKind::Duration}, toCell(comparison.step.delta())},
         {{"step_delta_percent", msg("Change in percent"), CellKind::Percent}, toCell(comparison.step.percent())},
         {{"base_peak_bytes", msg("Peak memory of the base"), CellKind::Bytes}, toCell(comparison.peakMemory.before)},
         {{"new_peak_bytes", msg("Peak memory of the new"), CellKind::Bytes}, toCell(comparison.peakMemory.after)}},
        {{"rows", msg("Operators, for one step"), changedOperatorsTable(comparison.operators)},
         {"parts", msg("Step time"), changedPartsTable(comparison)}},
        comparison.diagnostics};
}

} // namespace stepscope
