#include "core/analysis/steps/PhaseTimes.h"

#include "core/analysis/shared/Origins.h"
#include "core/model/Intervals.h"

namespace stepscope {
namespace {

TimeNs unitedNs(Intervals& ranges)
{
    unite(ranges);
    TimeNs totalNs = 0;
    for (const TimeRange range : ranges)
        totalNs = saturatingAdd(totalNs, range.durationNs());
    return totalNs;
}

} // namespace

std::map<std::int64_t, PhaseTimes> phaseTimesOf(const Rank& rank)
{
    std::vector<std::array<Intervals, kPhaseCount>> work(rank.steps.size());
    Origins origins(rank);
    for (const Track& track : rank.tracks) {
        for (std::size_t index = 0; track.hasDeviceWork() && index < track.slices.size(); ++index) {
            const Slice& task = track.slices[index];
            const Step* step = isDeviceWork(rank.role(task)) ? rank.stepOf(track, task) : nullptr;
            if (step == nullptr)
                continue;
            const Phase phase = origins.of(track, task).phase;
            work[static_cast<std::size_t>(step - rank.steps.data())]
                [indexOf(phase == Phase::Recompute ? Phase::Backward : phase)]
                    .push_back(task.range());
        }
    }
    std::map<std::int64_t, PhaseTimes> times;
    for (std::size_t step = 0; step < work.size(); ++step) {
        const auto timeOf = [&](Phase phase) { return unitedNs(work[step][indexOf(phase)]); };
        const PhaseTimes known{timeOf(Phase::Forward), timeOf(Phase::Backward), timeOf(Phase::Optimizer)};
        const TimeNs knownNs = saturatingAdd(saturatingAdd(*known.forwardNs, *known.backwardNs), *known.optimizerNs);
        if (knownNs > 0 && timeOf(Phase::Unknown) <= knownNs / 9)
            times[rank.steps[step].number] = known;
    }
    return times;
}

} // namespace stepscope
