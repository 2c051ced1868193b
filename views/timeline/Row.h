#pragma once

#include "views/session/Session.h"

#include <utility>

namespace stepscope::views {

/// One row of the timeline: a heading, a track of slices, a counter, an overlay, or the steps' markers.
struct Row {
    enum class Kind : std::uint8_t { RankHeading, GroupHeading, Slices, Counter, Overlay, Markers };
    /// Above and below a track's lanes.
    static constexpr int kPadding = 2;

    Kind kind = Kind::Slices;
    const Rank* rank = nullptr;
    const Track* track = nullptr;
    const Counter* counter = nullptr;
    std::shared_ptr<const OverlayTrack> overlay;
    /// What a collapsed heading sums up: a few of its tracks.
    std::vector<const Track*> summarized;
    /// For a group's heading, that of its first row.
    const TrackInfo* info = nullptr;
    /// The lanes of the track that it shows. A thread's Python frames have a row of their own.
    int firstLane = 0;
    int laneCount = 1;
    int readableLanes = 0; ///< In a collapsed row, how many keep their full height above the squeezed ones.
    bool ofFrames = false;
    bool ofCounters = false;
    bool collapsed = false;
    bool pinned = false;
    bool aligned = true;
    std::int64_t top = 0; ///< Within its section, pinned or scrolling.
    int height = 0;

    [[nodiscard]] bool isHeading() const { return kind == Kind::RankHeading || kind == Kind::GroupHeading; }
    [[nodiscard]] bool canCollapse() const;
    [[nodiscard]] bool holdsLane(std::size_t lane) const
    {
        return std::cmp_greater_equal(lane, firstLane) && std::cmp_less(lane, firstLane + laneCount);
    }
    /// How many lanes have their full height.
    [[nodiscard]] int openLanes() const { return collapsed ? readableLanes : laneCount; }
    [[nodiscard]] int heightFor(int laneHeight) const;
    [[nodiscard]] RowKey key() const;
    /// As comparing with key(), but quick where they differ.
    [[nodiscard]] bool hasKey(const RowKey& other) const;
    [[nodiscard]] QString title() const;
    /// The title of the group that it lies in.
    [[nodiscard]] QString groupTitle() const;
    [[nodiscard]] bool inGroupOf(const Row& other) const;
    [[nodiscard]] TrackId trackId() const { return static_cast<TrackId>(track - rank->tracks.data()); }
};

/// The row that shows one lane of a track: by default the last, and so the work.
[[nodiscard]] Row rowOfTrack(const Rank& rank, const Track& track, std::size_t lane = SIZE_MAX);
[[nodiscard]] Row rowOfSlice(const Rank& rank, SliceId id);
/// What the rows of the group of derived tracks have as their `info`.
[[nodiscard]] const TrackInfo& derivedInfo();
/// The same for the group of the host's tracks that hold nothing but the profiler's own marks.
[[nodiscard]] const TrackInfo& marksInfo();

} // namespace stepscope::views
