#pragma once

#include "core/analysis/communication/Communication.h"

namespace stepscope {

/// Sums over the ranks' parts in some collectives.
struct TrafficTotal {
    void add(const Collective& collective);
    /// Of those that have both a size and a time.
    [[nodiscard]] std::optional<double> busBytesPerSecond() const { return bytesEachSecond(busBytes, busNs); }

    std::int64_t count = 0;
    std::optional<std::int64_t> bytes;
    TimeNs totalNs = 0;
    std::optional<TimeNs> waitNs; ///< Of Collective::fullWaitNs, so with the bubble.
    double busBytes = 0;
    TimeNs busNs = 0;
    std::optional<Target> longest;
};

struct GroupRow {
    std::size_t groupIndex = 0;
    Group group;
    TrafficTotal total;
};

/// The groups of one name count together, and others each alone. Sizes within a factor of two are one.
struct SizeRow {
    std::string group; ///< Its name, or else its id.
    CollectiveKind kind = CollectiveKind::Other;
    std::optional<std::int64_t> leastBytes; ///< A power of two, or 0.
    TrafficTotal total;
};

/// Those that have collectives, the costliest first, as are the next.
[[nodiscard]] std::vector<GroupRow> groupRows(const CommunicationStats& stats);
[[nodiscard]] std::vector<SizeRow> sizeRows(const CommunicationStats& stats);

/// The greatest power of two that a size reaches; 0 for 0.
[[nodiscard]] std::int64_t sizeClassOf(std::int64_t bytes);

} // namespace stepscope
