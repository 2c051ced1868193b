#pragma once

#include "views/charts/TimeScale.h"
#include "views/session/Session.h"
#include "views/timeline/Rows.h"

#include <QRect>

namespace stepscope::views {

/// Where everything lies in a timeline widget, in its logical pixels. Painting and hit-testing share it.
struct Scene {
    const Session& session;
    const Selection& selection; ///< That of the session.
    const Rows& rows;
    TimeScale scale; ///< Its left edge is the headers' width.
    QSize size;
    int rulerHeight = 0;
    std::int64_t scroll = 0;

    struct Hit {
        const Row* row = nullptr;
        std::optional<SliceRef> slice;
        const OverlayTrack::Range* range = nullptr;
    };

    [[nodiscard]] int headerWidth() const { return static_cast<int>(scale.left); }
    /// Pinned rows lie between the ruler and this, and take at most two thirds of the height.
    [[nodiscard]] int scrollingTop() const;
    /// Far outside the widget it stops growing.
    [[nodiscard]] int topOf(const Row& row) const;
    [[nodiscard]] QRect sectionOf(const Row& row) const;
    [[nodiscard]] std::span<const Row> visibleRows(bool pinned) const;
    /// The scale for instants on a rank's own clock.
    [[nodiscard]] TimeScale scaleOn(int rank) const;

    /// Where a lane of a track is drawn.
    struct Place {
        std::size_t lane = 0;
        int top = 0;
        int height = 0;
    };
    /// A collapsed track squeezes its lanes into its row, or an even sample of them, below those that stay readable.
    [[nodiscard]] int placeCountOf(const Row& row) const;
    /// `index` runs from 0 to placeCountOf().
    [[nodiscard]] Place placeIn(const Row& row, int index) const;
    /// The index of the nearest place.
    [[nodiscard]] int placeAt(const Row& row, double y) const;
    [[nodiscard]] std::size_t laneAt(const Row& row, double y) const { return placeIn(row, placeAt(row, y)).lane; }

    [[nodiscard]] const Row* rowAt(int y) const;
    [[nodiscard]] Hit hitAt(QPointF position) const;
    /// The slice edge within a few pixels of `position` in the row there, or else the time there.
    [[nodiscard]] TimeNs snappedTimeAt(QPointF position) const;
    /// At least a pixel wide. In a collapsed group it lies on the heading; empty where nothing stands for its track.
    [[nodiscard]] std::optional<QRectF> rectOf(SliceRef slice) const;
    /// The index of the note whose flag or range lies under `position` in the ruler.
    [[nodiscard]] std::optional<std::size_t> noteAt(QPointF position) const;
    [[nodiscard]] TimeRange rangeOf(const Note& note) const { return note.range.shifted(selection.shiftNs(note.rank)); }
};

} // namespace stepscope::views
