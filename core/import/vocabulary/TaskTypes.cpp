#include "core/import/vocabulary/TaskTypes.h"

#include "core/base/Text.h"
#include "core/io/Spelling.h"

namespace stepscope {
namespace {

/// A mixed kernel has the pipe in both of its cores; the busier one counts.
template <float Detail::* ratio>
void takeRatio(Detail& detail, double value)
{
    detail.*ratio = std::max(detail.*ratio, static_cast<float>(std::clamp(value, 0.0, 1.0)));
}

void takeFlops(Detail& detail, double value)
{
    detail.flops =
        saturatingAdd(std::max<std::int64_t>(detail.flops, 0), std::max<std::int64_t>(roundToInteger(value), 0));
}

} // namespace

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

MetricSink ascendMetric(std::string_view name)
{
    std::string key = parseHeading(name).key;
    if (key.starts_with("aic") || key.starts_with("aiv"))
        key.erase(0, 3);
    if (constexpr std::string_view kOlder = "exeratio"; key.ends_with(kOlder))
        key.erase(key.size() - kOlder.size(), 3);
    if (key == "macratio")
        return takeRatio<&Detail::cubeRatio>;
    if (key == "vecratio")
        return takeRatio<&Detail::vectorRatio>;
    if (key == "scalarratio")
        return takeRatio<&Detail::scalarRatio>;
    if (key == "mte2ratio" || key == "mte3ratio")
        return takeRatio<&Detail::memoryRatio>;
    return key == "vectorfops" || key == "cubefops" ? takeFlops : nullptr;
}

std::string_view withoutQuotes(std::string_view text)
{
    return text.size() >= 2 && text.front() == '"' && text.back() == '"' ? text.substr(1, text.size() - 2) : text;
}

} // namespace stepscope
