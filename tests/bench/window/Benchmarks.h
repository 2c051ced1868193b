#pragma once

#include "core/profile/Profile.h"

// Each measurement prints its figures, and one JSON line last.
namespace stepscope::bench {

/// Synthetic slices, four deep, made in memory: a file of 100 million would take 20 GB.
[[nodiscard]] Run denseRun(std::int64_t slices, std::int64_t tracks);

/// Paints the timeline at 1920x1080 with every track open, through a fixed sweep of zooms, pans and scrolls.
void measureFrames(const std::shared_ptr<Profile>& profile);
/// The same sweep over a line chart of a synthetic counter.
void measureChartFrames(std::int64_t samples);
/// Drives the window through loading, each page, searching, sorting and closing, with a timer on the GUI thread.
void measureStalls(std::shared_ptr<Profile> profile);
/// Cancels the load and each page's analysis at several moments, and times how long the workers go on.
void measureCancels(const Run& run);

} // namespace stepscope::bench
