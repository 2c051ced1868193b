#pragma once

#include "core/model/Lanes.h"
#include "views/charts/TimeScale.h"
#include "views/session/Overlays.h"

// How much of each pixel's time a track covers. Both give one value from 0 to 1 for each pixel of the scale.
namespace stepscope::views {

/// Of the first lane. O(pixels + log n).
[[nodiscard]] std::vector<float> sharesOf(const Track& track, const TimeScale& scale);
/// O(pixels * log n).
[[nodiscard]] std::vector<float> sharesOf(const OverlayTrack& overlay, const TimeScale& scale);

} // namespace stepscope::views
