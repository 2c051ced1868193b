#include "app/cli/OperatorCommands.h"

#include "core/analysis/efficiency/Efficiency.h"
#include "core/analysis/operators/Kernels.h"

#include <fmt/format.h>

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

Report runKernels(Call& call)
{
    const KernelListing listing{call.options.text("--sort"), call.options.integer("--limit", 0),
                                call.options.has("--args")};
    const std::vector<std::string> keys = kernelColumnKeys();
    if (call.options.has("--sort") && std::ranges::count(keys, listing.sortKey) == 0)
        throw CommandError(WrongCall,
                           fmt::format("--sort takes one of {}, not '{}'.", fmt::join(keys, ", "), listing.sortKey));
    return kernelsReport(call.input().ranks, call.input().scope, filterOf(call.options), listing, call.job);
}

Report runEfficiency(Call& call)
{
    const Hardware hardware = hardwareOf(call.options);
    return efficiencyReport(efficiencyOf(call.input().ranks, call.input().scope, hardware, call.job));
}

std::vector<Option> filterOptions()
{
    constexpr auto kValue = Option::Kind::Value;
    std::vector<std::string> classes{std::string(kComputeClass)};
    for (std::size_t index = 0; index < kWorkClassCount; ++index)
        classes.emplace_back(classKey(static_cast<WorkClass>(index)));
    return {
        {"--type", kValue, "Only operators of this type", "TYPE"},
        {"--core", kValue, "Only this core, such as 'AI Core', Vector, 'AI CPU' or HCCL", "CORE"},
        {"--class", kValue, "Only this class of work; compute is all but copies and communication", "CLASS", classes},
        {"--operator", kValue, "Only the work of this framework operator, such as aten::mm", "NAME"},
        {"--module", kValue, "Only the work of this module, as --by module names it", "NAME"}};
}

} // namespace

Command operatorsCommand()
{
    return {"ops", "Operator statistics", operatorOptions(), runOperators};
}

Command kernelsCommand()
{
    std::vector<Option> options = filterOptions();
    options.push_back({"--sort", Option::Kind::Value, "Sort by this field; amounts from the largest down", "FIELD"});
    options.push_back({"--limit", Option::Kind::Value, "At most N rows", "N"});
    options.push_back({"--args", Option::Kind::Flag, "Also give each task's raw arguments"});
    return {"kernels", "Each device task, with all that was recorded of it", options, runKernels};
}

Command efficiencyCommand()
{
    return {"efficiency",
            "How far each operator and each step is from the hardware's limit",
            {hardwareOption()},
            runEfficiency};
}

Option hardwareOption()
{
    return {"--hardware", Option::Kind::Value, "A CSV file that gives or overrides the device's peaks", "FILE"};
}

Hardware hardwareOf(const Arguments& options)
{
    return options.has("--hardware") ? valueOf(Hardware::read(options.text("--hardware"))) : Hardware();
}

std::vector<Option> operatorOptions()
{
    std::vector<Option> options{
        {"--by", Option::Kind::Value, "Group by (default: type)", "GROUP", groupByKeys()},
        {"--side", Option::Kind::Value, "Count the operators of (default: device)", "SIDE", {"device", "host"}}};
    std::ranges::move(filterOptions(), std::back_inserter(options));
    return options;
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
    OperatorFilter filter{.side = options.text("--side") == "host" ? Side::Host : Side::Device,
                          .type = given("--type"),
                          .core = given("--core"),
                          .workClass = given("--class")};
    if (const auto name = given("--operator"))
        filter.rows[GroupBy::Operator] = *name;
    if (const auto name = given("--module"))
        filter.rows[GroupBy::Module] = *name;
    return filter;
}

} // namespace stepscope::cli
