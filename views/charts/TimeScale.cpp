#include "views/charts/TimeScale.h"

#include <cmath>

namespace stepscope::views {
namespace {

TimeNs validSum(TimeNs timeNs, double offsetNs)
{
    return std::clamp(saturatingAdd(timeNs, roundToInteger(offsetNs)), -kMaxTimeNs, kMaxTimeNs);
}

} // namespace

TimeNs TimeScale::timeAt(double pixel) const
{
    return validSum(view.startNs, (pixel - left) * nsPerPixel());
}

TimeNs TimeScale::tickStepNs(double pixels) const
{
    constexpr TimeNs kLargestPower = 1'000'000'000'000'000'000;
    const double rough = pixels * nsPerPixel();
    for (TimeNs power = 1; power < kLargestPower; power *= 10) {
        for (const TimeNs multiple : {1, 2, 5}) {
            if (static_cast<double>(power * multiple) >= rough)
                return power * multiple;
        }
    }
    return kLargestPower;
}

std::vector<TimeNs> TimeScale::ticks(TimeNs originNs, TimeNs stepNs) const
{
    const TimeNs past = saturatingAdd(view.startNs, -originNs) % stepNs;
    std::vector<TimeNs> instants;
    for (TimeNs tick = view.startNs - past + (past > 0 ? stepNs : 0); tick <= view.endNs; tick += stepNs)
        instants.push_back(tick);
    return instants;
}

TimeRange zoomed(TimeRange view, double factor, TimeNs anchorNs)
{
    const auto duration = static_cast<double>(view.durationNs());
    // Whole nanoseconds would swallow a small factor.
    double wanted = duration;
    if (factor > 1)
        wanted = std::max(duration * factor, duration + 1);
    else if (factor < 1)
        wanted = std::max(1.0, std::min(duration * factor, duration - 1));
    const double before = static_cast<double>(anchorNs - view.startNs) / duration * wanted;
    return {validSum(anchorNs, -before), validSum(anchorNs, wanted - std::round(before))};
}

TimeRange panned(TimeRange view, double share)
{
    const double offset = share * static_cast<double>(view.durationNs());
    const double moved = share == 0 ? 0 : std::copysign(std::max(1.0, std::abs(offset)), share);
    return {validSum(view.startNs, moved), validSum(view.endNs, moved)};
}

TimeRange padded(TimeRange view, double share)
{
    const double margin = std::ceil(share * static_cast<double>(view.durationNs()));
    return {validSum(view.startNs, -margin), validSum(view.endNs, margin)};
}

TimeRange confined(TimeRange view, TimeRange bounds, TimeNs shortestNs)
{
    const TimeNs room = std::max<TimeNs>(1, bounds.durationNs());
    const TimeNs duration = std::min(room, std::max(view.durationNs(), shortestNs));
    const TimeNs start = view.startNs + (view.durationNs() - duration) / 2;
    const TimeNs moved = std::clamp(start, bounds.startNs, bounds.startNs + (room - duration));
    return {moved, moved + duration};
}

} // namespace stepscope::views
