#include "core/analysis/communication/Blame.h"

#include "core/base/Median.h"

namespace stepscope {
namespace {

bool isWhole(const Traffic& traffic, const Match& match)
{
    return traffic.groups[traffic.collectives[match[0]].groupIndex].isWholeWith(match.size());
}

/// For a collective of no known kind, which may be a broadcast.
bool endsTogether(const Traffic& traffic, const Match& match, const Skews& skews, TimeNs excessNs)
{
    std::vector<TimeNs> endsNs;
    for (const std::size_t index : match) {
        const Collective& each = traffic.collectives[index];
        if (!each.startNs)
            return false;
        endsNs.push_back(saturatingAdd(each.range().endNs, skews.at(each.rank).shiftNs()));
    }
    return std::ranges::max(endsNs) <= saturatingAdd(std::ranges::min(endsNs), excessNs / 2);
}

/// Whether the durations show that the others waited for the last to arrive.
bool provesLateness(const Traffic& traffic, const Match& match, const Skews& skews)
{
    const Collective& last = traffic.collectives[lastToArrive(traffic, match)];
    TimeNs excessNs = 0;
    bool hasSubTasks = false;
    for (const std::size_t index : match) {
        excessNs = std::max(excessNs, *traffic.collectives[index].durationNs - *last.durationNs);
        hasSubTasks |= traffic.collectives[index].peerWaits != nullptr;
    }
    if (last.kind == CollectiveKind::Other && !endsTogether(traffic, match, skews, excessNs))
        return false;
    // Of a part of a group, one that stays long itself may wait for a rank that was not read.
    return isWhole(traffic, match) || (!hasSubTasks && *last.durationNs <= excessNs / 2);
}

void settleMatch(Traffic& traffic, const Match& match, const Skews& skews)
{
    const Collective& last = traffic.collectives[lastToArrive(traffic, match)];
    const bool isLate = provesLateness(traffic, match, skews);
    for (const std::size_t index : match) {
        Collective& each = traffic.collectives[index];
        const TimeNs excessNs = *each.durationNs - *last.durationNs;
        each.fullWaitNs = std::max(each.fullWaitNs.value_or(0), excessNs);
        if (isLate)
            each.waitedFor = excessNs > 0 ? std::optional(last.rank) : std::nullopt;
        if (!each.waitNs) {
            each.waitNs = excessNs;
            each.transitNs = each.transitNs.value_or(*last.durationNs);
            each.knowsTransit |= isWhole(traffic, match);
        }
    }
}

/// How long a rank's device had only communicated in a step, when one of its collectives began.
struct Spent {
    TimeNs inGroupNs = 0;
    TimeNs elsewhereNs = 0;
};

std::vector<Spent> spentBefore(const std::vector<Collective>& all)
{
    std::vector<Spent> spent;
    std::map<std::pair<int, std::optional<std::int64_t>>, TimeNs> totalsNs;
    std::map<std::tuple<int, std::optional<std::int64_t>, std::size_t>, TimeNs> groupsNs;
    for (const Collective& each : all) {
        TimeNs& totalNs = totalsNs[{each.rank, each.step}];
        TimeNs& groupNs = groupsNs[{each.rank, each.step, each.groupIndex}];
        spent.push_back({groupNs, totalNs - groupNs});
        totalNs = std::min(totalNs + std::min(each.exposedNs, kMaxTimeNs), kMaxTimeNs);
        groupNs = std::min(groupNs + std::min(each.exposedNs, kMaxTimeNs), kMaxTimeNs);
    }
    return spent;
}

class Blame {
public:
    explicit Blame(const Traffic& traffic) : m_traffic(traffic), m_all(traffic.collectives), m_spent(spentBefore(m_all))
    {
    }

    /// False where the durations blame no one.
    bool blameLast(const Match& match)
    {
        const std::size_t last = lastToArrive(m_traffic, match);
        const Collective& late = m_all[last];
        const auto durationAt = [&](std::size_t index) { return *m_all[index].durationNs; };
        for (const std::size_t index : match)
            static_cast<void>(stragglerOf(m_all[index].rank));
        const Collective& first = m_all[std::ranges::max(match, {}, durationAt)];
        if (first.waitedFor != late.rank || (first.peerWaits && !isWhole(m_traffic, match)))
            return isWhole(m_traffic, match);

        // Stages do different work, so only the ranks of its own show by how much it is late.
        std::vector<TimeNs> ownPartsNs;
        bool spansStages = false;
        for (const std::size_t index : match) {
            const bool isOfStage = stageOf(index) == stageOf(last);
            spansStages |= !isOfStage;
            if (index != last && isOfStage)
                ownPartsNs.push_back(ownPartNs(last, index));
        }
        const TimeNs delayNs = ownPartsNs.empty() ? 0 : medianOf(ownPartsNs);
        Straggler& straggler = stragglerOf(late.rank);
        Lateness& lateness = straggler.bySteps[late.step];
        for (const std::size_t index : match) {
            const TimeNs causedNs = std::min(ownPartNs(last, index), spansStages ? delayNs : kMaxTimeNs);
            add(straggler, lateness, m_all[index].rank, causedNs);
            straggler.passedOnNs = saturatingAdd(straggler.passedOnNs, durationAt(index) - durationAt(last) - causedNs);
        }
        lateness.delayNs = saturatingAdd(lateness.delayNs, delayNs);
        ++straggler.lateCount;
        noteWorst(straggler, delayNs, first, late.target());
        return true;
    }

    /// By what the sub-tasks of one collective, on the ranks that were read, waited for.
    void blamePeers(std::span<const std::size_t> parts)
    {
        std::map<int, std::pair<TimeNs, const Collective*>> longest;
        for (const std::size_t index : parts) {
            const Collective& each = m_all[index];
            if (!each.peerWaits)
                continue;
            for (const auto& [number, waitNs] : each.peerWaits->byPeerNs) {
                const std::optional<int> peer = m_traffic.groups[each.groupIndex].rankOf(number);
                if (!peer || peer == each.rank)
                    continue;
                Straggler& straggler = stragglerOf(*peer);
                add(straggler, straggler.bySteps[each.step], each.rank, waitNs);
                if (waitNs > longest[*peer].first)
                    longest[*peer] = {waitNs, &each};
            }
        }
        for (const auto& [peer, wait] : longest) {
            if (wait.second == nullptr)
                continue;
            Straggler& straggler = stragglerOf(peer);
            Lateness& lateness = straggler.bySteps[wait.second->step];
            lateness.delayNs = saturatingAdd(lateness.delayNs, wait.first);
            straggler.lateCount += wait.second->waitedFor == peer ? 1 : 0;
            noteWorst(straggler, wait.first, *wait.second, {});
        }
    }

    std::vector<Straggler> ranked()
    {
        std::vector<Straggler> all;
        all.reserve(m_stragglers.size());
        for (auto& [rank, straggler] : m_stragglers)
            all.push_back(std::move(straggler));
        std::ranges::stable_sort(all, std::greater(), &Straggler::causedWaitNs);
        return all;
    }

private:
    [[nodiscard]] std::optional<int> stageOf(std::size_t index) const
    {
        return m_traffic.members.at(m_all[index].rank).stage;
    }

    /// The part of one rank's wait for a late one that the latter's own longer stay in other collectives does not
    /// explain. What the two have evened out in this group since does not count.
    [[nodiscard]] TimeNs ownPartNs(std::size_t late, std::size_t waiting) const
    {
        const TimeNs excessNs = *m_all[waiting].durationNs - *m_all[late].durationNs;
        const TimeNs explainedNs = m_spent[late].elsewhereNs - m_spent[waiting].elsewhereNs +
                                   std::min<TimeNs>(0, m_spent[late].inGroupNs - m_spent[waiting].inGroupNs);
        return excessNs - std::clamp<TimeNs>(explainedNs, 0, excessNs);
    }

    Straggler& stragglerOf(int rank)
    {
        const bool wasRead = m_traffic.members.contains(rank);
        return m_stragglers.try_emplace(rank, Straggler{rank, wasRead, wasRead}).first->second;
    }

    static void add(Straggler& straggler, Lateness& lateness, int waiter, TimeNs waitNs)
    {
        straggler.causedWaitNs = saturatingAdd(straggler.causedWaitNs, waitNs);
        lateness.causedWaitNs = saturatingAdd(lateness.causedWaitNs, waitNs);
        if (waitNs > 0)
            straggler.waiters.insert(waiter);
    }

    void noteWorst(Straggler& straggler, TimeNs delayNs, const Collective& waiting, std::optional<Target> own)
    {
        if (TimeNs& worstNs = m_worstDelaysNs.try_emplace(straggler.rank, -1).first->second; delayNs > worstNs) {
            worstNs = delayNs;
            straggler.worst = own;
            straggler.worstWait = waiting.target();
        }
    }

    const Traffic& m_traffic;
    const std::vector<Collective>& m_all;
    std::vector<Spent> m_spent;
    std::map<int, Straggler> m_stragglers;
    std::map<int, TimeNs> m_worstDelaysNs;
};

} // namespace

void settleWaits(Traffic& traffic, const std::vector<Match>& matches, const Skews& skews)
{
    for (Collective& each : traffic.collectives) {
        if (each.isTransfer() || (!each.waitNs && !each.peerWaits))
            continue;
        const TimeNs waitNs = std::max(each.waitNs.value_or(0), each.peerWaits ? lengthOf(each.peerWaits->united) : 0);
        each.fullWaitNs = std::min(waitNs, std::max<TimeNs>(0, each.durationNs.value_or(waitNs)));
        if (each.peerWaits) {
            const auto most = std::ranges::max_element(each.peerWaits->byPeerNs, {}, [](auto w) { return w.second; });
            each.waitedFor = traffic.groups[each.groupIndex].rankOf(most->first);
        }
    }
    for (const Match& match : matches) {
        if (mayEndTogether(traffic.collectives[match[0]]))
            settleMatch(traffic, match, skews);
    }
}

std::vector<Straggler> findStragglers(const Traffic& traffic, const std::vector<Match>& matches,
                                      const std::vector<bool>& isInScope)
{
    Blame blame(traffic);
    std::vector<bool> isMatched(traffic.collectives.size());
    for (const Match& match : matches) {
        for (const std::size_t index : match)
            isMatched[index] = true;
        // In a ring each rank waits for its neighbour, so where all were read, their durations tell more.
        if (isInScope[lastToArrive(traffic, match)] && mayEndTogether(traffic.collectives[match[0]]) &&
            !blame.blameLast(match))
            blame.blamePeers(match);
    }
    for (std::size_t index = 0; index < isMatched.size(); ++index) {
        const Collective& each = traffic.collectives[index];
        if (!isMatched[index] && isInScope[index] && mayEndTogether(each) &&
            !traffic.members.at(each.rank).isClaimedTwice)
            blame.blamePeers({&index, 1});
    }
    return blame.ranked();
}

} // namespace stepscope
