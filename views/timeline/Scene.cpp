#include "views/timeline/Scene.h"

#include "core/model/Lanes.h"

namespace stepscope::views {
namespace {

constexpr double kClickReachPixels = 3;
constexpr double kSnapReachPixels = 6;
constexpr int kThinnestLane = 2;

/// The places of a row that lie below its readable lanes.
struct SqueezedPlaces {
    SqueezedPlaces(const Row& row, int laneHeight) : lanes(row.laneCount - row.openLanes())
    {
        const int room = row.height - 2 * Row::kPadding - row.openLanes() * laneHeight;
        height = std::max(kThinnestLane, room / std::max(1, lanes));
        count = std::min(lanes, room / height);
    }

    int lanes;
    int height;
    int count;
};

} // namespace

int Scene::scrollingTop() const
{
    const std::int64_t most = std::max(0, size.height() - rulerHeight) * 2 / 3;
    return rulerHeight + static_cast<int>(std::min(Rows::heightOf(rows.pinned), most));
}

int Scene::topOf(const Row& row) const
{
    constexpr std::int64_t kFar = 100'000'000;
    return static_cast<int>(
        std::clamp(row.pinned ? rulerHeight + row.top : scrollingTop() + row.top - scroll, -kFar, kFar));
}

QRect Scene::sectionOf(const Row& row) const
{
    const int top = row.pinned ? rulerHeight : scrollingTop();
    return {0, top, size.width(), (row.pinned ? scrollingTop() : size.height()) - top};
}

std::span<const Row> Scene::visibleRows(bool pinned) const
{
    const std::vector<Row>& section = pinned ? rows.pinned : rows.scrolling;
    const std::int64_t from = pinned ? 0 : scroll;
    const std::int64_t to = pinned ? scrollingTop() - rulerHeight : scroll + size.height() - scrollingTop();
    const auto first =
        std::ranges::partition_point(section, [&](const Row& row) { return row.top + row.height <= from; });
    return {first, std::partition_point(first, section.end(), [&](const Row& row) { return row.top < to; })};
}

TimeScale Scene::scaleOn(int rank) const
{
    return {scale.view.shifted(-selection.shiftNs(rank)), scale.left, scale.width};
}

int Scene::placeCountOf(const Row& row) const
{
    return row.openLanes() + SqueezedPlaces(row, rows.laneHeight).count;
}

Scene::Place Scene::placeIn(const Row& row, int index) const
{
    const int open = std::min(index, row.openLanes());
    Place place{static_cast<std::size_t>(row.firstLane + open), topOf(row) + Row::kPadding + open * rows.laneHeight,
                rows.laneHeight};
    if (index >= row.openLanes()) {
        const SqueezedPlaces squeezed(row, rows.laneHeight);
        place.lane += static_cast<std::size_t>(squeezed.lanes) * (index - open) / squeezed.count;
        place.top += (index - open) * squeezed.height;
        place.height = squeezed.height;
    }
    return place;
}

int Scene::placeAt(const Row& row, double y) const
{
    const int offset = static_cast<int>(y) - topOf(row) - Row::kPadding;
    const int belowOpen = offset - row.openLanes() * rows.laneHeight;
    const int index = belowOpen < 0 ? offset / rows.laneHeight
                                    : row.openLanes() + belowOpen / SqueezedPlaces(row, rows.laneHeight).height;
    return std::clamp(index, 0, placeCountOf(row) - 1);
}

const Row* Scene::rowAt(int y) const
{
    for (const Row& row : visibleRows(y < scrollingTop())) {
        if (y >= std::max(rulerHeight, topOf(row)) && y < topOf(row) + row.height)
            return &row;
    }
    return nullptr;
}

Scene::Hit Scene::hitAt(QPointF position) const
{
    Hit hit{.row = rowAt(static_cast<int>(position.y()))};
    if (hit.row == nullptr || position.x() < scale.left)
        return hit;
    const Row& row = *hit.row;
    const TimeNs timeNs = scaleOn(row.rank->number).timeAt(position.x());
    const TimeNs reachNs = roundToInteger(kClickReachPixels * scale.nsPerPixel());
    if (row.track != nullptr) {

        if (const auto index = sliceNear(*row.track, laneAt(row, position.y()), timeNs, reachNs))
            hit.slice = {row.rank->number, row.track->idAt(*index)};
    } else if (row.kind == Row::Kind::Markers) {
        // A marker stands for its step.
        const Track* steps = row.rank->derivedTrack(TrackKind::Steps);
        if (const Step* step = row.rank->stepMarkedAt(timeNs); step != nullptr && steps != nullptr) {
            const auto starting = slicesStartingIn(*steps, {step->range.startNs, step->range.startNs + 1});
            if (const auto window = std::ranges::find(starting, step->range, &Slice::range); window != starting.end())
                hit.slice = {row.rank->number, steps->idOf(*window)};
        }
    } else if (row.overlay) {
        const auto& ranges = row.overlay->ranges;
        auto found = std::ranges::partition_point(ranges, [&](const auto& each) { return each.range.endNs <= timeNs; });
        const bool covers = found != ranges.end() && found->range.startNs <= timeNs;
        if (!covers && found != ranges.begin() && timeNs - found[-1].range.endNs <= reachNs)
            --found;
        if (found != ranges.end() && found->range.startNs - timeNs <= reachNs)
            hit.range = &*found;
    }
    return hit;
}

TimeNs Scene::snappedTimeAt(QPointF position) const
{
    const TimeNs timeNs = scale.timeAt(std::clamp(position.x(), scale.left, scale.left + scale.width));
    const Row* row = rowAt(static_cast<int>(position.y()));
    if (row == nullptr || row->track == nullptr)
        return timeNs;
    const TimeNs shiftNs = selection.shiftNs(row->rank->number);
    TimeNs reachNs = roundToInteger(kSnapReachPixels * scale.nsPerPixel());
    TimeNs snappedNs = timeNs;

    if (const auto index = sliceNear(*row->track, laneAt(*row, position.y()), timeNs - shiftNs, reachNs)) {
        const TimeRange range = row->track->slices[*index].range().shifted(shiftNs);
        for (const TimeNs edgeNs : {range.startNs, range.endNs}) {
            if (std::abs(edgeNs - timeNs) <= reachNs) {
                reachNs = std::abs(edgeNs - timeNs);
                snappedNs = edgeNs;
            }
        }
    }
    return snappedNs;
}

std::optional<QRectF> Scene::rectOf(SliceRef slice) const
{
    const auto rank = std::ranges::find(rows.ranks, slice.rank, &Rank::number);
    const Row* row = rank == rows.ranks.end() ? nullptr : rows.findOrHeading(**rank, slice.id);
    if (row == nullptr)
        return {};
    const Slice& shown = (*rank)->slice(slice.id);
    const TimeScale own = scaleOn(slice.rank);
    const double left = own.pixelOf(shown.startNs);
    QRectF rect(left, topOf(*row) + Row::kPadding, std::max(1.0, own.pixelOf(shown.endNs()) - left),
                row->height - 2 * Row::kPadding);
    if (row->track == nullptr)
        return rect;
    const int lane = static_cast<int>(shown.lane) - row->firstLane;
    rect.setTop(rect.top() + std::min(lane, row->openLanes()) * rows.laneHeight);
    if (lane < row->openLanes())
        rect.setHeight(rows.laneHeight - 1);
    return rect;
}

std::optional<std::size_t> Scene::noteAt(QPointF position) const
{
    constexpr double kFlagPixels = 24;
    if (position.y() > rulerHeight / 2.0 || position.x() < scale.left)
        return {};
    for (std::size_t index = session.annotations().notes().size(); index-- > 0;) {
        const TimeRange range = rangeOf(session.annotations().notes()[index]);
        const double left = scale.pixelOf(range.startNs);
        if (position.x() >= left - kClickReachPixels &&
            position.x() <= std::max(left + kFlagPixels, scale.pixelOf(range.endNs)))
            return index;
    }
    return {};
}

} // namespace stepscope::views
