#pragma once

#include "core/analysis/resources/Segments.h"

namespace stepscope {

struct MemoryQuestion {
    std::optional<TimeNs> atNs; ///< Empty: at each rank's peak.
    std::string device;         ///< Empty: each rank's first.
    HolderKind holders = HolderKind::Operator;

    // With either of these, the holders are compared with those of an earlier state. An instant that is not given is
    // then the end.
    std::optional<RankSet> base; ///< Empty: the same ranks.
    std::optional<TimeNs> baseAtNs;
    Scope baseScope;
};

/// Which options record memory, for a profile that has none.
[[nodiscard]] Message howToRecordMemory();

// Each row leads to its place on the timeline, where it has one.
[[nodiscard]] Table memoryPeaksTable(std::vector<MemoryPeak> rows);
[[nodiscard]] Table liveAllocationsTable(std::vector<LiveAllocation> rows);
[[nodiscard]] Table liveTensorsTable(std::vector<LiveTensor> rows);
[[nodiscard]] Table keptMemoryTable(std::vector<KeptMemory> rows);
[[nodiscard]] Table stepMemoryTable(std::vector<StepMemory> rows);

[[nodiscard]] Report memoryReport(const RankSet& ranks, const Scope& scope, const MemoryQuestion& question,
                                  const Job& job);

} // namespace stepscope
