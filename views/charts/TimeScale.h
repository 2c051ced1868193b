#pragma once

#include "core/base/Time.h"

#include <vector>

namespace stepscope::views {

/// Maps a range of time onto pixels, exactly near the epoch too.
struct TimeScale {
    TimeRange view; ///< Never empty.
    double left = 0;
    double width = 1;

    [[nodiscard]] double nsPerPixel() const { return static_cast<double>(view.durationNs()) / width; }
    /// Far outside the view it stops growing, so that it fits an int.
    [[nodiscard]] double pixelOf(TimeNs timeNs) const
    {
        return left + std::clamp(static_cast<double>(saturatingAdd(timeNs, -view.startNs)) / nsPerPixel(), -1e7, 1e7);
    }
    [[nodiscard]] TimeNs timeAt(double pixel) const;
    /// 1, 2 or 5 times a power of ten, and at least `pixels` wide.
    [[nodiscard]] TimeNs tickStepNs(double pixels) const;
    /// The instants in the view that lie a multiple of `stepNs` from `originNs`.
    [[nodiscard]] std::vector<TimeNs> ticks(TimeNs originNs, TimeNs stepNs) const;
};

/// `view` times `factor`, with `anchorNs` staying in its place.
[[nodiscard]] TimeRange zoomed(TimeRange view, double factor, TimeNs anchorNs);
/// `view` moved by a share of its width, and by at least a nanosecond.
[[nodiscard]] TimeRange panned(TimeRange view, double share);
/// `view` with a share of its width added on each side.
[[nodiscard]] TimeRange padded(TimeRange view, double share);
/// `view` moved into `bounds`, and no shorter than `shortestNs` where they allow.
[[nodiscard]] TimeRange confined(TimeRange view, TimeRange bounds, TimeNs shortestNs);

} // namespace stepscope::views
