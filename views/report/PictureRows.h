#pragma once

#include "views/timeline/Rows.h"

namespace stepscope::views {

/// The few rows that tell most about a view: the derived tracks, and the busiest threads and streams of each rank, cut
/// to the lanes in which something happens. The slice of `place` is always among them. For a worker.
///
/// `views` holds the view on the clock of each of `ranks`. Empty where nothing lies in it.
[[nodiscard]] Rows pictureRows(const std::vector<RankPtr>& ranks, const std::vector<TimeRange>& views,
                               const Target& place, int laneHeight, const Job& job);

} // namespace stepscope::views
