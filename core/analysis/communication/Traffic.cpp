#include "core/analysis/communication/Traffic.h"

#include "core/analysis/shared/Caveats.h"

#include <fmt/format.h>

namespace stepscope {

std::optional<int> Group::rankOf(int number) const
{
    if (isDisputed || number < 0)
        return {};
    if (const auto known = rankOfNumber.find(number); known != rankOfNumber.end())
        return known->second;
    if (numbersAreRanks)
        return number;
    if (!id.empty() && number < std::ssize(ranks))
        return ranks[static_cast<std::size_t>(number)];
    return {};
}

bool Group::isWholeWith(std::size_t count) const
{
    const std::size_t knownCount =
        std::max({ranks.size(), seen.size(), static_cast<std::size_t>(size.value_or(leastSize))});
    return !isDisputed && !isGuessed && count >= knownCount;
}

Message Group::title() const
{
    const std::string label = name.empty() ? id : name;
    const std::string members = ranksText(ranks);
    if (label.empty())
        return members.empty() ? msg("no recorded group") : msg("ranks %1", members);
    return verbatim(members.empty() ? label : fmt::format("{} ({})", label, members));
}

void Traffic::add(const Rank& rank)
{
    Member& member = members[rank.number];
    member = {.baseTimeNs = rank.baseTimeNs,
              .stage = rank.placement.stage,
              .isIncomplete = isIncomplete(rank),
              .isClaimedTwice = isClaimedTwice(rank)};
    for (const Step& step : rank.steps)
        member.steps.insert(step.number);
    for (const GroupRecord& record : rank.placement.groups)
        member.groups.push_back(intern({record.id, record.name, record.parallelism, record.ranks}));
    if (const std::optional<int> size = rank.placement.worldSize; size > 0 && size <= kMostRanksInJob)
        worldSize = std::max(worldSize, size);
    for (Collective& collective : collectivesOf(rank)) {
        if (collective.step)
            member.steps.insert(*collective.step);
        collectives.push_back(std::move(collective));
    }
    for (const LinkRecord& link : rank.linkRecords)
        links.push_back({rank.number, link});
}

std::size_t Traffic::intern(Group group)
{
    const auto [entry, isNew] = m_groupIndexes.try_emplace({group.id, group.ranks, group.isGuessed}, groups.size());
    if (isNew)
        groups.push_back(std::move(group));
    return entry->second;
}

const Group* Traffic::groupOf(int rank, Parallelism parallelism) const
{
    for (const std::size_t index : members.at(rank).groups) {
        const Group& group = groups[index];
        if (group.parallelism == parallelism && group.ranks.size() > 1 && !group.isDisputed &&
            std::ranges::count(group.ranks, rank) > 0)
            return &group;
    }
    return nullptr;
}

std::string ranksText(std::vector<int> ranks)
{
    constexpr int kMostParts = 4;
    std::ranges::sort(ranks);
    std::string text;
    int parts = 0;
    for (std::size_t first = 0; first < ranks.size(); ++parts) {
        if (parts == kMostParts - 1 && ranks.size() - first > 2 &&
            ranks.back() - ranks[first] >= std::ssize(ranks) - static_cast<std::ptrdiff_t>(first))
            return fmt::format("{}, … {}", text, ranks.back());
        std::size_t last = first;
        while (last + 1 < ranks.size() && ranks[last + 1] - ranks[last] <= 1)
            ++last;
        text += fmt::format("{}{}", text.empty() ? "" : ", ", ranks[first]);
        if (ranks[last] != ranks[first])
            text += fmt::format("-{}", ranks[last]);
        first = last + 1;
    }
    return text;
}

} // namespace stepscope
