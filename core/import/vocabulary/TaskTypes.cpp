#include "core/import/vocabulary/TaskTypes.h"

#include "core/base/Text.h"
#include "core/io/Spelling.h"

namespace stepscope {

TaskMeaning ascendTask(std::string_view taskType)
{
    std::string type = lowered(taskType);
    std::erase_if(type, [](char c) { return c == '_' || c == ' '; });
    const auto has = [&](std::initializer_list<std::string_view> parts) {
        return std::ranges::any_of(parts, [&](std::string_view part) { return contains(type, part); });
    };
    if (has({"mix", "fftsplus"}))
        return {Role::Kernel, cores::kMixed};
    if (has({"aiv"}))
        return {Role::Kernel, cores::kVector};
    if (has({"aicpu"}))
        return {Role::Kernel, cores::kAiCpu};
    if (has({"aicore"}) || type == "aic")
        return {Role::Kernel, cores::kAiCore};
    if (has({"dsa"}))
        return {Role::Kernel, cores::kDsa};
    if (has({"hccl", "communication"}))
        return {Role::Collective, cores::kHccl};
    if (has({"rdma", "reduce"}))
        return {Role::SubTask, cores::kHccl};
    if (has({"dma", "memcpy", "memset"}))
        return {Role::Copy, cores::kDma};
    if (has({"event", "notify", "writevalue", "wait"}))
        return {Role::Wait, {}};
    return {Role::Other, {}};
}

TaskMeaning untypedAscendTask(std::string_view name)
{
    // Other tasks are named after their type: `MEMCPY_ASYNC`, `Profiling Enable`, `EventWait`.
    const TaskMeaning named = ascendTask(name);
    const bool isUpperCase = std::ranges::none_of(name, [](char c) { return c >= 'a' && c <= 'z'; });
    return isUpperCase || contains(name, " ") || named.role == Role::Wait ? named : TaskMeaning{Role::Kernel, {}};
}

bool drivesCollective(std::string_view kernelName)
{
    return kernelName.ends_with("AicpuKernel") || kernelName.ends_with("AivKernel");
}

std::vector<MetricIndex> ascendMetrics(std::string_view column)
{
    Heading heading = parseHeading(column);
    // A mixed kernel has a column for each of its two kinds of core.
    if (heading.key.starts_with("aic") || heading.key.starts_with("aiv"))
        heading.key.erase(0, 3);
    std::vector<MetricIndex> metrics;
    for (MetricIndex metric = 0; metric < kMetrics.size(); ++metric) {
        if (unitIfNamed(heading, kMetrics[metric].spellings))
            metrics.push_back(metric);
    }
    return metrics;
}

std::string_view withoutQuotes(std::string_view text)
{
    return text.size() >= 2 && text.front() == '"' && text.back() == '"' ? text.substr(1, text.size() - 2) : text;
}

} // namespace stepscope
