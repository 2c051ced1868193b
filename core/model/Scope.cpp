#include "core/model/Scope.h"

namespace stepscope {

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
    return step != nullptr && steps->contains(step->number);
}

bool Scope::hasStep(const Rank& rank, const Step& step) const
{
    return (!steps || steps->contains(step.number)) && (!time || timeOn(rank).overlaps(step.range));
}

TimeRange Scope::window(const Rank& rank) const
{
    if (!steps)
        return timeOn(rank);
    std::optional<TimeRange> hull;
    for (const Step& step : rank.steps) {
        if (steps->contains(step.number))
            hull = hull.value_or(step.range).united(step.range);
    }
    return hull.value_or(TimeRange{}).intersected(timeOn(rank));
}

TimeRange Scope::timeOn(const Rank& rank) const
{
    if (!time)
        return kAllTime;
    const auto shift = shiftsNs.find(rank.number);
    return shift == shiftsNs.end() ? *time : time->shifted(-shift->second);
}

} // namespace stepscope
