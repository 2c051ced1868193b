#pragma once

#include "core/model/RankBuilder.h"

#include <array>

namespace stepscope {

/// The device slices that a timeline gave, to be found by the rows of a table that repeats them.
class TimelineTasks {
public:
    explicit TimelineTasks(RankBuilder& builder);

    /// The slice that a row repeats, or null. Each is given once. It leaves Rank::args alone, so the row's arguments
    /// wait for mergeArguments().
    [[nodiscard]] Slice* take(TimeNs startNs, const Label& label, ArgsRef rowArgs);
    void mergeArguments();
    /// Whether a row that no slice matched is one that the timeline lost, rather than one on another clock.
    [[nodiscard]] bool lacks(TimeNs startNs, Role role) const;
    /// A task that only wraps others has a kernel's type in the timeline, and no row. Returns their number.
    std::int64_t demoteUnlisted();

private:
    struct Entry {
        TimeNs startNs = 0;
        std::uint32_t track = 0;
        std::uint32_t index = 0;
        bool taken = false;
    };

    Slice& sliceOf(const Entry& entry) { return m_builder.slicesOf(static_cast<TrackId>(entry.track))[entry.index]; }

    RankBuilder& m_builder;
    const Rank& m_rank;
    FlatVector<Entry> m_entries; ///< By start.
    std::vector<std::pair<const Entry*, ArgsRef>> m_rowArgs;
    std::array<TimeNs, indexOf(Role::Instant) + 1> m_lastEndsNs{};
    std::optional<TimeRange> m_taken;
};

} // namespace stepscope
