#include "views/timeline/Row.h"

#include "core/model/Lanes.h"
#include "core/model/LaunchQueue.h"
#include "views/session/StepText.h"
#include "views/widgets/QtText.h"

namespace stepscope::views {
namespace {

/// Deeper tracks start collapsed, unless they are host threads for which there is room.
constexpr int kMostOpenLanes = 10;

bool holdsOnlyMarks(const Track& track)
{
    constexpr std::uint32_t kMarks = roleBit(Role::Summary) | roleBit(Role::Instant);
    return track.info.side == Side::Host && track.info.collapsed && (track.roles & ~kMarks) == 0;
}

/// A thread of nothing but frames has one row, which goes by the thread's name.
bool sharesItsThread(const Row& row)
{
    return row.ofFrames && std::cmp_less(row.laneCount, row.track->lanes.size());
}

} // namespace

const TrackInfo& derivedInfo()
{
    static const TrackInfo kInfo{.process = std::string(kDerivedProcess)};
    return kInfo;
}

const TrackInfo& marksInfo()
{
    static const TrackInfo kInfo{.collapsed = true};
    return kInfo;
}

Row rowOfTrack(const Rank& rank, const Track& track, std::size_t lane)
{
    Row row{.rank = &rank,
            .track = &track,
            .info = &track.info,
            .laneCount = static_cast<int>(track.lanes.size()),
            .aligned = rank.isAligned(track.info)};
    if (track.isDerived()) {
        row.info = &derivedInfo();
    } else if (holdsOnlyMarks(track)) {
        row.info = &marksInfo();
    } else if (track.info.side == Side::Host) {
        const auto frameLanes = static_cast<int>(upperLaneCount(track, rank.labels));
        row.ofFrames = std::cmp_less(lane, frameLanes) || frameLanes == row.laneCount;
        row.firstLane = row.ofFrames ? 0 : frameLanes;
        row.laneCount = row.ofFrames ? frameLanes : row.laneCount - frameLanes;
    }
    row.collapsed = track.info.collapsed || row.laneCount > kMostOpenLanes;
    return row;
}

Row rowOfSlice(const Rank& rank, SliceId id)
{
    return rowOfTrack(rank, rank.trackOf(id), rank.slice(id).lane);
}

bool Row::inGroupOf(const Row& other) const
{
    if (info == &marksInfo() || other.info == &marksInfo())
        return info == other.info;
    return ofCounters == other.ofCounters && info->process == other.info->process &&
           (info->side == other.info->side || ofCounters || info == &derivedInfo());
}

int Row::heightFor(int laneHeight) const
{
    if (isHeading())
        return laneHeight + (kind == Kind::RankHeading ? 10 : 4);
    if (counter != nullptr)
        return (collapsed ? 1 : 2) * laneHeight + 2 * kPadding;
    if (collapsed && info->collapsed)
        return laneHeight - kPadding;
    const int squeezed = laneCount - openLanes();
    const int forSqueezed = squeezed > laneHeight / 3 ? 2 : std::min(squeezed, 1);
    return (openLanes() + forSqueezed) * laneHeight + 2 * kPadding;
}

bool Row::canCollapse() const
{
    return isHeading() || counter != nullptr || (track != nullptr && (laneCount > 1 || track->info.collapsed));
}

RowKey Row::key() const
{
    if (kind == Kind::RankHeading)
        return {rank->number, {}, {}};
    std::string group = "derived";
    if (info == &marksInfo())
        group = "marks";
    else if (info != &derivedInfo())
        group = std::string(ofCounters ? "counters" : sideKey(info->side)) + ':' + info->process;
    if (kind == Kind::GroupHeading)
        return {rank->number, std::move(group), {}};
    if (kind == Kind::Markers)
        return {rank->number, std::move(group), "Steps on the host"};
    std::string name = overlay ? overlay->title.toStdString() : (track != nullptr ? track->info : counter->info).name;
    if (info == &marksInfo())
        name = track->info.process + ':' + name;
    if (sharesItsThread(*this))
        name += ":frames";
    return {rank->number, std::move(group), name.empty() ? " " : std::move(name)};
}

bool Row::hasKey(const RowKey& other) const
{
    if (rank->number != other.rank || isHeading() != other.track.empty())
        return false;
    const TrackInfo* own = track != nullptr ? &track->info : counter != nullptr ? &counter->info : nullptr;
    return (own == nullptr || other.track.find(own->name) != std::string::npos) && key() == other;
}

QString Row::groupTitle() const
{
    if (info == &derivedInfo())
        return qs(msg("Summary"));
    if (info == &marksInfo())
        return qs(msg("The profiler's own marks"));
    if (ofCounters)
        return qs(msg("Counters · %1", info->process));
    return qs(info->side == Side::Host ? msg("Host · %1", info->process) : msg("Device · %1", info->process));
}

QString Row::title() const
{
    if (kind == Kind::RankHeading)
        return qs(msg("Rank %1", rank->number));
    if (kind == Kind::GroupHeading)
        return groupTitle();
    if (kind == Kind::Markers)
        return StepText::tr("Steps on the host");
    if (counter != nullptr && counter == launchQueueOf(*rank))
        return qs(Message{.pattern = counter->info.name});
    if (ofFrames)
        return qs(msg("Python · %1", track->info.name));
    return overlay ? overlay->title : track != nullptr ? qs(track->title()) : qs(info->name);
}

} // namespace stepscope::views
