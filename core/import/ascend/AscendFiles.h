#pragma once

#include "core/import/support/DeviceTracks.h"
#include "core/import/support/ImportSupport.h"

namespace stepscope {

enum class AscendFile : std::uint8_t {
    Timeline,     ///< `trace_view.json` or `msprof_*.json`.
    PartTimeline, ///< `task_time_*`, `hccl_*` and `step_trace_*`, which the whole timeline repeats.
    Database,
    Tasks, ///< `kernel_details.csv` or `op_summary*.csv`.
    TypeTotals,
    HostOperators,
    RuntimeTotals,
    StepTrace,
    StepTotals,
    Collectives,
    Links,
    AnalysisDatabase,
    MemoryCurves,
    ModuleMemory,
    Allocations,
    ProfilerInfo,
    Metadata,
    StartInfo,
};

using AscendFiles = FilesByKind<AscendFile>;

/// Reads one rank of a `*_ascend_pt`, `*_ascend_ms` or `PROF_*` folder. `named` has what the folder says about
/// the ranks of its devices.
[[nodiscard]] Result<> importAscend(const AscendFiles& files, const DeviceTracks& named, const DeviceChoice& choice,
                                    RankBuilder& builder, const Job& job);

} // namespace stepscope
