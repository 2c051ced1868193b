#pragma once

#include "core/model/RankSet.h"
#include "core/model/Scope.h"
#include "core/table/Table.h"

namespace stepscope {

/// One sampled series, averaged over the scope; see pipelineRanges().
struct CpuRow {
    int rank = 0;
    std::string scope;
    std::optional<std::int64_t> operatorId;
    std::optional<std::string> operatorType;
    std::optional<std::int64_t> workers;
    std::string metric;
    std::int64_t samples = 0;
    std::optional<double> average;
};

/// One row for each of the rank's series, in their order.
[[nodiscard]] std::vector<CpuRow> cpuRows(const Rank& rank, const Scope& scope);

/// The same while the slices of one name or type run, within the scope. A sample covers the time since the one
/// before, and counts by how much of their time that holds. None counts where nothing ties the samples to the timeline.
[[nodiscard]] std::vector<CpuRow> cpuRowsDuring(const Rank& rank, const Scope& scope, std::string_view operatorName,
                                                const Job& job);
/// Why such rows have no averages; empty where they have.
[[nodiscard]] std::optional<Diagnostic> whyNoAverages(std::span<const CpuRow> rows, std::string_view operatorName);

/// Derived: how much of a window a host thread's operators and calls cover. Annotations, which span waiting too, do
/// not count; a call that blocks does.
struct ThreadLoad {
    int rank = 0;
    TrackId track{};
    std::string process;
    std::string name;
    TimeRange window;
    TimeNs busyNs = 0;

    [[nodiscard]] double percent() const
    {
        return 100.0 * static_cast<double>(busyNs) / static_cast<double>(window.durationNs());
    }
};

/// Busiest first.
[[nodiscard]] std::vector<ThreadLoad> threadLoads(const Rank& rank, const Scope& scope, const Job& job);
/// A thread's busy percentage in each of `parts` equal parts of its window.
[[nodiscard]] Counter threadLoadCurve(const Rank& rank, const ThreadLoad& load, int parts);

[[nodiscard]] Message howToRecordCpu();
[[nodiscard]] Table cpuTable(std::vector<CpuRow> rows);
[[nodiscard]] Table threadLoadsTable(std::vector<ThreadLoad> rows);
/// With `during`, the averages are those of cpuRowsDuring().
[[nodiscard]] Report cpuReport(const RankSet& ranks, const Scope& scope, const Job& job, std::string_view during = {});

} // namespace stepscope
