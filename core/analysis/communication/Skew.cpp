#include "core/analysis/communication/Skew.h"

#include "core/analysis/shared/Statistics.h"

#include <deque>
#include <set>

namespace stepscope {
namespace {

/// Broadcasts and point-to-point calls may end on one rank long before another.
bool endsTogether(const Collective& collective)
{
    using enum CollectiveKind;
    return collective.startNs && collective.kind != Broadcast && collective.kind != Send &&
           collective.kind != SendReceive;
}

/// Half of the range of times, so that a shifted instant stays within 64 bits with room for differences.
TimeNs boundedShift(TimeNs shiftNs)
{
    return std::clamp(shiftNs, -kMaxTimeNs / 2, kMaxTimeNs / 2);
}

} // namespace

Skews estimateSkews(const std::vector<Collective>& all, const std::vector<Match>& matches,
                    const std::map<int, std::optional<TimeNs>>& baseTimes)
{
    Skews skews;
    for (const auto& [rank, baseNs] : baseTimes) {
        const std::optional<TimeNs>& lowestNs = baseTimes.begin()->second;
        skews[rank].baseShiftNs = baseNs && lowestNs ? boundedShift(*baseNs - *lowestNs) : 0;
    }
    std::map<int, std::vector<std::pair<const Match*, std::size_t>>> membershipsOfRank;
    for (const Match& match : matches) {
        if (std::ranges::all_of(match, [&](std::size_t index) { return endsTogether(all[index]); })) {
            for (const std::size_t index : match)
                membershipsOfRank[all[index].rank].emplace_back(&match, index);
        }
    }

    const auto endOf = [&](std::size_t index) { return saturatingAdd(*all[index].startNs, *all[index].durationNs); };
    std::set<int> tied;
    std::set<const Match*> used;
    for (const auto& [root, baseNs] : baseTimes) {
        if (!tied.insert(root).second)
            continue;
        for (std::deque<int> queue{root}; !queue.empty(); queue.pop_front()) {
            std::map<int, std::vector<TimeNs>> differences;
            for (const auto& [match, own] : membershipsOfRank[queue.front()]) {
                if (!used.insert(match).second)
                    continue;
                for (const std::size_t index : *match) {
                    if (!tied.contains(all[index].rank))
                        differences[all[index].rank].push_back(saturatingAdd(endOf(index), -endOf(own)));
                }
            }
            for (const auto& [rank, values] : differences) {
                const TimeNs shiftNs = boundedShift(skews[queue.front()].shiftNs() - boundedShift(medianOf(values)));
                skews[rank].skewNs = skews[rank].baseShiftNs - shiftNs;
                skews[rank].matchCount = std::ssize(values);
                tied.insert(rank);
                queue.push_back(rank);
            }
        }
    }
    return skews;
}

Skews estimateSkews(const RankSet& ranks, const Job& job)
{
    std::vector<Collective> all;
    std::map<int, std::optional<TimeNs>> baseTimes;
    ranks.forEach(job, [&](const RankPtr& rank) {
        baseTimes[rank->number] = rank->baseTimeNs;
        if (ranks.numbers().size() > 1)
            std::ranges::move(collectivesOf(*rank), std::back_inserter(all));
    });
    Diagnostics ignored; // The communication analysis reports them.
    return estimateSkews(all, matchCollectives(all, ignored), baseTimes);
}

} // namespace stepscope
