#include "core/model/StepWindows.h"

#include <ranges>

namespace stepscope {
namespace {

/// The kernels and collectives that one step owns.
struct OwnedWork {
    TimeNs endNs = -kMaxTimeNs;
    TimeNs firstKernelNs = kMaxTimeNs; ///< On the busiest compute stream.
};

const Track* busiestComputeStream(const Rank& rank, const DeviceTasks& tasks)
{
    std::vector<TimeNs> busyNs(rank.tracks.size());
    for (const DeviceTask& task : tasks.all()) {
        TimeNs& ofStream = busyNs[static_cast<std::size_t>(task.track - rank.tracks.data())];
        if (rank.role(*task.slice) == Role::Kernel)
            ofStream = saturatingAdd(ofStream, task.slice->durationNs);
    }
    return rank.tracks.data() + (std::ranges::max_element(busyNs) - busyNs.begin());
}

/// The first entry is for the work from before the first step, and then there is one for each step.
std::vector<OwnedWork> ownedWork(const Rank& rank, const DeviceTasks& tasks)
{
    const Track* busiest = busiestComputeStream(rank, tasks);
    std::vector<OwnedWork> owned(rank.steps.size() + 1);
    const TimeRange firstMarker = rank.steps.front().marker;
    TimeNs unlinkedEndNs = -kMaxTimeNs;
    bool sawLink = false;
    for (const DeviceTask& task : tasks.all()) {
        const Slice& slice = *task.slice;
        const std::optional<TimeNs> issuedNs = rank.issuedNs(*task.track, slice);
        // What runs before the first linked task was queued before the recording, unless links begin only later.
        if (issuedNs && !std::exchange(sawLink, true) && *issuedNs < firstMarker.endNs)
            owned[0].endNs = unlinkedEndNs;
        if (rank.role(slice) == Role::Copy)
            continue;
        if (!issuedNs) {
            unlinkedEndNs = std::max(unlinkedEndNs, slice.endNs());
            continue;
        }
        const Step* step = rank.stepMarkedAt(*issuedNs);
        if (step == nullptr && *issuedNs >= firstMarker.startNs)
            continue;
        OwnedWork& work = owned[step == nullptr ? 0 : static_cast<std::size_t>(step - rank.steps.data()) + 1];
        work.endNs = std::max(work.endNs, slice.endNs());
        if (task.track == busiest && rank.role(slice) == Role::Kernel)
            work.firstKernelNs = std::min(work.firstKernelNs, slice.startNs);
    }
    return owned;
}

void followTheDevice(Rank& rank, const DeviceTasks& tasks)
{
    std::vector<OwnedWork> owned = ownedWork(rank, tasks);
    // A collective that runs on beside the next step does not hold its own step open.
    TimeNs nextKernelNs = kMaxTimeNs;
    for (OwnedWork& work : std::views::reverse(owned)) {
        work.endNs = std::min(work.endNs, nextKernelNs);
        nextKernelNs = std::min(nextKernelNs, work.firstKernelNs);
    }
    TimeNs previousEndNs = owned[0].endNs;
    for (std::size_t index = 0; index < rank.steps.size(); ++index) {
        Step& step = rank.steps[index];
        if (!step.isSettled && step.source != StepSource::Trace) {
            step.range.startNs = std::max(step.marker.startNs, previousEndNs);
            step.range.endNs = std::max({step.range.startNs, step.marker.endNs, owned[index + 1].endNs});
        }
        previousEndNs = step.range.endNs;
    }
}

void noteStepsWithoutKernels(Rank& rank, const DeviceTasks& tasks)
{
    const auto isKernel = [&](const DeviceTask& task) { return rank.role(*task.slice) == Role::Kernel; };
    if (std::ranges::none_of(tasks.all(), isKernel))
        return;
    for (Step& step : rank.steps) {
        const auto runsWithin = [&](const DeviceTask& task) {
            return rank.role(*task.slice) != Role::Copy && task.slice->range().overlaps(step.range);
        };
        step.lacksKernels = step.range.empty() || std::ranges::none_of(tasks.around(step.range), runsWithin);
    }
}

} // namespace

void findWindows(Rank& rank, const DeviceTasks& tasks)
{
    if (rank.steps.empty())
        return;
    followTheDevice(rank, tasks);
    noteStepsWithoutKernels(rank, tasks);
}

} // namespace stepscope
