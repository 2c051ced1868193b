#include "core/model/Unrecorded.h"

#include "core/model/Lanes.h"

namespace stepscope {
namespace {

constexpr TimeNs kLongestLaunchLatencyNs = 1'000'000;

Intervals withoutCopies(TimeRange range, const DeviceTasks& tasks)
{
    Intervals busy; // Within a gap only copies run.
    for (const DeviceTask& task : tasks.around(range))
        busy.push_back(task.slice->range());
    unite(busy);
    return subtracted({&range, 1}, busy);
}

/// A profiler whose buffer is full, or a file that is cut, keeps the launches and loses their kernels.
std::optional<TimeNs> firstLostLaunchNs(const Rank& rank, const DeviceTasks& tasks)
{
    constexpr int kFewestLost = 10;
    std::optional<TimeNs> lastKeptNs;
    for (const DeviceTask& task : tasks.all()) {
        if (const Slice* launch = launchOf(rank, *task.slice))
            lastKeptNs = std::max(lastKeptNs, std::optional(launch->startNs));
    }
    if (!lastKeptNs)
        return {};
    int lost = 0;
    TimeNs firstNs = kMaxTimeNs;
    for (const Track& track : rank.tracks) {
        if (!track.has(Role::RuntimeCall) || !rank.isAligned(track.info))
            continue;
        for (const Slice& slice : slicesStartingIn(track, {*lastKeptNs + 1, kMaxTimeNs})) {
            if (rank.traits(slice).launch != Launch::None) {
                ++lost;
                firstNs = std::min(firstNs, slice.endNs());
            }
        }
    }
    return lost >= kFewestLost ? std::optional(firstNs) : std::nullopt;
}

/// From when on the kernel that ends a gap could have started, where nothing else explains its wait.
std::optional<TimeNs> readySinceNs(const Rank& rank, const DeviceTasks& tasks, TimeRange gap)
{
    const DeviceTask* next = tasks.nextFrom(gap.endNs);
    if (next == nullptr)
        return firstLostLaunchNs(rank, tasks);
    const Slice* launch = launchOf(rank, *next->slice);
    if (launch == nullptr || next->wait != nullptr)
        return {};
    return launch->endNs();
}

} // namespace

Intervals unrecordedTime(const Rank& rank, const DeviceTasks& tasks, std::span<const TimeRange> gaps)
{
    Intervals unrecorded;
    for (const TimeRange gap : gaps) {
        const auto readyNs = gap.durationNs() > kLongestLaunchLatencyNs ? readySinceNs(rank, tasks, gap) : std::nullopt;
        if (!readyNs)
            continue;
        const Intervals waits = withoutCopies(gap.intersected({*readyNs, gap.endNs}), tasks);
        TimeNs totalNs = 0;
        for (const TimeRange wait : waits)
            totalNs += wait.durationNs();
        if (totalNs > kLongestLaunchLatencyNs)
            unrecorded.append(waits);
    }
    for (const Step& step : rank.steps) {
        if (step.lacksKernels)
            unrecorded.push_back(step.range);
    }
    unite(unrecorded);
    return unrecorded;
}

} // namespace stepscope
