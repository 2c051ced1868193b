#pragma once

#include "views/session/Session.h"

namespace stepscope::views {

/// One row of the timeline: a heading, a track of slices, a counter, an overlay, or the steps' markers.
struct Row {
    enum class Kind : std::uint8_t { RankHeading, GroupHeading, Slices, Counter, Overlay, Markers };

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
    /// As comparing with key(), but quick where they differ.
    [[nodiscard]] bool hasKey(const RowKey& other) const;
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

    /// All that the rows depend on, for a worker to read.
    struct Request {
        std::vector<RankPtr> ranks;
        std::vector<std::shared_ptr<const OverlayTrack>> overlays;
        TrackChoices choices;
        QString filter; ///< Keeps the tracks whose title or group holds one of its comma-separated parts.
        int laneHeight = 0;
    };

    [[nodiscard]] static Rows arrange(const Request& request, const Job& job = {});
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

/// The choices under which a track and the headings above it are open and not hidden.
[[nodiscard]] TrackChoices withTrackOpen(TrackChoices choices, const Rank& rank, const Track& track);
/// The choices that put a row of `rows` some places up or down among its siblings.
[[nodiscard]] TrackChoices withRowMoved(TrackChoices choices, const Rows& rows, const Row& row, int places);

} // namespace stepscope::views
