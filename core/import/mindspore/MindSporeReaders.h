#pragma once

#include "core/import/mindspore/MindSporeFiles.h"
#include "core/import/mindspore/OperatorCatalog.h"

// The parts of a MindSpore import, in the order in which they run.
namespace stepscope {

using MindSporeFiles = FilesByKind<MindSporeFile>;

/// The AI Core's and the AI CPU's tasks.
void readMindSporeAscendTasks(const MindSporeFiles& files, const OperatorCatalog& catalog, FileSequence& sequence);
/// GPU operators and the kernels that they launch.
void readMindSporeGpuTasks(const MindSporeFiles& files, const OperatorCatalog& catalog, FileSequence& sequence);

/// Steps, their reduces, and what HCCL recorded about those.
void readMindSporeSteps(const MindSporeFiles& files, const OperatorCatalog& catalog, FileSequence& sequence);

/// Adds the clock of the host's files, tied to the device's where the files allow. Call it once the device's slices
/// and steps are read.
[[nodiscard]] ClockId addMindSporeHostClock(const MindSporeFiles& files, bool isPyNative, FileSequence& sequence);

/// `cpu_op_execute_timestamp_N.txt` or `gpu_op_execute_timestamp_N.txt`.
struct OperatorLines {
    const OperatorCatalog& catalog;
    ClockId clock = ClockId::Common;
    bool launchesOnGpu = false;

    Result<> operator()(const std::filesystem::path& file, RankBuilder& builder, const Job& job) const;
};

/// Totals for each side that has no timeline.
void readMindSporeTotals(const MindSporeFiles& files, const OperatorCatalog& catalog, FileSequence& sequence);

/// `memory_usage_N.pb`.
[[nodiscard]] Result<> readMemoryPlan(const std::filesystem::path& file, RankBuilder& builder, const Job& job);
/// That file or the JSON made from it, and the host's curves.
void readMindSporeMemory(const MindSporeFiles& files, ClockId hostClock, FileSequence& sequence);
/// The data pipeline, its queues and the CPU samples.
void readMindData(const MindSporeFiles& files, FileSequence& sequence);

/// Names a collective of the step trace or of HCCL as the timeline does, and gives its start in a step if known.
using CollectiveNamer = std::function<void(CollectiveRecord& record)>;
/// `hccl_raw_N.csv`, or else the traces that it is made from.
void readMindSporeHccl(const MindSporeFiles& files, const CollectiveNamer& identify, FileSequence& sequence);

} // namespace stepscope
