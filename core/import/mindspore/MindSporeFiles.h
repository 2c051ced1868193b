#pragma once

#include "core/import/discovery/Search.h"
#include "core/import/support/ImportSupport.h"

namespace stepscope {

enum class MindSporeFile : std::uint8_t {
    ProfilerInfo,
    StepPoints,
    // Clocks
    StartTime,
    HostStartLog,
    DeviceStartLog,
    StartInfo,
    // What operators are
    FrameworkTable,
    FrameworkLines,
    FrameworkSlices,
    Flops,
    FlopsSummary,
    KernelTable,
    // When they ran
    HostOperators,
    GpuOperators,
    GpuKernels,
    AiCoreTasks,
    AiCpuTasks,
    AiCpuText,
    Display,
    StepTable,
    StepLines,
    // Totals
    AiCoreTypes,
    AiCoreNames,
    AiCoreTypesText,
    AiCoreNamesText,
    GpuTypes,
    GpuNames,
    CpuTypes,
    CpuNames,
    StepTotals,
    HcclTable,
    HcclTraces,
    // Resources
    HostMemory,
    MemoryPlan,
    MemoryDetails,
    MemorySummary,
    CpuUtilization,
    PipelineJson,
    PipelineTable,
    HostQueue,
    IteratorQueue,
    AscendQueue,
    GpuQueue,
    Repeats, ///< Made from the others, or of no use; never read.
};

/// One rank of a MindSpore `profiler` folder.
struct MindSporeRank {
    FilesByKind<MindSporeFile> files;
    /// From 2.1 on, the device's timeline lies in an Ascend folder inside.
    std::optional<RankSource> ascend;
};

[[nodiscard]] std::vector<Capture> findMindSporeCaptures(const Folder& folder, Search& search);
[[nodiscard]] Result<> importMindSpore(const MindSporeRank& source, RankBuilder& builder, const Job& job);

/// The tensor dump of a `rank_N` folder, of one net's folder, or of one iteration's.
[[nodiscard]] std::vector<Capture> findTensorDumps(const Folder& folder, Search& search);

} // namespace stepscope
