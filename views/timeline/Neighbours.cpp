#include "views/timeline/Neighbours.h"

#include "core/model/Lanes.h"
#include "views/session/StepText.h"

#include <numeric>

namespace stepscope::views {
namespace {

/// The step that the view was fitted to, or else the one that fills it, or null.
const Step* stepFilling(const Rank& rank, TimeRange view)
{
    const auto middleOf = [](TimeRange range) { return std::midpoint(range.startNs, range.endNs); };
    const auto fills = [&](TimeRange range) { return range.durationNs() > view.durationNs() / 4 * 3; };
    // Where the device lags, the middle of a step's extent lies in the window of an earlier step.
    const TimeNs slackNs = view.durationNs() / 1000 + 1;
    const auto fitted = std::ranges::partition_point(
        rank.steps, [&](const Step& step) { return middleOf(extentOf(step)) < middleOf(view) - slackNs; });
    if (fitted != rank.steps.end() && middleOf(extentOf(*fitted)) <= middleOf(view) + slackNs &&
        fills(extentOf(*fitted)))
        return &*fitted;
    const Step* step = rank.stepAt(middleOf(view));
    return step != nullptr && fills(step->range) ? step : nullptr;
}

} // namespace

std::optional<TimeRange> selectedRange(const Selection& selection)
{
    if (const std::optional<SliceRef>& slice = selection.slice())
        return selection.rank(slice->rank)->slice(slice->id).range().shifted(selection.shiftNs(slice->rank));
    return selection.area() ? std::optional(selection.area()->range) : std::nullopt;
}

std::optional<SliceRef> neighbourSlice(const Selection& selection, const Row* row, TimeRange view, bool forwards)
{
    if (const std::optional<SliceRef>& slice = selection.slice()) {
        const Track& track = selection.rank(slice->rank)->trackOf(slice->id);
        const std::uint32_t index = track.indexOfSlice(slice->id);
        const std::span<const std::uint32_t> lane = laneSlices(track, track.slices[index].lane);
        const auto place = std::ranges::lower_bound(lane, index) - lane.begin() + (forwards ? 1 : -1);
        if (place < 0 || place >= std::ssize(lane))
            return {};
        return SliceRef{slice->rank, track.idAt(lane[place])};
    }
    if (row == nullptr || row->track == nullptr)
        return {};
    view = view.shifted(-selection.shiftNs(row->rank->number));
    const std::span<const std::uint32_t> lane = laneSlices(*row->track, row->firstLane);
    const auto split = std::ranges::partition_point(lane, [&](std::uint32_t index) {
        const Slice& slice = row->track->slices[index];
        return forwards ? slice.endNs() <= view.startNs : slice.startNs < view.endNs;
    });
    const auto place = std::clamp<std::ptrdiff_t>(split - lane.begin() - (forwards ? 0 : 1), 0, std::ssize(lane) - 1);
    return SliceRef{row->rank->number, row->track->idAt(lane[place])};
}

std::optional<SliceRef> nestedSlice(const Selection& selection, const Row* row, bool inwards)
{
    const std::optional<SliceRef>& slice = selection.slice();
    if (!slice || row == nullptr || row->track != &selection.rank(slice->rank)->trackOf(slice->id))
        return {};
    const Track& track = *row->track;
    const std::uint32_t index = track.indexOfSlice(slice->id);
    if (inwards && index + 1 < track.slices.size() && track.slices[index + 1].parent == index)
        return SliceRef{slice->rank, track.idAt(index + 1)};
    if (!inwards && track.slices[index].parent != kNoParent)
        return SliceRef{slice->rank, track.idAt(track.slices[index].parent)};
    return {};
}

std::optional<TimeRange> neighbourStep(const Selection& selection, TimeRange view, bool forwards)
{
    const Rank* rank = selection.steppedRank();
    if (rank == nullptr)
        return {};
    const std::vector<Step>& steps = rank->steps;
    const TimeNs shiftNs = selection.shiftNs(rank->number);
    view = view.shifted(-shiftNs);
    const auto startedBy = [&](TimeNs timeNs) {
        return std::ranges::partition_point(steps, [&](const Step& step) { return step.range.startNs <= timeNs; }) -
               steps.begin();
    };
    std::ptrdiff_t place = 0;
    if (const Step* current = stepFilling(*rank, view))
        place = current - steps.data() + (forwards ? 1 : -1);
    else
        place = forwards ? startedBy(view.startNs - 1) : startedBy(view.endNs) - 1;
    return extentOf(steps[std::clamp<std::ptrdiff_t>(place, 0, std::ssize(steps) - 1)]).shifted(shiftNs);
}

const Row* neighbourRow(const Rows& rows, const Row* row, int places)
{
    const auto pinned = std::ssize(rows.pinned);
    std::ptrdiff_t place = 0;
    if (row != nullptr)
        place = (row->pinned ? row - rows.pinned.data() : pinned + (row - rows.scrolling.data())) + places;
    if (place < 0 || place >= pinned + std::ssize(rows.scrolling))
        return nullptr;
    return place < pinned ? &rows.pinned[place] : &rows.scrolling[place - pinned];
}

} // namespace stepscope::views
