#include "core/analysis/communication/Skew.h"

#include "core/analysis/shared/Statistics.h"

#include <deque>
#include <set>

namespace stepscope {
namespace {

/// Half of the range of times, so that a shifted instant stays within 64 bits with room for differences.
TimeNs boundedShift(TimeNs shiftNs)
{
    return std::clamp(shiftNs, -kMaxTimeNs / 2, kMaxTimeNs / 2);
}

} // namespace

Skews estimateSkews(const Traffic& traffic, const std::vector<Match>& matches)
{
    const std::vector<Collective>& all = traffic.collectives;
    Skews skews;
    for (const auto& [rank, member] : traffic.members) {
        const std::optional<TimeNs>& lowestNs = traffic.members.begin()->second.baseTimeNs;
        skews[rank].baseShiftNs = member.baseTimeNs && lowestNs ? boundedShift(*member.baseTimeNs - *lowestNs) : 0;
    }
    std::map<int, std::vector<std::pair<const Match*, std::size_t>>> membershipsOfRank;
    for (const Match& match : matches) {
        if (std::ranges::all_of(match,
                                [&](std::size_t index) { return all[index].startNs && mayEndTogether(all[index]); })) {
            for (const std::size_t index : match)
                membershipsOfRank[all[index].rank].emplace_back(&match, index);
        }
    }

    const auto endOf = [&](std::size_t index) { return all[index].range().endNs; };
    std::set<int> tied;
    std::set<const Match*> used;
    for (const auto& [root, member] : traffic.members) {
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
    Traffic traffic;
    ranks.forEach(job, [&](const RankPtr& rank) {
        if (ranks.numbers().size() > 1)
            traffic.add(*rank);
        else
            traffic.members[rank->number] = {};
    });
    Diagnostics ignored; // The communication analysis reports them.
    const std::vector<Match> matches = matchCollectives(traffic, ignored);
    return estimateSkews(traffic, matches);
}

} // namespace stepscope
