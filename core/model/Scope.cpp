#include "core/model/Scope.h"

namespace stepscope {
namespace {

TimeRange hullOfSteps(const Scope& scope, const Rank& rank, TimeRange Step::* part)
{
    if (!scope.steps)
        return scope.timeOn(rank);
    std::optional<TimeRange> hull;
    for (const Step& step : rank.steps) {
        if (scope.steps->contains(step.number))
            hull = hull.value_or(step.*part).united(step.*part);
    }
    return hull.value_or(TimeRange{}).intersected(scope.timeOn(rank));
}

} // namespace

bool Scope::hasTrack(const Rank& rank, const Track& track) const
{
    return tracks.empty() || tracks.contains({rank.number, static_cast<TrackId>(&track - rank.tracks.data())});
}

bool Scope::hasSlice(const Rank& rank, const Track& track, const Slice& slice) const
{
    if (time) {
        const TimeRange range = timeOn(rank);
        if (!range.overlaps(slice.range()) && !range.contains(slice.startNs))
            return false;
    }
    if (!steps)
        return true;
    const Step* step = rank.stepOf(track, slice);
    return step != nullptr && steps->contains(step->number) && !skippedSteps.contains({rank.number, step->number});
}

bool Scope::hasStep(const Rank& rank, const Step& step) const
{
    return (!steps || steps->contains(step.number)) && (!time || timeOn(rank).overlaps(step.range));
}

TimeRange Scope::window(const Rank& rank) const
{
    return hullOfSteps(*this, rank, &Step::range);
}

TimeRange Scope::hostWindow(const Rank& rank) const
{
    return hullOfSteps(*this, rank, &Step::marker);
}

TimeRange Scope::timeOn(const Rank& rank) const
{
    if (!time)
        return kAllTime;
    const auto shift = shiftsNs.find(rank.number);
    return shift == shiftsNs.end() ? *time : time->shifted(-shift->second);
}

} // namespace stepscope
