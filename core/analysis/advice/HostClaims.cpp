#include "core/analysis/advice/HostClaims.h"

#include "core/analysis/shared/Statistics.h"

#include <unordered_set>

namespace stepscope::advice {
namespace {

/// A longer pause has another reason than the cost of dispatching one operator.
constexpr TimeNs kLongestDispatchNs = 500'000;

/// A call after which the device has nothing left to do.
struct Drain {
    TimeRange range;
    SliceId slice = SliceId::None;
    TimeNs blockedNs = 0;
};

/// An asynchronous copy blocks where it returns only once the work before it is done.
bool waitsForItsCopy(const Rank& rank, const Track& track, const Slice& call)
{
    return std::ranges::any_of(rank.flowsOutOf(track.idOf(call)), [&](const Flow& flow) {
        const Slice& copy = rank.slice(flow.to);
        return rank.role(copy) == Role::Copy && copy.startNs < call.endNs() &&
               (copy.endNs() <= call.endNs() || rank.traits(copy).copy == CopyKind::FromPageable);
    });
}

/// By their ends. A thread that only waits, and launches nothing, holds no one up.
std::vector<Drain> drainsOf(const RankCase& facts)
{
    const Rank& rank = facts.rank;
    std::vector<Drain> drains;
    for (const HostThread& thread : facts.activity.host.all()) {
        const auto launches = [&](const Track* track) {
            return std::ranges::any_of(track->slices,
                                       [&](const Slice& slice) { return rank.traits(slice).launch != Launch::None; });
        };
        if (!thread.hasOperators() && std::ranges::none_of(thread.tracks, launches))
            continue;
        for (const Track* track : thread.tracks) {
            facts.job.check();
            for (const Slice& call : track->slices) {
                const Traits& traits = rank.traits(call);
                if (traits.activity != HostActivity::Synchronization &&
                    (traits.blocking != Blocking::OwnCopy || !waitsForItsCopy(rank, *track, call)))
                    continue;
                const TimeNs blockedNs = coveredNs(rank.derivedTrack(TrackKind::Compute), call.range()) +
                                         coveredNs(rank.derivedTrack(TrackKind::ExposedCommunication), call.range());
                drains.push_back({call.range(), track->idOf(call), blockedNs});
            }
        }
    }
    std::ranges::stable_sort(drains, {}, [](const Drain& drain) { return drain.range.endNs; });
    return drains;
}

/// The kernels, but for the first, of each run of ten or more on a stream that are shorter than their launches.
std::unordered_set<SliceId> kernelsInSmallRuns(const RankCase& facts)
{
    constexpr std::size_t kShortestRun = 10;
    const Rank& rank = facts.rank;
    std::unordered_set<SliceId> kernels;
    std::map<const Track*, std::vector<const DeviceTask*>> runs;
    const auto endRun = [&](std::vector<const DeviceTask*>& run) {
        for (std::size_t index = 1; run.size() >= kShortestRun && index < run.size(); ++index)
            kernels.insert(run[index]->id());
        run.clear();
    };
    for (const DeviceTask& task : facts.activity.device.around(facts.windows.front().united(facts.windows.back()))) {
        const Slice& slice = *task.slice;
        const Slice* launch = launchOf(rank, slice);
        const bool isSmall = rank.role(slice) == Role::Kernel && launch != nullptr &&
                             rank.traits(*launch).launch != Launch::Graph && slice.durationNs < launch->durationNs;
        std::vector<const DeviceTask*>& run = runs[task.track];
        if (!isSmall || (!run.empty() && slice.startNs - run.back()->slice->endNs() > kLongestDispatchNs))
            endRun(run);
        if (isSmall)
            run.push_back(&task);
    }
    for (auto& [track, run] : runs)
        endRun(run);
    return kernels;
}

bool waitsForGraph(const Rank& rank, const Gap& gap)
{
    const Slice* launch = gap.next != SliceId::None ? launchOf(rank, rank.slice(gap.next)) : nullptr;
    return launch != nullptr && rank.traits(*launch).launch == Launch::Graph;
}

} // namespace

HostClaims::HostClaims(const RankCase& facts) : blocking(facts), catchingUp(facts), smallKernels(facts), rest(facts)
{
    const std::vector<Drain> drains = drainsOf(facts);
    const std::unordered_set<SliceId> small = kernelsInSmallRuns(facts);
    auto nextDrain = drains.begin();
    const Drain* drain = nullptr;
    TimeNs leadNs = 0; // By how much the host could still have been ahead.
    for (const Gap& gap : facts.gaps) {
        facts.job.check();
        for (; nextDrain != drains.end() && nextDrain->range.endNs <= gap.range.startNs; ++nextDrain) {
            if (nextDrain->blockedNs >= leadNs)
                drain = &*nextDrain;
            leadNs = saturatingAdd(leadNs, nextDrain->blockedNs);
        }
        TimeRange left = gap.range;
        if (gap.cause == GapCause::Synchronization) {
            blocking.add(left, gap.behind);
            continue;
        }
        const bool isInSmallRun =
            (gap.cause == GapCause::Host || gap.cause == GapCause::LaunchOverhead) && small.contains(gap.next);
        if (gap.cause == GapCause::Host && leadNs > 0 && !isInSmallRun) {
            const TimeRange hidden{left.startNs, left.startNs + std::min(leadNs, left.durationNs())};
            blocking.add(hidden, drain->slice);
            catchingUp.add(hidden, gap.behind);
            left.startNs = hidden.endNs;
        }
        if (gap.cause >= GapCause::DataLoading && gap.cause <= GapCause::Host)
            leadNs -= std::min(leadNs, gap.range.durationNs());

        if (isInSmallRun) {
            smallKernels.add(left, gap.next);
        } else if ((gap.cause == GapCause::Host || gap.cause == GapCause::GarbageCollection) &&
                   facts.windowAt(left.startNs)) {
            rest.add(left, gap.behind);
            if (gap.cause == GapCause::GarbageCollection)
                collectionsNs += left.durationNs();
            else if (gap.range.durationNs() > kLongStretchNs)
                longStretchesNs += left.durationNs();
            const bool isInCall =
                gap.behind != SliceId::None && facts.rank.role(facts.rank.slice(gap.behind)) == Role::RuntimeCall;
            if (isInCall && gap.range.durationNs() > kLongStretchNs)
                longCallsNs += left.durationNs();
            if (waitsForGraph(facts.rank, gap))
                beforeGraphsNs += left.durationNs();
        }
    }
}

} // namespace stepscope::advice
