#pragma once

#include "core/import/support/DeviceTracks.h"
#include "core/import/support/ImportSupport.h"

// One reader for each kind of Ascend file.
namespace stepscope {

/// The process of device tasks, as the vendor's timeline names it.
inline constexpr std::string_view kAscendHardware = "Ascend Hardware";

/// A device as the vendor's timeline labels it, and as DeviceTracks knows it.
[[nodiscard]] inline std::string ascendDeviceName(std::int64_t id)
{
    return "NPU " + std::to_string(id);
}

/// Whether a row with this device id, if it has one, is of another rank.
[[nodiscard]] inline bool isOfOtherRank(std::optional<std::int64_t> id, const DeviceTracks& devices)
{
    return id && !devices.choice().others.empty() && !devices.isWanted(ascendDeviceName(*id));
}

/// `kernel_details.csv` and `op_summary*.csv`. Their rows describe the tasks that the timeline has, and are the
/// timeline where it has none.
void readAscendTasks(const Paths& files, DeviceTracks& devices, FileSequence& sequence);

/// msprof's `step_trace*.csv`. It completes the steps that a timeline gave.
[[nodiscard]] Result<> readMsprofSteps(const DeviceTracks& devices, const std::filesystem::path& file,
                                       RankBuilder& builder, const Job& job);
/// `step_trace_time.csv`.
[[nodiscard]] Result<> readAscendStepTotals(const std::filesystem::path& file, RankBuilder& builder, const Job& job);

/// `communication.json`.
[[nodiscard]] Result<> readAscendCollectives(const std::filesystem::path& file, RankBuilder& builder, const Job& job);
/// `communication_matrix.json`.
[[nodiscard]] Result<> readAscendLinks(const std::filesystem::path& file, RankBuilder& builder, const Job& job);
/// `analysis.db`, which holds the three above.
[[nodiscard]] Result<> readAscendAnalysis(const std::filesystem::path& file, RankBuilder& builder, const Job& job);

/// `memory_record.csv`.
[[nodiscard]] Result<> readAscendMemoryCurves(const std::filesystem::path& file, RankBuilder& builder, const Job& job);
/// `npu_module_mem.csv`.
[[nodiscard]] Result<> readAscendModuleMemory(const std::filesystem::path& file, RankBuilder& builder, const Job& job);
/// `operator_memory.csv`.
[[nodiscard]] Result<> readAscendAllocations(const std::filesystem::path& file, RankBuilder& builder, const Job& job);
/// The tables that hold the three above.
void readAscendMemoryTables(const Database& database, StringTable& strings, RankBuilder& builder);
/// Leaves the curves and allocations of the files' other ranks out of this one's memory.
void dropMemoryOfOtherRanks(const DeviceTracks& devices, RankBuilder& builder);

/// `ascend_*_profiler*.db` and `msprof_*.db`.
[[nodiscard]] Result<> readAscendDatabase(DeviceTracks& devices, const std::filesystem::path& file,
                                          RankBuilder& builder, const Job& job);

/// msprof's `start_info.N`: what is added to the host's monotonic clock to give the epoch.
[[nodiscard]] Result<TimeNs> readEpochOfMonotonicClock(const std::filesystem::path& file);
/// Whether the start of a file shows it to be PyTorch's own trace or an export, whatever it is called.
[[nodiscard]] bool isForeignTrace(const std::filesystem::path& file);

/// Whether the slices so far are on the epoch clock rather than a monotonic one.
[[nodiscard]] bool hasEpochTimes(const Rank& rank);

} // namespace stepscope
