#include "core/analysis/ranks/WaitedFor.h"

namespace stepscope {
namespace {

struct Candidate {
    const Straggler* straggler = nullptr;
    const RankRow* own = nullptr;    ///< Null where it was not read.
    const RankRow* waiter = nullptr; ///< The one with the most exposed waits.
    Lateness lateness;
};

TimeNs exposedWaitOf(const RankRow& row)
{
    return row.waitNs.value_or(row.exposedNs().value_or(row.stepNs));
}

/// One lateness shows again at each collective that follows, but costs only where nothing hides it.
TimeNs costOf(const RankRow* own, const RankRow& waiter, const Lateness& lateness)
{
    if (own == nullptr)
        return std::min({lateness.delayNs, exposedWaitOf(waiter), waiter.stepNs});
    // A wait also pushes transfers out from under the compute that would have hidden them.
    const auto communicatingNs = [](const RankRow& row) { return row.transferNs.value_or(0) + row.waitNs.value_or(0); };
    const TimeNs exposedNs = std::max(exposedWaitOf(waiter), communicatingNs(waiter) - communicatingNs(*own));
    return std::min({lateness.delayNs, exposedNs, own->isOutlier ? own->allExcessNs : own->stepNs});
}

std::vector<Candidate> candidatesOf(const RankComparison& comparison)
{
    std::vector<Candidate> candidates;
    for (const Straggler& straggler : comparison.communication.stragglers) {
        Candidate candidate{&straggler, comparison.rowOf(straggler.rank)};
        for (const int rank : straggler.waiters) {
            const RankRow* row = comparison.rowOf(rank);
            if (row != nullptr &&
                (candidate.waiter == nullptr || exposedWaitOf(*row) > exposedWaitOf(*candidate.waiter)))
                candidate.waiter = row;
        }
        if (candidate.waiter == nullptr)
            continue;
        candidate.lateness = typicalLateness(straggler, candidate.own != nullptr ? *candidate.own : *candidate.waiter);
        candidates.push_back(candidate);
    }
    std::ranges::stable_sort(candidates, std::greater(),
                             [](const Candidate& each) { return each.lateness.causedWaitNs; });
    return candidates;
}

} // namespace

std::optional<WaitedFor> waitedFor(const RankComparison& comparison)
{
    const std::vector<Candidate> candidates = candidatesOf(comparison);
    double allNs = 0;
    for (const Candidate& each : candidates)
        allNs += static_cast<double>(each.lateness.causedWaitNs);
    for (const auto& [straggler, own, waiter, lateness] : candidates) {
        const double share = allNs > 0 ? static_cast<double>(lateness.causedWaitNs) / allNs : 0;
        // Of two ranks one always causes half, so "most" must be clearly more.
        const bool isOfPair = own != nullptr && std::ranges::count(comparison.rows, own->stage, &RankRow::stage) == 2;
        const double most = isOfPair ? 2.0 / 3 : 0.5;
        // Among many ranks the small waits add up, and several may be slow at once.
        constexpr std::size_t kFewestForOutlier = 4;
        const bool standsOut = own != nullptr && own->isOutlier && own->slowness != Slowness::SlowLink &&
                               comparison.rows.size() >= kFewestForOutlier && lateness.delayNs > own->excessNs / 2;
        const TimeNs costNs = costOf(own, *waiter, lateness);
        if ((share <= most && !standsOut) || costNs <= 0 || costNs < waiter->stepNs / 100)
            continue;
        if (straggler->wasRead) {
            const Member& member = comparison.communication.members.at(straggler->rank);
            if (member.isIncomplete || member.isClaimedTwice)
                continue;
        }
        WaitedFor waited{*straggler, share, costNs, waiter->rank};
        // Collectives make the steps end together, so a rank whose first step is shorter began it later.
        if (own != nullptr && own->hasOnlyFirstStep && waiter->stepNs - own->stepNs > costNs / 2)
            waited.lateStartNs = waiter->stepNs - own->stepNs;
        return waited;
    }
    return {};
}

Message titleOf(const WaitedFor& waited)
{
    const int rank = waited.straggler.rank;
    if (waited.lateStartNs > 0)
        return msg("Rank %1 began the recorded step late", rank);
    return waited.straggler.isProfiled ? msg("The other ranks wait for rank %1", rank)
                                       : msg("The other ranks wait for rank %1, which was not profiled", rank);
}

} // namespace stepscope
