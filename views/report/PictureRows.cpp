#include "views/report/PictureRows.h"

#include "core/model/Lanes.h"

namespace stepscope::views {
namespace {

/// A row, cut to the lanes worth showing.
struct Excerpt {
    RowKey key; ///< Of the whole row.
    Row row;
    double activity = 0; ///< The largest share of the view that one of its lanes fills.
    bool holdsPlace = false;
};

/// A slice that spans nearly all of the view tells little of it, so an excerpt starts at the innermost of those.
Excerpt excerptOf(Row row, TimeRange view, std::optional<int> placeLane, int mostLanes)
{
    constexpr int kBuckets = 500;
    RowKey key = row.key();
    const bool holdsPlace = placeLane && row.holdsLane(*placeLane);
    int first = row.firstLane;
    int end = first;
    double activity = 0;
    std::vector<SliceRun> runs;
    for (int lane = row.firstLane; lane < row.firstLane + row.laneCount; ++lane) {
        visibleRuns(*row.track, lane, view, std::max<TimeNs>(1, view.durationNs() / kBuckets), runs);
        double share = 0;
        for (const SliceRun& run : runs)
            share += static_cast<double>(view.intersected({run.startNs, run.endNs}).durationNs());
        share /= static_cast<double>(view.durationNs());
        const bool spansView = runs.size() == 1 && share > 0.9;
        if (spansView && end == lane && activity < 0.1)
            first = lane;
        if (!runs.empty())
            end = lane + 1;
        activity = std::max(activity, spansView && row.info->side == Side::Host ? 0.01 : share);
    }
    if (holdsPlace) {
        mostLanes += 3;
        first = std::clamp(first, *placeLane - mostLanes + 2, *placeLane);
        end = std::max(end, *placeLane + 1);
    }
    // A stream's kernels lie in its last lanes, below its annotations.
    if (row.info->side == Side::Device && !holdsPlace)
        first = std::max(first, end - mostLanes);
    row.firstLane = first;
    row.laneCount = std::clamp(end - first, 1, mostLanes);
    row.collapsed = false;
    return {std::move(key), std::move(row), activity, holdsPlace};
}

bool isOfUseInPicture(const Row& row, bool hasOperators)
{
    const Track& track = *row.track;
    if (track.isDerived())
        return track.kind != TrackKind::Scopes && track.kind != TrackKind::Capture;
    if (track.info.collapsed || !row.aligned)
        return false;
    if (track.info.side == Side::Device)
        return track.hasDeviceWork();
    // Most Python threads only wait.
    return !row.ofFrames || !hasOperators || track.has(Role::HostOperator);
}

std::vector<Excerpt> excerptsOf(const Rank& rank, TimeRange view, const Target& place, bool isAlone, const Job& job)
{
    const bool hasOperators =
        std::ranges::any_of(rank.tracks, [](const Track& track) { return track.has(Role::HostOperator); });
    const Track* placeTrack =
        place.rank == rank.number && holdsSlice(rank, place.slice) ? &rank.trackOf(place.slice) : nullptr;
    std::vector<Excerpt> all;
    for (const Track& track : rank.tracks) {
        job.check();
        std::vector<Row> rows{rowOfTrack(rank, track)};
        if (rows[0].firstLane > 0)
            rows.push_back(rowOfTrack(rank, track, 0));
        const auto placeLane = &track == placeTrack ? std::optional<int>(rank.slice(place.slice).lane) : std::nullopt;
        for (const Row& row : rows) {
            Excerpt excerpt = excerptOf(row, view, placeLane, isAlone && !row.ofFrames ? 4 : 3);
            if (excerpt.holdsPlace || (excerpt.activity > 0 && isOfUseInPicture(row, hasOperators)))
                all.push_back(std::move(excerpt));
        }
    }
    std::ranges::stable_sort(all, std::greater(),
                             [](const Excerpt& each) { return std::pair(each.holdsPlace, each.activity); });
    int streams = isAlone ? 3 : 2;
    int threads = isAlone ? 2 : 0;
    int frames = isAlone ? 1 : 0;
    std::vector<Excerpt> kept;
    for (Excerpt& each : all) {
        const Row& row = each.row;
        int& room = row.info->side == Side::Device ? streams : row.ofFrames ? frames : threads;
        const bool fits = row.track->isDerived() ? isAlone || row.track->kind == TrackKind::Steps : room-- > 0;
        if (fits || each.holdsPlace)
            kept.push_back(std::move(each));
    }
    return kept;
}

/// Also keeps the host's steps and the launch queue, which lie among the derived tracks, where there is one rank.
void hideAllBut(const std::map<RowKey, Row>& chosen, Rows::Request& request, const Job& job)
{
    const Rows all = Rows::arrange(request, job);
    for (const Row& row : all.scrolling) {
        const bool isExtra = row.track == nullptr && row.info == &derivedInfo() && request.ranks.size() == 1;
        const bool isWanted =
            row.isHeading() ? request.choices.collapsed.contains(row.key()) : isExtra || chosen.contains(row.key());
        if (!isWanted)
            request.choices.hidden.insert(row.key());
    }
}

} // namespace

Rows pictureRows(const std::vector<RankPtr>& ranks, const std::vector<TimeRange>& views, const Target& place,
                 int laneHeight, const Job& job)
{
    Rows::Request request{.ranks = ranks, .laneHeight = laneHeight, .showsFrames = true};
    std::map<RowKey, Row> chosen;
    for (std::size_t index = 0; index < ranks.size(); ++index) {
        for (Excerpt& excerpt : excerptsOf(*ranks[index], views[index], place, ranks.size() == 1, job)) {
            request.choices = withRowOpen(std::move(request.choices), excerpt.row);
            chosen.emplace(excerpt.key, std::move(excerpt.row));
        }
    }
    if (chosen.empty())
        return {};
    hideAllBut(chosen, request, job);

    Rows rows = Rows::arrange(request, job);
    std::int64_t top = 0;
    for (Row& row : rows.scrolling) {
        if (const auto excerpt = chosen.find(row.key()); excerpt != chosen.end() && excerpt->second.track == row.track)
            row = excerpt->second;
        row.height = row.heightFor(laneHeight);
        row.top = std::exchange(top, top + row.height);
    }
    return rows;
}

} // namespace stepscope::views
