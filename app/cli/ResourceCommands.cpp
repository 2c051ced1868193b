#include "app/cli/ResourceCommands.h"

#include "core/analysis/resources/Cpu.h"
#include "core/analysis/resources/MemoryReport.h"
#include "core/analysis/resources/Pipeline.h"
#include "core/analysis/resources/Tensors.h"

namespace stepscope::cli {
namespace {

Report runMemory(Call& call)
{
    const MemoryQuestion question{call.options.integer("--at", -kMaxTimeNs, kMaxTimeNs - 1),
                                  call.options.text("--device")};
    return memoryReport(call.input().ranks, call.input().scope, question, call.job);
}

Report runCpu(Call& call)
{
    return cpuReport(call.input().ranks, call.input().scope, call.job);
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
            "Memory curves, peaks, and what is alive at the peak",
            {{"--at", Option::Kind::Value, "List what is alive at this instant instead", "NS"},
             {"--device", Option::Kind::Value,
              "Whose allocations to list, such as GPU:0 or CPU (default: the first accelerator)", "DEVICE"}},
            runMemory};
}

Command cpuCommand()
{
    return {"cpu", "CPU utilization", {}, runCpu};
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
