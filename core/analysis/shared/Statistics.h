#pragma once

#include "core/base/Median.h"
#include "core/model/Track.h"

#include <vector>

namespace stepscope {

/// Exact percentiles of many durations. Equal values are kept once, so memory follows the distinct ones.
class Percentiles {
public:
    void add(TimeNs value);
    /// By nearest rank. At least one value must have been added.
    [[nodiscard]] TimeNs at(int percent);

private:
    void compact();

    std::vector<TimeNs> m_recent;
    std::vector<std::pair<TimeNs, std::int64_t>> m_counts;
    std::int64_t m_count = 0;
};

/// For each slice of a track, its duration less the time that its children cover.
[[nodiscard]] FlatVector<TimeNs> selfTimes(const Track& track);

/// The slices of a one-lane track that overlap `window`; none for null.
[[nodiscard]] std::span<const Slice> slicesTouching(const Track* track, TimeRange window);

/// How much of `range` the slices of a one-lane track cover; 0 for null.
[[nodiscard]] TimeNs coveredNs(const Track* track, TimeRange range);

} // namespace stepscope
