#include "core/export/ExportedSlices.h"

#include "core/model/DeviceTasks.h"

namespace stepscope {

ExportedSlices::ExportedSlices(const Rank& rank, const Scope& scope, const Job& job) : m_has(rank.sliceIdCount())
{
    const TimeRange window = scope.steps ? scope.window(rank) : TimeRange();
    for (const Track& track : rank.tracks) {
        if ((track.isDerived() && track.kind != TrackKind::Notes) || !scope.hasTrack(rank, track))
            continue;
        const bool mayRunInWindow = !window.empty() && rank.isAligned(track.info);
        for (const Slice& slice : track.slices) {
            job.check();
            const bool runsInWindow = mayRunInWindow && window.overlaps(slice.range());
            m_has[indexOf(track.idOf(slice))] = runsInWindow || scope.hasSlice(rank, track, slice);
        }
    }
    if (window.empty() || !scope.tracks.empty())
        return;

    const DeviceTasks tasks(rank, job);
    const DeviceTask* next = tasks.nextFrom(window.endNs);
    const auto runsAtEnd = [&](const DeviceTask& task) {
        return rank.role(*task.slice) != Role::Copy && task.slice->endNs() >= window.endNs;
    };
    const bool endsInGap = std::ranges::none_of(tasks.around({window.endNs - 1, window.endNs}), runsAtEnd);
    // Where no kernel has a link, the next one would explain nothing.
    const auto hasLink = [](const DeviceTask& task) { return task.slice->launcher != SliceId::None; };
    if (endsInGap && next != nullptr && std::ranges::any_of(tasks.all(), hasLink))
        m_has[indexOf(next->id())] = true;
    for (const DeviceTask& task : tasks.all()) {
        if (!m_has[indexOf(task.id())])
            continue;
        addLaunchOf(rank, task.id());
        if (task.wait != nullptr) {
            m_has[indexOf(task.track->idOf(*task.wait))] = true;
            addLaunchOf(rank, task.track->idOf(*task.wait));
        }
    }
}

void ExportedSlices::addLaunchOf(const Rank& rank, SliceId task)
{
    for (const SliceId origin : {rank.slice(task).launcher, rank.hostOperatorOf(task)}) {
        if (origin != SliceId::None)
            m_has[indexOf(origin)] = true;
    }
}

} // namespace stepscope
