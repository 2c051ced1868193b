#include "app/cli/OperatorCommands.h"

namespace stepscope::cli {
namespace {

Report runOperators(Call& call)
{
    const Input& input = call.input();
    OperatorStats stats =
        operatorStats(input.ranks, input.scope, groupingOf(call.options), filterOf(call.options), call.job);
    if (stats.rows.empty() && !call.options.has("--side") && !call.options.has("--core") && !input.scope.steps)
        stats.diagnostics.push_back({Severity::Info,
                                     "no-device-operators",
                                     {},
                                     msg("No device operator was found. For the host's operators, add --side host.")});
    return operatorsReport(stats);
}

} // namespace

Command operatorsCommand()
{
    return {"ops", "Operator statistics", operatorOptions(), runOperators};
}

std::vector<Option> operatorOptions()
{
    constexpr auto kValue = Option::Kind::Value;
    return {{"--by", kValue, "Group by (default: type)", "GROUP", groupByKeys()},
            {"--side", kValue, "Count the operators of (default: device)", "SIDE", {"device", "host"}},
            {"--type", kValue, "Only operators of this type", "TYPE"},
            {"--core", kValue, "Only this core, such as 'AI Core', Vector, 'AI CPU' or HCCL", "CORE"}};
}

GroupBy groupingOf(const Arguments& options)
{
    return static_cast<GroupBy>(std::ranges::find(groupByKeys(), options.text("--by", "type")) - groupByKeys().begin());
}

OperatorFilter filterOf(const Arguments& options)
{
    const auto given = [&](std::string_view name) {
        return options.has(name) ? std::optional(options.text(name)) : std::nullopt;
    };
    return {.side = options.text("--side") == "host" ? Side::Host : Side::Device,
            .type = given("--type"),
            .core = given("--core")};
}

} // namespace stepscope::cli
