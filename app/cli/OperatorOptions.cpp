#include "app/cli/OperatorOptions.h"

namespace stepscope::cli {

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
