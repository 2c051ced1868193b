#pragma once

#include "views/timeline/Row.h"

namespace stepscope::views {

/// The rows in their order, from the shown ranks and the user's choices. It keeps those ranks alive. O(tracks).
struct Rows {
    std::vector<RankPtr> ranks;
    std::vector<Row> pinned;
    std::vector<Row> scrolling;
    int laneHeight = 18;

    Rows() = default;
    Rows(Rows&&) = default;
    Rows& operator=(Rows&&) = default;

    /// All that the rows depend on, for a worker to read.
    struct Request {
        std::vector<RankPtr> ranks;
        std::vector<std::shared_ptr<const OverlayTrack>> overlays;
        TrackChoices choices;
        QString filter; ///< Keeps the tracks whose title or group holds one of its comma-separated parts.
        int laneHeight = 0;
        int room = 0;             ///< The height that the rows may fill; host threads get what the devices leave of it.
        bool showsFrames = false; ///< Whether threads get their rows of Python frames.
    };

    [[nodiscard]] static Rows arrange(const Request& request, const Job& job = {});
    [[nodiscard]] static std::int64_t heightOf(const std::vector<Row>& section)
    {
        return section.empty() ? 0 : section.back().top + section.back().height;
    }
    /// Null where its row is hidden, filtered out or in a collapsed group.
    [[nodiscard]] const Row* find(const Rank& rank, SliceId id) const;
    /// The row, or the collapsed heading that stands for it, or null.
    [[nodiscard]] const Row* findOrHeading(const Rank& rank, SliceId id) const;

private:
    std::vector<std::pair<const Track*, const Row*>> m_byTrack;
};

/// The choices under which a row and the headings above it are open and not hidden.
[[nodiscard]] TrackChoices withRowOpen(TrackChoices choices, const Row& row);
/// The same for the row of a track's work.
[[nodiscard]] TrackChoices withTrackOpen(TrackChoices choices, const Rank& rank, const Track& track);
/// The choices that put a row of `rows` some places up or down among its siblings.
[[nodiscard]] TrackChoices withRowMoved(TrackChoices choices, const Rows& rows, const Row& row, int places);

} // namespace stepscope::views
