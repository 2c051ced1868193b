#include "core/analysis/communication/Groups.h"

#include <bit>
#include <numeric>

namespace stepscope {
namespace {

bool hasMember(const Group& group, int rank)
{
    return std::ranges::find(group.ranks, rank) != group.ranks.end();
}

bool isConsecutive(const Group& group)
{
    return std::ranges::adjacent_find(group.ranks, [](int a, int b) { return b - a != 1; }) == group.ranks.end();
}

std::vector<int> firstRanks(int count)
{
    std::vector<int> ranks(static_cast<std::size_t>(count));
    std::iota(ranks.begin(), ranks.end(), 0);
    return ranks;
}

/// Finds the group that an id means on a rank. Groups with no rank in common may share an id.
class GroupFinder {
public:
    explicit GroupFinder(Traffic& traffic) : m_traffic(traffic)
    {
        for (std::size_t index = 0; index < traffic.groups.size(); ++index) {
            for (const int rank : traffic.groups[index].ranks) {
                const auto [entry, isNew] = m_listed.try_emplace({traffic.groups[index].id, rank}, index);
                if (!isNew)
                    traffic.groups[index].isDisputed = traffic.groups[entry->second].isDisputed = true;
            }
        }
    }

    std::size_t find(int rank, const std::string& id, bool isTransfer)
    {
        const auto [entry, isNew] = m_found.try_emplace({rank, id, isTransfer && id.empty()});
        if (isNew) {
            entry->second = id.empty() ? guess(rank, isTransfer) : named(rank, id);
            m_traffic.groups[entry->second].seen.insert(rank);
        }
        return entry->second;
    }

private:
    std::size_t named(int rank, const std::string& id)
    {
        if (const auto listed = m_listed.find({id, rank}); listed != m_listed.end())
            return listed->second;
        for (const std::size_t index : m_traffic.members.at(rank).groups) {
            if (Group& group = m_traffic.groups[index]; group.id == id) {
                group.isDisputed |= !group.ranks.empty(); // It uses a group that it says it is not in.
                return index;
            }
        }
        return m_traffic.intern({id});
    }

    /// For collectives that record no group, such as those of a replayed graph.
    std::size_t guess(int rank, bool isTransfer)
    {
        const Group* pipeline = m_traffic.groupOf(rank, Parallelism::Pipeline);
        if (isTransfer && pipeline != nullptr)
            return m_traffic.intern({{}, pipeline->name, pipeline->parallelism, pipeline->ranks});
        std::vector<const Group*> candidates;
        bool listsAny = false;
        for (const std::size_t index : m_traffic.members.at(rank).groups) {
            const Group& group = m_traffic.groups[index];
            listsAny |= !group.ranks.empty();
            if (group.ranks.size() > 1 && group.parallelism != Parallelism::Pipeline && hasMember(group, rank))
                candidates.push_back(&group);
        }
        if (!listsAny)
            return m_traffic.intern({.size = m_traffic.worldSize});
        if (candidates.empty())
            return m_traffic.intern({.ranks = {rank}, .isGuessed = true});
        // The innermost group is the likeliest, and its ranks also take part in the collectives of those around it.
        const Group& likeliest = *std::ranges::min(candidates, {}, [](const Group* group) {
            return std::tuple(!isConsecutive(*group), group->ranks.size(), group->parallelism == Parallelism::Unknown);
        });
        const auto isAlike = [&](const Group* group) { return group->ranks == likeliest.ranks; };
        if (!std::ranges::all_of(candidates, isAlike))
            return m_traffic.intern({.ranks = likeliest.ranks, .isGuessed = true});
        const std::string name = candidates.size() == 1 ? likeliest.name : "";
        return m_traffic.intern({{}, name, likeliest.parallelism, likeliest.ranks});
    }

    Traffic& m_traffic;
    std::map<std::pair<std::string, int>, std::size_t> m_listed;
    std::map<std::tuple<int, std::string, bool>, std::size_t> m_found;
};

/// The numbers within one group that its sub-tasks and links use.
struct Numbers {
    std::map<int, std::set<int>> usedByRank;
    std::map<int, int> ownByRank;
    std::set<int> strangers; ///< Ranks that recorded a link of which neither end has their rank's number.
};

std::map<std::size_t, Numbers> numbersByGroup(const Traffic& traffic)
{
    std::map<std::size_t, Numbers> byGroup;
    for (const Collective& collective : traffic.collectives) {
        if (!collective.peerWaits)
            continue;
        Numbers& numbers = byGroup[collective.groupIndex];
        for (const auto& [peer, waitNs] : collective.peerWaits->byPeerNs)
            numbers.usedByRank[collective.rank].insert(peer);
        if (const std::optional<int> own = collective.peerWaits->ownNumber) {
            numbers.usedByRank[collective.rank].insert(*own);
            numbers.ownByRank.try_emplace(collective.rank, *own);
        }
    }
    for (const auto& [rank, link, groupIndex] : traffic.links) {
        if (link.isGlobal)
            continue;
        Numbers& numbers = byGroup[groupIndex];
        numbers.usedByRank[rank].insert({link.source, link.target});
        if (link.source == link.target)
            numbers.ownByRank.try_emplace(rank, link.source);
        else if (link.source != rank && link.target != rank)
            numbers.strangers.insert(rank);
    }
    return byGroup;
}

/// Only in a full mesh does each rank use every number. One rank alone may be in a mesh within a larger group.
void readSize(const Numbers& numbers, Group& group)
{
    for (const auto& [rank, used] : numbers.usedByRank)
        group.leastSize = std::max(group.leastSize, std::min(*used.rbegin(), kMostRanksInJob) + 1);
    const auto usesAll = [&](const auto& rank) { return std::ssize(rank.second) == group.leastSize; };
    if (!group.size && std::ranges::all_of(numbers.usedByRank, usesAll) && group.leastSize >= std::ssize(group.seen) &&
        (numbers.usedByRank.size() > 1 || std::has_single_bit(static_cast<unsigned>(group.leastSize))))
        group.size = group.leastSize;
}

void readNumbers(Traffic& traffic)
{
    const std::map<std::size_t, Numbers> byGroup = numbersByGroup(traffic);
    const auto isBusy = [](const Group& group) { return !group.seen.empty(); };
    const bool isOnlyGroup = std::ranges::count_if(traffic.groups, isBusy) == 1;
    for (const auto& [index, numbers] : byGroup) {
        Group& group = traffic.groups[index];
        if (!group.ranks.empty())
            continue;
        group.numbersAreRanks =
            isOnlyGroup && numbers.strangers.empty() &&
            std::ranges::all_of(numbers.ownByRank, [](auto own) { return own.first == own.second; });
        readSize(numbers, group);
        if (group.numbersAreRanks && group.size)
            group.ranks = firstRanks(*group.size);
        if (group.id.empty())
            continue;
        for (const auto& [rank, number] : numbers.ownByRank)
            group.isDisputed |= !group.rankOfNumber.try_emplace(number, rank).second;
    }
}

void settleMembers(Group& group, std::optional<int> worldSize)
{
    if (!group.ranks.empty() && !group.isGuessed)
        group.size = static_cast<int>(group.ranks.size());
    if (!group.ranks.empty() || !group.size || group.isDisputed)
        return;
    if (*group.size < std::ssize(group.seen))
        group.isDisputed = true;
    else if (group.size == worldSize)
        group.ranks = firstRanks(*group.size);
    else if (*group.size == std::ssize(group.seen))
        group.ranks.assign(group.seen.begin(), group.seen.end());
}

void assignGroups(Traffic& traffic)
{
    GroupFinder finder(traffic);
    for (Collective& collective : traffic.collectives) {
        collective.groupIndex = finder.find(collective.rank, collective.group, collective.isTransfer());
        Group& group = traffic.groups[collective.groupIndex];
        const int size = collective.arguments.groupSize;
        // PyTorch gives a send between two ranks a communicator of its own.
        if (size <= 0 || size > kMostRanksInJob || collective.group.empty() || collective.isTransfer())
            continue;
        group.isDisputed |= group.ranks.empty() ? group.size.value_or(size) != size : std::ssize(group.ranks) != size;
        group.size = size;
    }
    for (LinkRow& row : traffic.links)
        row.groupIndex = finder.find(row.rank, row.link.group, false);
}

void makeLinksGlobal(Traffic& traffic, Diagnostics& diagnostics)
{
    bool hasLocal = false;
    for (LinkRow& row : traffic.links) {
        const auto source = traffic.groups[row.groupIndex].rankOf(row.link.source);
        const auto target = traffic.groups[row.groupIndex].rankOf(row.link.target);
        if (!row.link.isGlobal && source && target) {
            row.link.source = *source;
            row.link.target = *target;
            row.link.isGlobal = true;
        }
        hasLocal |= !row.link.isGlobal;
    }
    if (hasLocal)
        diagnostics.info(
            "local-numbers", {},
            msg("The members of some groups are not recorded. The ends of their links are numbers within the group, not ranks, and are marked as local."));
}

void reportGroups(const Traffic& traffic, Diagnostics& diagnostics)
{
    for (const Group& group : traffic.groups) {
        if (group.seen.empty())
            continue;
        if (group.isDisputed) {
            diagnostics.warn(
                "group-differs", {},
                msg("The ranks disagree about the members of the group %1. They may be of different jobs, so its collectives are not matched and no rank is blamed for them.",
                    group.name.empty() ? group.id : group.name));
        } else if (group.id.empty() && group.isGuessed && group.seen.size() > 1) {
            diagnostics.info(
                "group-guessed", {},
                msg("Some collectives record no group. They are matched only within each rank's smallest group, and their group's size is unknown."));
        }
    }
}

} // namespace

void settleGroups(Traffic& traffic, Diagnostics& diagnostics)
{
    assignGroups(traffic);
    readNumbers(traffic);
    for (Group& group : traffic.groups)
        settleMembers(group, traffic.worldSize);
    for (Collective& collective : traffic.collectives) {
        const Group& group = traffic.groups[collective.groupIndex];
        collective.groupSize = group.isDisputed ? std::nullopt : group.size;
        settleSize(collective);
    }
    for (auto& [rank, member] : traffic.members) {
        if (const Group* pipeline = traffic.groupOf(rank, Parallelism::Pipeline))
            member.stage = static_cast<int>(std::ranges::find(pipeline->ranks, rank) - pipeline->ranks.begin());
    }
    makeLinksGlobal(traffic, diagnostics);
    reportGroups(traffic, diagnostics);
}

std::vector<int> missingRanks(const Traffic& traffic)
{
    std::vector<int> named = firstRanks(traffic.worldSize.value_or(0));
    for (const Group& group : traffic.groups) {
        // The numbers in a group have no holes.
        const std::vector<int> ranks = group.numbersAreRanks ? firstRanks(group.leastSize) : group.ranks;
        if (!group.isDisputed)
            named.insert(named.end(), ranks.begin(), ranks.end());
    }
    for (const LinkRow& row : traffic.links) {
        if (row.link.isGlobal)
            named.insert(named.end(), {row.link.source, row.link.target});
    }
    for (const Collective& collective : traffic.collectives) {
        for (const std::optional<int> other : {collective.peer, collective.waitedFor}) {
            if (other)
                named.push_back(*other);
        }
    }
    std::erase_if(named, [&](int rank) { return traffic.members.contains(rank); });
    std::ranges::sort(named);
    named.erase(std::ranges::unique(named).begin(), named.end());
    return named;
}

} // namespace stepscope
