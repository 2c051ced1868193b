#include "core/model/DeviceTasks.h"

#include "core/base/AdaptiveSort.h"
#include "core/base/Gallop.h"

namespace stepscope {
namespace {

/// A stream passes its waits in the order of launch. CUDA records them at the time of their call, not of their turn.
void attachWaits(const Rank& rank, const Track& track, std::span<DeviceTask> tasks)
{
    const auto launchNs = [&](const Slice& slice) {
        const Slice* launch = launchOf(rank, slice);
        return launch != nullptr ? launch->startNs : slice.startNs;
    };
    auto next = tasks.begin();
    for (const Slice& slice : track.slices) {
        if (!rank.traits(slice).waitsForEvent)
            continue;
        while (next != tasks.end() && (next->slice->startNs < slice.startNs ||
                                       launchNs(*next->slice) < std::min(launchNs(slice), slice.startNs)))
            ++next;
        if (next != tasks.end())
            next->wait = &slice;
    }
}

} // namespace

const Slice* launchOf(const Rank& rank, const Slice& slice)
{
    if (slice.launcher == SliceId::None)
        return nullptr;
    const Track& track = rank.trackOf(slice.launcher);
    return rank.isAligned(track.info) ? &track.slices[track.indexOfSlice(slice.launcher)] : nullptr;
}

DeviceTasks::DeviceTasks(const Rank& rank, const Job& job) : m_rank(rank)
{
    std::size_t mostTasks = 0;
    for (const Track& track : rank.tracks)
        mostTasks += track.hasDeviceWork() ? track.slices.size() : 0;
    m_tasks.reserve(mostTasks);
    for (const Track& track : rank.tracks) {
        if (!track.hasDeviceWork() || !rank.isAligned(track.info))
            continue;
        job.check();
        const std::size_t first = m_tasks.size();
        for (const Slice& slice : track.slices) {
            if (isDeviceWork(rank.role(slice)) && slice.durationNs > 0)
                m_tasks.push_back({&track, &slice});
        }
        if (track.has(Role::Wait))
            attachWaits(rank, track, std::span(m_tasks).subspan(first));
    }
    adaptiveSort<DeviceTask>(
        m_tasks, [](const DeviceTask& a, const DeviceTask& b) { return a.slice->startNs < b.slice->startNs; }, job);
    m_reachNs.reserve(m_tasks.size());
    for (const DeviceTask& task : m_tasks)
        m_reachNs.push_back(std::max(m_reachNs.empty() ? -kMaxTimeNs : m_reachNs.back(), task.slice->endNs()));
    for (std::uint32_t index = 0; index < m_tasks.size(); ++index) {
        if (rank.role(*m_tasks[index].slice) != Role::Copy)
            m_withoutCopies.push_back(index);
    }
    findEventCalls();
}

const DeviceTask* DeviceTasks::nextFrom(TimeNs timeNs) const
{
    const std::size_t next =
        partitionNearLast(m_withoutCopies, [&](std::uint32_t index) { return m_tasks[index].slice->startNs < timeNs; });
    return next == m_withoutCopies.size() ? nullptr : &m_tasks[m_withoutCopies[next]];
}

void DeviceTasks::findEventCalls()
{
    for (const DeviceTask& task : m_tasks) {
        if (task.wait != nullptr && m_rank.detail(*task.wait).waitsOn != 0)
            m_eventCalls.emplace(m_rank.detail(*task.wait).waitsOn, nullptr);
    }
    for (const Track& track : m_rank.tracks) {
        if (m_eventCalls.empty() || !track.has(Role::RuntimeCall) || !m_rank.isAligned(track.info))
            continue;
        for (const Slice& slice : track.slices) {
            if (const auto call = slice.link == 0 ? m_eventCalls.end() : m_eventCalls.find(slice.link);
                call != m_eventCalls.end())
                call->second = &slice;
        }
    }
}

const Slice* DeviceTasks::eventCallOf(const DeviceTask& task) const
{
    const auto call = m_eventCalls.find(task.wait != nullptr ? m_rank.detail(*task.wait).waitsOn : 0);
    return call == m_eventCalls.end() ? nullptr : call->second;
}

std::span<const DeviceTask> DeviceTasks::around(TimeRange window) const
{
    const std::size_t first = partitionNearLast(m_reachNs, [&](TimeNs reachNs) { return reachNs <= window.startNs; });
    const std::size_t last =
        partitionNear(m_tasks, first, [&](const DeviceTask& task) { return task.slice->startNs < window.endNs; });
    return std::span(m_tasks).subspan(first, std::max(first, last) - first);
}

} // namespace stepscope
