#include "core/model/LaunchQueue.h"

#include "core/base/AdaptiveSort.h"
#include "core/model/DeviceTasks.h"

namespace stepscope {

FlatVector<Sample> launchQueueSamples(const Rank& rank, const Job& job)
{
    FlatVector<TimeNs> launchesNs;
    FlatVector<TimeNs> startsNs;
    for (const Track& track : rank.tracks) {
        if (!track.hasDeviceWork() || !rank.isAligned(track.info))
            continue;
        job.check();
        for (const Slice& slice : track.slices) {
            const bool isTask = isDeviceWork(rank.role(slice)) && slice.durationNs > 0;
            const Slice* launch = isTask ? launchOf(rank, slice) : nullptr;
            if (launch != nullptr && launch->endNs() < slice.startNs) {
                launchesNs.push_back(launch->endNs());
                startsNs.push_back(slice.startNs);
            }
        }
    }
    adaptiveSort<TimeNs>(launchesNs, std::less(), job);
    adaptiveSort<TimeNs>(startsNs, std::less(), job);

    FlatVector<Sample> samples;
    samples.reserve(2 * launchesNs.size());
    std::size_t launched = 0;
    for (std::size_t started = 0; started < startsNs.size();) {
        const TimeNs timeNs =
            launched < launchesNs.size() ? std::min(launchesNs[launched], startsNs[started]) : startsNs[started];
        while (launched < launchesNs.size() && launchesNs[launched] == timeNs)
            ++launched;
        while (started < startsNs.size() && startsNs[started] == timeNs)
            ++started;
        samples.push_back({timeNs, static_cast<double>(launched - started)});
    }
    return samples;
}

void addLaunchQueue(FlatVector<Sample> samples, RankBuilder& builder)
{
    if (samples.empty())
        return;
    const TrackInfo info{
        .process = std::string(kDerivedProcess), .name = msg("Launched and waiting").pattern, .side = Side::Device};
    Counter& counter = builder.counterAt(builder.counter(info, CounterUnit::Plain, true));
    counter.samples = std::move(samples);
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
