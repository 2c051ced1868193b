#include "core/model/LaunchQueue.h"

#include "core/base/AdaptiveSort.h"

namespace stepscope {

void addLaunchQueue(const DeviceTasks& tasks, RankBuilder& builder)
{
    FlatVector<TimeNs> launchesNs;
    FlatVector<TimeNs> startsNs; // In order, as the tasks are.
    for (const DeviceTask& task : tasks.all()) {
        const Slice* launch = launchOf(builder.rank(), *task.slice);
        if (launch != nullptr && launch->endNs() < task.slice->startNs) {
            launchesNs.push_back(launch->endNs());
            startsNs.push_back(task.slice->startNs);
        }
    }
    if (launchesNs.empty())
        return;
    adaptiveSort<TimeNs>(launchesNs, std::less());

    const TrackInfo info{
        .process = std::string(kDerivedProcess), .name = msg("Launched and waiting").pattern, .side = Side::Device};
    Counter& counter = builder.counterAt(builder.counter(info, CounterUnit::Plain, true));
    counter.samples.clear();
    counter.samples.reserve(2 * launchesNs.size());
    std::size_t launched = 0;
    for (std::size_t started = 0; started < startsNs.size();) {
        const TimeNs timeNs =
            launched < launchesNs.size() ? std::min(launchesNs[launched], startsNs[started]) : startsNs[started];
        while (launched < launchesNs.size() && launchesNs[launched] == timeNs)
            ++launched;
        while (started < startsNs.size() && startsNs[started] == timeNs)
            ++started;
        counter.samples.push_back({timeNs, static_cast<double>(launched - started)});
    }
    counter.finish();
}

const Counter* launchQueueOf(const Rank& rank)
{
    if (rank.counters.empty())
        return nullptr;
    const Counter& last = rank.counters.back();
    return last.derived && last.info.process == kDerivedProcess ? &last : nullptr;
}

} // namespace stepscope
