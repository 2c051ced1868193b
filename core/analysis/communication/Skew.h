#pragma once

#include "core/analysis/communication/Matching.h"

namespace stepscope {

/// How one rank's clock stands to the lowest rank's.
struct RankSkew {
    /// From the ranks' base times, where both have one. It holds with the estimate switched off, too.
    TimeNs baseShiftNs = 0;
    /// How far the clock runs ahead beyond that: the median difference of the ends of matching collectives.
    TimeNs skewNs = 0;
    std::int64_t matchCount = 0; ///< 0 for the lowest rank, and where nothing matches.

    /// What to add to the rank's instants to put them on the lowest rank's clock.
    [[nodiscard]] TimeNs shiftNs() const { return saturatingAdd(baseShiftNs, -skewNs); }
};

using Skews = std::map<int, RankSkew>;

/// A rank that shares no group with the lowest is tied to it through others.
[[nodiscard]] Skews estimateSkews(const Traffic& traffic, const std::vector<Match>& matches);
[[nodiscard]] Skews estimateSkews(const RankSet& ranks, const Job& job);

} // namespace stepscope
