#include "app/cli/ResourceCommands.h"

#include "core/analysis/resources/Cpu.h"
#include "core/analysis/resources/MemoryReport.h"
#include "core/analysis/resources/Pipeline.h"
#include "core/analysis/resources/Tensors.h"

namespace stepscope::cli {
namespace {

Report runMemory(Call& call)
{
    const auto instant = [&](std::string_view name) { return call.options.integer(name, -kMaxTimeNs, kMaxTimeNs - 1); };
    const auto* key = std::ranges::find(kHolderKeys, call.options.text("--by", kHolderKeys[0]));
    MemoryQuestion question{.atNs = instant("--at"),
                            .device = call.options.text("--device"),
                            .holders = static_cast<HolderKind>(key - std::begin(kHolderKeys)),
                            .baseAtNs = instant("--base-at")};
    if (call.options.has("--base")) {
        const Input base = call.open(call.options.text("--base"), "base-");
        question.base = base.ranks;
        question.baseScope = base.scope;
    }
    return memoryReport(call.input().ranks, call.input().scope, question, call.job);
}

Report runCpu(Call& call)
{
    return cpuReport(call.input().ranks, call.input().scope, call.job, call.options.text("--during"));
}

Report runPipeline(Call& call)
{
    return pipelineReport(call.input().ranks, call.input().scope, call.job);
}

Report runTensors(Call& call)
{
    TensorQuestion question{call.options.text("--name")};
    if (call.options.has("--names-only"))
        question.budgetBytes = 0;
    return tensorsReport(tensorIndex(call.input().ranks, call.input().scope, question, call.job));
}

} // namespace

Command memoryCommand()
{
    return {"memory",
            "Memory curves, who holds the memory at the peak, and how it is split",
            {{"--at", Option::Kind::Value, "At this instant instead, or this event of a snapshot without times", "NS"},
             {"--by",
              Option::Kind::Value,
              "What holders are grouped by (default: operator)",
              "KEY",
              {std::begin(kHolderKeys), std::end(kHolderKeys)}},
             {"--base", Option::Kind::Value, "Compare the holders with those at the end of this profile", "PATH"},
             {"--base-at", Option::Kind::Value, "Compare the holders with those at this instant", "NS"},
             {"--device", Option::Kind::Value,
              "Whose allocations to list, such as GPU:0 or CPU (default: the first accelerator)", "DEVICE"}},
            runMemory};
}

Command cpuCommand()
{
    return {"cpu",
            "CPU utilization",
            {{"--during", Option::Kind::Value, "Averages while the operators of this name or type run", "NAME"}},
            runCpu};
}

Command pipelineCommand()
{
    return {"pipeline", "The data pipeline's operators, queues and bottleneck", {}, runPipeline};
}

Command tensorsCommand()
{
    return {"tensors",
            "An index of a tensor dump, with its first NaN, infinity or overflow",
            {{"--name", Option::Kind::Value, "Only operators whose name holds TEXT", "TEXT"},
             {"--names-only", Option::Kind::Flag, "List the tensors without reading their files"}},
            runTensors};
}

} // namespace stepscope::cli
