#pragma once

#include "core/base/Job.h"
#include "core/model/Rank.h"

#include <array>

namespace stepscope {

/// What a host slice does, where that can keep a device waiting. In order of precedence.
enum class HostActivity : std::uint8_t { DataLoading, Synchronization, Allocation, Compilation, GarbageCollection };
inline constexpr std::size_t kHostActivityCount = 5;

/// By the names that frameworks and runtimes give such calls.
[[nodiscard]] std::optional<HostActivity> activityOf(std::string_view name, Role role);

struct HostSpan {
    TimeRange range;
    SliceId slice = SliceId::None;
};

/// One thread of the host, whose operators and runtime calls a producer may put on separate tracks.
struct HostThread {
    std::vector<const Track*> tracks; ///< The one with operators is first.
    /// For each activity, its outermost slices in order, cut so that none overlap.
    std::array<std::vector<HostSpan>, kHostActivityCount> activities;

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
    [[nodiscard]] std::optional<HostActivity> activity(const Slice& slice) const
    {
        return m_activities[indexOf(slice.label)];
    }
    /// The innermost slice that covers at least half of `window`, step markers aside; or SliceId::None.
    [[nodiscard]] SliceId sliceOver(const HostThread& thread, TimeRange window) const;

private:
    const Rank& m_rank;
    std::vector<std::optional<HostActivity>> m_activities;
    std::vector<HostThread> m_threads;
    std::map<const Track*, std::size_t> m_places;
};

} // namespace stepscope
