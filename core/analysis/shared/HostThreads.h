#pragma once

#include "core/base/Job.h"
#include "core/model/Rank.h"

#include <array>

namespace stepscope {

struct HostSpan {
    TimeRange range;
    SliceId slice = SliceId::None;
};

/// One thread of the host, whose operators and runtime calls a producer may put on separate tracks.
struct HostThread {
    std::vector<const Track*> tracks; ///< The one with operators is first.
    /// For each activity, its outermost slices in order, cut so that none overlap.
    std::array<std::vector<HostSpan>, kHostActivityCount> activities;

    [[nodiscard]] bool hasOperators() const { return tracks.front()->has(Role::HostOperator); }
    /// Those that touch `window`.
    [[nodiscard]] std::span<const HostSpan> spansOf(HostActivity activity, TimeRange window) const;
};

/// The threads of a rank that lie on its common clock.
class HostThreads {
public:
    HostThreads(const Rank& rank, const Job& job);

    [[nodiscard]] const std::vector<HostThread>& all() const { return m_threads; }
    /// Null for a track of no such thread.
    [[nodiscard]] const HostThread* of(const Track& track) const;
    /// The thread on which a step's marker begins, or null.
    [[nodiscard]] const HostThread* markerThreadOf(const Step& step) const;
    /// The innermost slice that covers at least half of `window`, step markers aside; or SliceId::None.
    [[nodiscard]] SliceId sliceOver(const HostThread& thread, TimeRange window) const;

private:
    const Rank& m_rank;
    std::vector<HostThread> m_threads;
    std::map<const Track*, std::size_t> m_threadOfTrack;
};

} // namespace stepscope
