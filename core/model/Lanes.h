#pragma once

#include "core/base/Job.h"
#include "core/model/Track.h"

#include <vector>

namespace stepscope {

/// Sorts a track's slices, sets their parents and lanes, and builds the zoom index. Slices of one lane never overlap:
/// a child lies below its parent, and a partial overlap moves to a further lane. False past limits::kLanes.
///
/// A stream's annotations, and a thread's Python frames and modules, nest in upper lanes of their own. So the work
/// below them keeps its lane, wherever they begin and however deep they are.
[[nodiscard]] bool arrangeLanes(Track& track, std::span<const Label> labels, const Job& job = {});
/// How many of a track's lanes are those upper ones. O(log lanes).
[[nodiscard]] std::size_t upperLaneCount(const Track& track, std::span<const Label> labels);

/// What to draw: one slice, or several that are too narrow to tell apart.
struct SliceRun {
    TimeNs startNs = 0;
    TimeNs endNs = 0;
    std::uint32_t longest = 0; ///< An index into the track's slices.
    LabelId label{};           ///< Of the longest.
    std::uint32_t count = 1;
    float longestNs = 0;
    float busyNs = 0; ///< The slices' total.
};

/// Replaces `runs` with the slices of one lane that touch `range`, in order. A run of several spans at most
/// `2 * bucketNs`, so a wider slice is always a run of its own. O(buckets + log n), and safe from any thread.
void visibleRuns(const Track& track, std::size_t lane, TimeRange range, TimeNs bucketNs, std::vector<SliceRun>& runs);

/// Indexes into the track's slices, in time order.
[[nodiscard]] std::span<const std::uint32_t> laneSlices(const Track& track, std::size_t lane);

/// The index of the slice of a lane that covers `timeNs`, or else of the nearest within `toleranceNs`.
[[nodiscard]] std::optional<std::uint32_t> sliceNear(const Track& track, std::size_t lane, TimeNs timeNs,
                                                     TimeNs toleranceNs);

/// The slices that start in `range`.
[[nodiscard]] std::span<const Slice> slicesStartingIn(const Track& track, TimeRange range);

/// The index of the innermost slice that covers `timeNs`, its end included. Instants are passed over.
[[nodiscard]] std::optional<std::uint32_t> innermostSliceAt(const Track& track, std::span<const Label> labels,
                                                            TimeNs timeNs);
/// The same, for a caller that knows `next`: the index of the first slice that starts after `timeNs`.
[[nodiscard]] std::optional<std::uint32_t> innermostSliceBefore(const Track& track, std::span<const Label> labels,
                                                                TimeNs timeNs, std::size_t next);

} // namespace stepscope
