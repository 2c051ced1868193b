#pragma once

#include "core/import/Profile.h"

// Each prints its figures, and one JSON line last.
namespace stepscope::bench {

/// Paints the timeline at 1920x1080 with every track open, through a fixed sweep of zooms, pans and scrolls.
void measureFrames(const std::shared_ptr<Profile>& profile);
/// Drives the window through loading, searching, sorting and closing, with a timer on the GUI thread.
void measureStalls(std::shared_ptr<Profile> profile);

} // namespace stepscope::bench
