#pragma once

#include "core/analysis/resources/HolderNames.h"
#include "core/analysis/resources/Memory.h"

namespace stepscope {

/// One instant of one device.
struct MemoryMoment {
    std::string device;
    TimeNs timeNs = 0;
    /// For a peak, its height: a block may be released within the same tick of a coarse clock.
    std::optional<std::int64_t> peakBytes;
};

/// Empty where the device has no records within the scope.
[[nodiscard]] std::optional<MemoryMoment> peakMoment(const Rank& rank, std::string_view device, const Scope& scope);
/// Just after the last record within the scope.
[[nodiscard]] MemoryMoment lastMoment(const Rank& rank, std::string_view device, const Scope& scope);
/// The value of one of the device's curves, of the allocator that matters. Empty before its first sample.
[[nodiscard]] std::optional<std::int64_t> curveBytesAt(const Rank& rank, const MemoryMoment& moment,
                                                       std::string_view curve);

struct Holder {
    int rank = 0;
    std::string name;
    std::int64_t bytes = 0;
    std::optional<std::int64_t> count; ///< Empty where some of its blocks were not recorded one by one.
    std::string source;                ///< Of its largest block, as is the next.
    std::optional<Target> origin;
};

struct HolderNode {
    std::string name;
    std::size_t parent = 0;
    std::vector<std::size_t> children; ///< The largest first.
    std::int64_t bytes = 0;
};

struct Holdings {
    std::vector<Holder> holders;  ///< The largest first. They add up to the curve.
    std::vector<HolderNode> tree; ///< The root is first.
    std::int64_t totalBytes = 0;
    std::vector<Diagnostic> caveats;
};

/// O(allocations + alive * depth of a stack).
[[nodiscard]] Holdings holdersAt(const Rank& rank, const MemoryMoment& moment, HolderKind kind, const Job& job);

struct HolderChange {
    Holder before;
    Holder after; ///< Both have the name.
};

/// Those that changed, the largest growth first.
[[nodiscard]] std::vector<HolderChange> changesOf(const Holdings& before, const Holdings& after);

/// `operator`, `module`, `stack` and `phase`, in the order of HolderKind.
inline constexpr std::string_view kHolderKeys[] = {"operator", "module", "stack", "phase"};
[[nodiscard]] Table holdersTable(std::vector<Holder> rows);
[[nodiscard]] Table holderChangesTable(std::vector<HolderChange> rows);

} // namespace stepscope
