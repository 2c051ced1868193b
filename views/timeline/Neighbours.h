#pragma once

#include "views/timeline/Rows.h"

// Where the keys lead. Ranges are on the timeline's clock.
namespace stepscope::views {

/// Of the selected slice, or else of the area.
[[nodiscard]] std::optional<TimeRange> selectedRange(const Selection& selection);
/// The slice beside the selected one in its lane. With none selected, the first or last of `row` in the view.
[[nodiscard]] std::optional<SliceRef> neighbourSlice(const Selection& selection, const Row* row, TimeRange view,
                                                     bool forwards);
/// The first child or the parent of the selected slice, where it lies in `row`.
[[nodiscard]] std::optional<SliceRef> nestedSlice(const Selection& selection, const Row* row, bool inwards);
/// The extent of the step after or before the one in the middle of the view. From a view of many steps, the first or
/// last in it.
[[nodiscard]] std::optional<TimeRange> neighbourStep(const Selection& selection, TimeRange view, bool forwards);
/// Through the pinned rows and on into the others; the first where `row` is null.
[[nodiscard]] const Row* neighbourRow(const Rows& rows, const Row* row, int places);

} // namespace stepscope::views
