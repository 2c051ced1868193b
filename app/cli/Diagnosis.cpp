#include "app/cli/Diagnosis.h"

#include "app/cli/OperatorCommands.h"
#include "core/analysis/advice/Advice.h"
#include "core/analysis/advice/Compare.h"
#include "core/analysis/causes/PathReport.h"
#include "core/base/Units.h"
#include "core/io/Decimal.h"
#include "core/query/Query.h"
#include "core/summary/Summarize.h"

#include <fmt/format.h>

#include <cmath>

namespace stepscope::cli {
namespace {

Report runGaps(Call& call)
{
    const bool listsEach = call.options.has("--each");
    return gapsReport(gapStats(call.input().ranks, call.input().scope, listsEach, call.job), listsEach);
}

Report runPath(Call& call)
{
    Scales scales;
    for (const std::string& text : call.options.all("--scale")) {
        const std::size_t equals = text.rfind('=');
        const auto factor = equals == std::string::npos ? std::nullopt : parseReal(text.substr(equals + 1));
        if (equals == 0 || !factor || !std::isfinite(*factor) || *factor < 0)
            throw CommandError(WrongCall,
                               fmt::format("--scale takes NAME=FACTOR with a factor of 0 or more, not '{}'.", text));
        scales[text.substr(0, equals)] = *factor;
    }
    const PathDetail detail = call.options.text("--table") == "steps" ? PathDetail::StepsOnly : PathDetail::Pieces;
    return pathReport(criticalPaths(call.input().ranks, call.input().scope, scales, call.job, detail));
}

Report runAdvise(Call& call)
{
    const Hardware hardware = hardwareOf(call.options);
    return adviceReport(advise(call.input().ranks, call.input().scope, call.job, hardware));
}

Report runCompare(Call& call)
{
    const auto limit = call.options.real("--fail-above");
    const Input base = call.open(call.options.text("BASE"), "base-");
    const Input changed = call.open(call.options.text("NEW"), "new-");
    const Comparison comparison = compare({base.ranks, base.scope}, {changed.ranks, changed.scope},
                                          groupingOf(call.options), filterOf(call.options), call.job);
    Report report = comparisonReport(comparison);
    const auto percent = comparison.step.percent();
    if (limit && !percent) {
        static_cast<void>(call.diagnostics()); // Input that cannot be loaded is the better cause to name.
        throw CommandError(Unusable, msg("%1: It has no step time in the selection, so there is nothing to check.",
                                         call.options.text(comparison.step.after ? "BASE" : "NEW"))
                                         .text());
    }
    if (limit && *percent > *limit) {
        call.status = Regressed;
        report.diagnostics.push_back({Severity::Error,
                                      "regression",
                                      {},
                                      msg("The step time grew by %1, which is above the limit of %2.",
                                          formatPercent(*percent), formatPercent(*limit))});
    }
    return report;
}

Report runSummarize(Call& call)
{
    const auto share = shareFromEnvironment();
    if (!share)
        throw CommandError(WrongCall, share.error().text());
    call.ignoreFormat("summary");
    const Input& input = call.input();
    Summaries summaries = valueOf(summarize(input.profile->run(), input.ranks, call.options.text("--output"), *share,
                                            call.job, input.profile->options().terms.key()));
    if (std::ranges::count(summaries.ranks, SummaryOutcome::Status::Failed, &SummaryOutcome::status) > 0)
        call.status = Unusable;
    if (input.scope.steps)
        summaries.diagnostics.push_back({Severity::Warning,
                                         "all-steps",
                                         {},
                                         msg("A summary holds all steps. Give --steps to the command that reads it.")});
    return summariesReport(std::move(summaries));
}

/// An error that names no file is the statement's own.
template <typename Value>
Value valueOfSql(Result<Value> result)
{
    if (!result && result.error().file.empty())
        throw CommandError(WrongCall, result.error().text());
    return valueOf(std::move(result));
}

Report runSql(Call& call)
{
    constexpr std::size_t kBatchRows = 4096;
    const Input& input = call.input();
    const auto query = valueOfSql(RunningQuery::start(input.ranks, input.scope, call.options.text("SQL"), call.job));
    const QueryResult first = valueOfSql(query->next(kBatchRows));
    if (first.isCut) {
        call.moreRows = [query] {
            Table batch = valueOfSql(query->next(kBatchRows)).table;
            return batch.rowCount > 0 ? std::optional(std::move(batch)) : std::nullopt;
        };
    }
    return queryReport(first);
}

} // namespace

Command gapsCommand()
{
    return {
        "gaps", "The device's idle time, by cause", {{"--each", Option::Kind::Flag, "Also list each gap"}}, runGaps};
}

Command pathCommand()
{
    return {"path",
            "Each step's critical path, and what scaling some work would change",
            {{"--scale", Option::Kind::Repeated,
              "Multiply the durations of an operator type, a role, compute or communication", "NAME=FACTOR"}},
            runPath};
}

Command adviseCommand()
{
    return {"advise", "Findings, the largest saving first", {hardwareOption()}, runAdvise};
}

Command compareCommand()
{
    std::vector<Option> options = operatorOptions();
    options.push_back(
        {"--fail-above", Option::Kind::Value, "Exit with 3 where the step time grew by more than this", "PERCENT"});
    for (const auto& [prefix, side] : {std::pair{"base", "BASE"}, {"new", "NEW"}}) {
        options.push_back(
            {fmt::format("--{}-rank", prefix), Option::Kind::Value, fmt::format("Only this rank of {}", side), "N"});
        options.push_back({fmt::format("--{}-steps", prefix), Option::Kind::Value,
                           fmt::format("Only these steps of {}", side), "A[-B]"});
        options.push_back(
            {fmt::format("--{}-run", prefix), Option::Kind::Value, fmt::format("This run of {}", side), "N"});
    }
    return {"compare", "What changed between two profiles, for one step", options, runCompare, {"BASE", "NEW"}};
}

Command summarizeCommand()
{
    return {"summarize",
            "Write one small summary for each rank, alone or under srun, mpirun or torchrun",
            {{"-o,--output", Option::Kind::RequiredValue, "The folder for the summaries, which opens like a profile",
              "DIR"}},
            runSummarize};
}

Command queryCommand()
{
    return {"query",
            "The rows of one SQL query",
            {{"SQL", Option::Kind::RequiredValue,
              "A SELECT over slices, steps, flows, counters and so on, or over the tables of the other commands"}},
            runSql};
}

} // namespace stepscope::cli
