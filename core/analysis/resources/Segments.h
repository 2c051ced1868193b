#pragma once

#include "core/analysis/resources/Holders.h"

namespace stepscope {

/// A part of a segment.
struct SegmentBlock {
    enum class State : std::uint8_t {
        Allocated,
        Pending, ///< Released, while a stream may still use it.
        Free,
    };
    State state = State::Free;
    std::int64_t offsetBytes = 0;
    std::int64_t bytes = 0;
    StackId stack = StackId::None;
};

struct SegmentState {
    int rank = 0;
    std::string device;
    std::string pool; ///< Empty for a segment that the snapshot's last state no longer has.
    std::uint64_t address = 0;
    std::int64_t bytes = 0;
    std::int64_t stream = 0;
    bool isExpandable = false;
    std::int64_t allocatedBytes = 0;
    std::int64_t freeBytes = 0;
    std::int64_t largestFreeBytes = 0;
    std::vector<SegmentBlock> blocks; ///< By offset. They tile it.
};

/// How a device's reserved memory is split at an instant.
struct SegmentMap {
    std::vector<SegmentState> segments; ///< The largest first. Empty unless the device has a snapshot.
    std::int64_t reservedBytes = 0;
    std::int64_t allocatedBytes = 0;
    std::int64_t freeBytes = 0;
    std::int64_t strandedBytes = 0; ///< Free, in segments that cannot be returned since a part of them is in use.
    std::int64_t largestFreeBytes = 0;
};

/// O(allocations + segments + alive * log alive).
[[nodiscard]] SegmentMap segmentsAt(const Rank& rank, const MemoryMoment& moment, const Job& job);

/// A request that failed, and the state that it met.
struct FailedRequest {
    int rank = 0;
    MemoryMoment moment;
    bool isNumbered = false; ///< As in MemoryPeak.
    std::string asker;
    std::int64_t requestedBytes = 0;
    std::optional<std::int64_t> deviceFreeBytes;
    std::optional<std::int64_t> allocatedBytes;
    std::optional<std::int64_t> reservedBytes;
    std::optional<std::int64_t> largestFreeBytes; ///< Of the blocks in the allocator's segments.

    /// Reserved, and not allocated.
    [[nodiscard]] std::optional<std::int64_t> cachedBytes() const;
};

/// The last few within the scope, in the order of time.
[[nodiscard]] std::vector<FailedRequest> failedRequests(const Rank& rank, std::string_view device, const Scope& scope,
                                                        const Job& job);
/// In sentences.
[[nodiscard]] Diagnostic describeFailure(const FailedRequest& request);

[[nodiscard]] Table segmentsTable(std::vector<SegmentState> rows);
[[nodiscard]] Table failedRequestsTable(std::vector<FailedRequest> rows);

} // namespace stepscope
