#pragma once

#include "views/common/Selection.h"

namespace stepscope::views {

/// One row of the timeline: a heading, a track of slices, a counter or an overlay.
struct Row {
    enum class Kind : std::uint8_t { RankHeading, GroupHeading, Slices, Counter, Overlay };

    Kind kind = Kind::Slices;
    const Rank* rank = nullptr;
    const Track* track = nullptr;
    const Counter* counter = nullptr;
    std::shared_ptr<const OverlayTrack> overlay;
    /// What a collapsed heading sums up: a few of its tracks.
    std::vector<const Track*> summarized;
    /// For a group's heading, that of its first row.
    const TrackInfo* info = nullptr;
    bool ofCounters = false;
    bool collapsed = false;
    bool pinned = false;
    bool aligned = true;
    std::int64_t top = 0; ///< Within its section, pinned or scrolling.
    int height = 0;

    [[nodiscard]] bool isHeading() const { return kind == Kind::RankHeading || kind == Kind::GroupHeading; }
    [[nodiscard]] bool canCollapse() const;
    [[nodiscard]] RowKey key() const;
    [[nodiscard]] QString title() const;
    /// The title of the group that it lies in.
    [[nodiscard]] QString groupTitle() const;
    [[nodiscard]] TrackId trackId() const { return static_cast<TrackId>(track - rank->tracks.data()); }
};

[[nodiscard]] Row rowOfTrack(const Rank& rank, const Track& track);

/// The rows in their order, from the shown ranks and the user's choices. It keeps those ranks alive. O(tracks).
struct Rows {
    /// Above and below a track's lanes.
    static constexpr int kPadding = 2;

    std::vector<RankPtr> ranks;
    std::vector<Row> pinned;
    std::vector<Row> scrolling;
    int laneHeight = 18;

    Rows() = default;
    Rows(Rows&&) = default;
    Rows& operator=(Rows&&) = default;

    /// A filter keeps the tracks whose title or group holds one of its comma-separated parts.
    [[nodiscard]] static Rows arrange(const Selection& selection, const QString& filter, int laneHeight);

    [[nodiscard]] static std::int64_t heightOf(const std::vector<Row>& section)
    {
        return section.empty() ? 0 : section.back().top + section.back().height;
    }
    /// Null where it is hidden, filtered out or in a collapsed group.
    [[nodiscard]] const Row* find(const Track& track) const;
    /// The row, or the collapsed heading that stands for it, or null.
    [[nodiscard]] const Row* findOrHeading(const Rank& rank, const Track& track) const;

private:
    std::vector<std::pair<const Track*, const Row*>> m_byTrack;
};

/// The choices that put a row some places up or down among its siblings.
[[nodiscard]] TrackChoices withRowMoved(TrackChoices choices, const Rows& rows, const Row& row, int places);

} // namespace stepscope::views
