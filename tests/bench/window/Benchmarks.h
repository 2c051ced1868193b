#pragma once

#include "core/import/Profile.h"

// Each measurement prints its figures, and one JSON line last.
namespace stepscope::bench {

/// Synthetic slices, four deep on sixteen threads, made in memory: a file of 100 million would take 20 GB.
[[nodiscard]] Run denseRun(std::int64_t slices);

/// Paints the timeline at 1920x1080 with every track open, through a fixed sweep of zooms, pans and scrolls.
void measureFrames(const std::shared_ptr<Profile>& profile);
/// Drives the window through loading, searching, sorting and closing, with a timer on the GUI thread.
void measureStalls(std::shared_ptr<Profile> profile);

} // namespace stepscope::bench
