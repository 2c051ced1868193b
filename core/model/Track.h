#pragma once

#include "core/base/FlatVector.h"
#include "core/model/Slice.h"

namespace stepscope {

enum class TrackKind : std::uint8_t {
    Recorded,
    // The others are derived by the builder, and hold summaries.
    Steps,
    Scopes,
    Compute,
    Communication,
    ExposedCommunication,
    Idle,
    Unrecorded, ///< No work is recorded, but the device may have been busy. It is no part of Idle.
    Notes,      ///< Marks that came in with an export.
    Capture,    ///< The launches that a graph was captured from, and what ran around them, from another trace.
};

/// What an importer says about a track or a counter.
struct TrackInfo {
    std::string process; ///< The group that it is shown in.
    std::string name;
    Side side = Side::Host;
    ClockId clock = ClockId::Common;
    bool collapsed = false; ///< Of little use at first sight: sub-task planes, vendor summaries, hardware counters.
    // Within a side, tracks are ordered by processOrder, process, order and name.
    std::int64_t processOrder = 0;
    std::int64_t order = 0;
};

/// Slices that follow each other in one lane, as the zoom index keeps them.
struct ZoomNode {
    TimeNs startNs = 0;
    TimeNs endNs = 0;
    std::uint32_t longest = 0; ///< An index into the track's slices.
    LabelId label{};           ///< Of the longest.
    float longestNs = 0;
    float busyNs = 0;
};

struct Lane {
    std::uint32_t firstSlot = 0; ///< In Track::laneSlots.
    std::uint32_t count = 0;
    std::uint32_t firstNode = 0; ///< In Track::zoomNodes.
};

/// One thread or stream.
struct Track {
    TrackInfo info;
    TrackKind kind = TrackKind::Recorded;
    FlatVector<Slice> slices; ///< By start; of two with one start, the longer first.
    SliceId firstSlice{};
    std::uint32_t instantCount = 0;
    std::uint32_t roles = 0; ///< Bit `1 << role` for each role that occurs.

    // The index that Lanes.h queries.
    FlatVector<Lane> lanes;
    FlatVector<std::uint32_t> laneSlots;
    FlatVector<ZoomNode> zoomNodes;

    [[nodiscard]] bool isDerived() const { return kind != TrackKind::Recorded; }
    [[nodiscard]] bool has(Role role) const { return (roles >> indexOf(role) & 1U) != 0; }
    [[nodiscard]] bool hasDeviceWork() const { return has(Role::Kernel) || has(Role::Copy) || has(Role::Collective); }
    [[nodiscard]] SliceId idAt(std::size_t index) const { return static_cast<SliceId>(indexOf(firstSlice) + index); }
    /// `slice` must be an element of `slices`.
    [[nodiscard]] SliceId idOf(const Slice& slice) const
    {
        return idAt(static_cast<std::size_t>(&slice - slices.data()));
    }
    [[nodiscard]] std::uint32_t indexOfSlice(SliceId id) const
    {
        return static_cast<std::uint32_t>(indexOf(id) - indexOf(firstSlice));
    }
    /// The name to show: translated for a derived track, and otherwise the profile's own.
    [[nodiscard]] Message title() const;
};

/// The process of derived tracks.
inline constexpr std::string_view kDerivedProcess = "Derived";

} // namespace stepscope
