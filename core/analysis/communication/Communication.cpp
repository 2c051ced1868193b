#include "core/analysis/communication/Communication.h"

#include "core/analysis/communication/Groups.h"
#include "core/analysis/communication/Transfers.h"
#include "core/analysis/shared/Caveats.h"

namespace stepscope {
namespace {

bool isInSteps(const Scope& scope, std::optional<std::int64_t> step)
{
    return !scope.steps || (step && scope.steps->contains(*step));
}

void addOptional(std::optional<TimeNs>& total, std::optional<TimeNs> value)
{
    if (value)
        total = saturatingAdd(total.value_or(0), *value);
}

/// A paired send shows its link, where the profiler records none.
void addLinksOfSends(Traffic& traffic, const std::vector<TransferPair>& pairs)
{
    if (!traffic.links.empty())
        return;
    std::map<std::tuple<int, std::optional<std::int64_t>, std::size_t, int>, LinkRow> links;
    for (const TransferPair pair : pairs) {
        const Collective& send = traffic.collectives[pair.first];
        if (send.bytes.value_or(0) <= 0)
            continue;
        const LinkRow blank{send.rank,
                            {send.step, send.rank, *send.peer, std::string(kPairedSends), 0, 0, send.group, true},
                            send.groupIndex};
        LinkRecord& link =
            links.try_emplace({send.rank, send.step, send.groupIndex, *send.peer}, blank).first->second.link;
        link.bytes = saturatingAdd(link.bytes, *send.bytes);
        link.transitNs = saturatingAdd(link.transitNs, *send.transitNs);
    }
    for (auto& [key, row] : links)
        traffic.links.push_back(std::move(row));
}

std::vector<RankStepCommunication> totalsOf(const Traffic& traffic, const std::vector<bool>& isInScope,
                                            CommunicationStats& stats)
{
    std::map<RankStep, RankStepCommunication> totals;
    for (std::size_t index = 0; index < traffic.collectives.size(); ++index) {
        if (!isInScope[index])
            continue;
        const Collective& each = traffic.collectives[index];
        RankStepCommunication& total = totals[{each.rank, each.step}];
        total.durationNs = saturatingAdd(total.durationNs, each.durationNs.value_or(0));
        addOptional(total.waitNs, each.waitNs);
        addOptional(total.transitNs, each.transitNs);
        if (each.isOnHost) {
            total.onHostNs = saturatingAdd(total.onHostNs, each.exposedNs);
            total.hostWaitNs = saturatingAdd(total.hostWaitNs, std::min(each.exposedNs, each.fullWaitNs.value_or(0)));
        }
    }
    for (auto& [rank, exposed] : stats.exposed)
        exposed.divide(std::ranges::equal_range(traffic.collectives, rank, {}, &Collective::rank), totals);
    for (const Straggler& straggler : stats.stragglers) {
        for (const auto& [step, lateness] : straggler.bySteps)
            totals[{straggler.rank, step}].causedWaitNs = lateness.causedWaitNs;
    }
    std::vector<RankStepCommunication> all;
    all.reserve(totals.size());
    for (auto& [key, total] : totals) {
        std::tie(total.rank, total.step) = key;
        all.push_back(total);
    }
    return all;
}

void reportLimits(const Traffic& traffic, bool hasMatches, const std::vector<int>& missing, Diagnostics& diagnostics)
{
    const std::vector<Collective>& all = traffic.collectives;
    if (all.empty())
        return;
    if (!missing.empty()) {
        const bool hasSubTasks =
            std::ranges::any_of(all, [](const Collective& each) { return each.peerWaits != nullptr; });
        diagnostics.info(
            "missing-ranks", {},
            hasSubTasks
                ? msg("The job has ranks that were not read, at least these: %1. The sub-tasks of the others tell whom they waited for.",
                      ranksText(missing))
                : msg("The job has ranks that were not read, at least these: %1. Waits may be longer than shown, and what all the others waited for is blamed on none of them.",
                      ranksText(missing)));
    }
    const auto namesOnlyNumbers = [](const Collective& each) {
        return each.peerWaits && !each.waitedFor && !each.isTransfer() &&
               each.fullWaitNs > each.durationNs.value_or(0) / 2;
    };
    if (std::ranges::any_of(all, namesOnlyNumbers) && !std::ranges::all_of(traffic.groups, [](const Group& group) {
            return group.seen.empty() || group.isWholeWith(group.seen.size());
        }))
        diagnostics.info(
            "local-peers", {},
            msg("Some sub-tasks wait for a peer that is known only by its number within a group, so its rank cannot be named."));
    if (!hasMatches && std::ranges::none_of(all, [](const Collective& each) { return each.fullWaitNs.has_value(); }))
        diagnostics.info("no-waits", {}, msg("Waits and stragglers need matching collectives of two or more ranks."));
    const auto isOfWholeJob = [&](const Collective& each) {
        return each.group.empty() && each.groupSize > 2 && each.groupSize == traffic.worldSize &&
               traffic.members.at(each.rank).groups.empty();
    };
    if (std::ranges::any_of(all, isOfWholeJob))
        diagnostics.info("no-groups", {},
                         msg("The profile records no groups, so each collective is taken to span all %1 ranks.",
                             *traffic.worldSize));
}

} // namespace

const RankStepCommunication* CommunicationStats::of(int rank, std::optional<std::int64_t> step) const
{
    const auto keyOf = [](const RankStepCommunication& total) { return RankStep(total.rank, total.step); };
    const auto total = std::ranges::lower_bound(byRankAndStep, RankStep(rank, step), {}, keyOf);
    return total != byRankAndStep.end() && total->rank == rank && total->step == step ? &*total : nullptr;
}

CommunicationStats communicationStats(const RankSet& ranks, const Scope& scope, const Job& job,
                                      const std::function<void(const Rank&)>& visit)
{
    CommunicationStats stats;
    Diagnostics diagnostics;
    Traffic traffic;
    std::vector<bool> isInScope;
    ranks.forEach(job, [&](const RankPtr& rank) {
        diagnostics.add(caveatsOfFiles(*rank));
        traffic.add(*rank);
        for (const Collective& each : std::span(traffic.collectives).subspan(isInScope.size())) {
            isInScope.push_back(isInSteps(scope, each.step) &&
                                (!scope.time || !each.startNs || scope.timeOn(*rank).overlaps(each.range())));
        }
        stats.exposed.try_emplace(rank->number, *rank, scope);
        if (visit)
            visit(*rank);
    });

    const std::vector<Match> matches = matchCollectives(traffic, diagnostics);
    job.check();
    stats.skews = estimateSkews(traffic, matches);
    addLinksOfSends(traffic, pairTransfers(traffic, stats.skews, diagnostics));
    job.check();
    settleWaits(traffic, matches, stats.skews);
    stats.stragglers = findStragglers(traffic, matches, isInScope);
    const RankSet whole = ranks.whole();
    for (Straggler& straggler : stats.stragglers)
        straggler.isProfiled = std::ranges::binary_search(whole.numbers(), straggler.rank);
    stats.byRankAndStep = totalsOf(traffic, isInScope, stats);
    stats.missingRanks = missingRanks(traffic);
    reportLimits(traffic, !matches.empty(), stats.missingRanks, diagnostics);
    stats.diagnostics = diagnostics.all();

    const Collective* first = traffic.collectives.data();
    std::erase_if(traffic.collectives,
                  [&](const Collective& each) { return !isInScope[static_cast<std::size_t>(&each - first)]; });
    std::erase_if(traffic.links, [&](const LinkRow& row) { return !isInSteps(scope, row.link.step); });
    stats.rows = std::move(traffic.collectives);
    stats.links = std::move(traffic.links);
    stats.groups = std::move(traffic.groups);
    stats.members = std::move(traffic.members);
    return stats;
}

bool keepGroup(CommunicationStats& stats, std::string_view name)
{
    const auto isOther = [&](const auto& row) {
        const Group& group = stats.groups[row.groupIndex];
        return group.name != name && group.id != name;
    };
    std::erase_if(stats.rows, isOther);
    std::erase_if(stats.links, isOther);
    return !stats.rows.empty() || !stats.links.empty();
}

} // namespace stepscope
