#pragma once

#include "core/base/Job.h"
#include "core/model/Rank.h"

#include <unordered_map>

namespace stepscope {

/// A kernel, a copy or a collective.
struct DeviceTask {
    const Track* track = nullptr;
    const Slice* slice = nullptr;
    /// The wait on an event that its stream passed since the task before it, or null.
    const Slice* wait = nullptr;

    [[nodiscard]] SliceId id() const { return track->idOf(*slice); }
};

/// A rank's device work on its common clock, over all streams.
class DeviceTasks {
public:
    DeviceTasks(const Rank& rank, const Job& job);

    /// By start.
    [[nodiscard]] const std::vector<DeviceTask>& all() const { return m_tasks; }
    /// From the first task that ends after the window starts, to the last that starts in it.
    [[nodiscard]] std::span<const DeviceTask> around(TimeRange window) const;

    /// The first kernel or collective that starts at `timeNs` or later, or null.
    [[nodiscard]] const DeviceTask* nextFrom(TimeNs timeNs) const;
    /// The host call that recorded the event behind a task's wait, where the producer names it; or null.
    [[nodiscard]] const Slice* eventCallOf(const DeviceTask& task) const;

private:
    void findEventCalls();

    const Rank& m_rank;
    std::unordered_map<std::uint32_t, const Slice*> m_eventCalls; ///< By link.
    std::vector<DeviceTask> m_tasks;
    std::vector<std::uint32_t> m_withoutCopies; ///< Indexes into m_tasks.
    std::vector<TimeNs> m_reachNs;              ///< The latest end up to each task.
};

/// The call or operator that launched device work, where it lies on the common clock; or null.
[[nodiscard]] const Slice* launchOf(const Rank& rank, const Slice& slice);

} // namespace stepscope
