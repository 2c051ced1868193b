#include "views/timeline/Shares.h"

#include <bit>
#include <cmath>

namespace stepscope::views {

std::vector<float> sharesOf(const Track& track, const TimeScale& scale)
{
    // Runs are then no wider than a pixel, and each spreads its time evenly.
    const auto halfPixelNs = static_cast<std::uint64_t>(std::max<TimeNs>(1, roundToInteger(scale.nsPerPixel() / 2)));
    std::vector<SliceRun> runs;
    visibleRuns(track, 0, scale.view, static_cast<TimeNs>(std::bit_floor(halfPixelNs)), runs);

    std::vector<float> shares(static_cast<std::size_t>(scale.width));
    const auto pixelOf = [&](TimeNs timeNs) {
        return std::clamp(scale.pixelOf(timeNs) - scale.left, 0.0, scale.width);
    };
    for (const SliceRun& run : runs) {
        const double left = pixelOf(run.startNs);
        const double right = pixelOf(run.endNs);
        const double density = run.busyNs / std::max(1.0, static_cast<double>(run.endNs - run.startNs));
        const std::size_t last = std::min(shares.size(), static_cast<std::size_t>(std::ceil(right)));
        for (auto pixel = static_cast<std::size_t>(left); pixel < last; ++pixel) {
            const auto x = static_cast<double>(pixel);
            const double covered = std::min(right, x + 1) - std::max(left, x);
            shares[pixel] = std::min(1.0F, shares[pixel] + static_cast<float>(covered * density));
        }
    }
    return shares;
}

std::vector<float> sharesOf(const OverlayTrack& overlay, const TimeScale& scale)
{
    std::vector<float> shares(static_cast<std::size_t>(scale.width));
    for (std::size_t pixel = 0; pixel < shares.size(); ++pixel) {
        const double x = scale.left + static_cast<double>(pixel);
        const TimeNs fromNs = scale.timeAt(x);
        const TimeNs toNs = std::max(fromNs + 1, scale.timeAt(x + 1));
        const TimeNs coveredNs = overlay.coveredUntilNs(toNs) - overlay.coveredUntilNs(fromNs);
        shares[pixel] = static_cast<float>(coveredNs) / static_cast<float>(toNs - fromNs);
    }
    return shares;
}

} // namespace stepscope::views
