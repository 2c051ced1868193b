#pragma once

#include "core/model/RankSet.h"
#include "core/model/Scope.h"
#include "core/table/Table.h"

namespace stepscope {

/// One curve within the scope. A curve on an unaligned clock is taken whole.
struct MemoryPeak {
    int rank = 0;
    MemorySeries series;
    bool isAligned = true;
    std::int64_t samples = 0;
    std::optional<std::int64_t> bytes;
    std::optional<TimeNs> atNs; ///< The first time at that height.
    bool isNumbered = false;    ///< Its times are the numbers of events.
};

/// Null where the device's records are no allocator's snapshot.
[[nodiscard]] const MemorySnapshot* snapshotOf(const Rank& rank, std::string_view device);
/// What a scope selects of a device's records: all of them where they are not on the common clock.
[[nodiscard]] TimeRange memoryWindow(const Rank& rank, std::string_view device, const Scope& scope);

[[nodiscard]] std::vector<MemoryPeak> memoryPeaks(const Rank& rank, const Scope& scope);
/// The devices that have curves or allocations: those of a snapshot, other accelerators, and then the host.
[[nodiscard]] std::vector<std::string> memoryDevices(const Rank& rank);
/// The device of that name, or else the rank's first; empty where it has none.
[[nodiscard]] std::optional<std::string> deviceLike(const Rank& rank, std::string_view device);
/// The peak that matters on a device: of its highest `allocated` curve, else of its allocations, else of any curve.
[[nodiscard]] std::optional<MemoryPeak> devicePeak(const Rank& rank, std::string_view device, const Scope& scope);
/// The sum of a device's recorded allocations over time.
[[nodiscard]] Counter allocationCurve(const Rank& rank, std::string_view device);

struct LiveAllocation {
    int rank = 0;
    std::string name; ///< Of the operator that allocated it; empty where that is unknown.
    std::string device;
    std::int64_t bytes = 0;
    std::optional<TimeNs> allocatedNs; ///< Empty: before the profile.
    std::optional<TimeNs> releasedNs;  ///< Empty: never, within the profile.
    std::optional<Target> origin;
    bool isNumbered = false; ///< As in MemoryPeak.
};

/// How to show the times of rows that have `isNumbered`.
template <typename Row>
[[nodiscard]] CellKind timeKindOf(const std::vector<Row>& rows)
{
    return !rows.empty() && std::ranges::all_of(rows, &Row::isNumbered) ? CellKind::Number : CellKind::Instant;
}

/// Null where it has none.
[[nodiscard]] const CallStack* callStackOf(const Rank& rank, StackId id);
/// The host slice that made an allocation, passing over operators that only allocate; or SliceId::None.
[[nodiscard]] SliceId allocatingSliceOf(const Rank& rank, const Allocation& allocation);
/// Finds the operator behind an allocation. O(host tracks * log n).
[[nodiscard]] LiveAllocation describeAllocation(const Rank& rank, const Allocation& allocation);
/// Largest first.
[[nodiscard]] std::vector<LiveAllocation> aliveAt(const Rank& rank, std::string_view device, TimeNs timeNs,
                                                  const Job& job);

/// What one operator allocated within the scope and never released.
struct KeptMemory {
    int rank = 0;
    std::string name;
    std::int64_t count = 0;
    std::int64_t bytes = 0;
    std::int64_t steps = 0; ///< In how many steps it did so.
    std::optional<Target> origin;
};

struct StepMemory {
    int rank = 0;
    Step step;
    std::int64_t endBytes = 0;
    std::optional<std::int64_t> changeBytes; ///< Since the end of the step before.
};

struct MemoryGrowth {
    std::string device;
    std::vector<StepMemory> steps;
    /// The median change, where there are three steps or more and memory rises in three quarters of them.
    std::optional<std::int64_t> bytesPerStep;
    std::vector<KeptMemory> kept; ///< Those of several steps first, then by size.
};

/// Of `device`, or where that is empty, of the rank's first.
[[nodiscard]] MemoryGrowth memoryGrowth(const Rank& rank, const Scope& scope, const Job& job,
                                        std::string_view device = {});

struct LiveTensor {
    int rank = 0;
    std::optional<std::int64_t> graph;
    std::string name;
    std::string type;
    std::int64_t bytes = 0;
    std::int64_t firstNode = 0;
    std::int64_t lastNode = 0;
    std::optional<Target> origin; ///< Its operator's first call.
};

[[nodiscard]] std::optional<std::int64_t> peakNode(const GraphMemory& graph);
/// Largest first.
[[nodiscard]] std::vector<LiveTensor> aliveAtNode(const Rank& rank, const GraphMemory& graph, std::int64_t node);

} // namespace stepscope
