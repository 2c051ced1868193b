#include "core/analysis/communication/Matching.h"

#include "core/analysis/communication/Groups.h"

namespace stepscope {
namespace {

using IndexesByRank = std::map<int, std::vector<std::size_t>>;

class Matcher {
public:
    explicit Matcher(const Traffic& traffic) : m_traffic(traffic), m_all(traffic.collectives) {}

    /// False where the ranks disagree.
    bool matchGroup(const IndexesByRank& ranks)
    {
        if (ranks.size() < 2)
            return true;
        const auto areNumbered = [&](const auto& ofRank) {
            return std::ranges::all_of(ofRank.second, [&](std::size_t i) { return m_all[i].arguments.sequence >= 0; });
        };
        if (std::ranges::all_of(ranks, areNumbered))
            return matchEach(dividedBy(ranks, [](const Collective& each) { return each.arguments.sequence; }));

        // A collective at the edge of two steps may fall into either, which only the order of the whole sets right.
        const auto hasSameSteps = [&](const auto& ofRank) {
            return m_traffic.members.at(ofRank.first).steps == m_traffic.members.at(ranks.begin()->first).steps;
        };
        if (std::ranges::all_of(ranks, hasSameSteps) && matchInOrder(ranks))
            return true;
        auto steps = dividedBy(ranks, std::mem_fn(&Collective::step));
        const std::size_t before = matches.size();
        steps.erase(std::nullopt);
        return matchEach(steps) && matches.size() > before;
    }

    std::vector<Match> matches;

private:
    using Parts = std::map<std::optional<std::int64_t>, IndexesByRank>;

    [[nodiscard]] Parts dividedBy(const IndexesByRank& ranks,
                                  const std::function<std::optional<std::int64_t>(const Collective&)>& keyOf) const
    {
        Parts parts;
        for (const auto& [rank, indexes] : ranks) {
            for (const std::size_t index : indexes)
                parts[keyOf(m_all[index])][rank].push_back(index);
        }
        return parts;
    }

    bool matchEach(const Parts& parts)
    {
        bool agree = true;
        for (const auto& [key, part] : parts)
            agree &= matchInOrder(part);
        return agree;
    }

    /// False, and adds nothing, unless all ranks have the same kinds in the same order.
    bool matchInOrder(const IndexesByRank& ranks)
    {
        const auto areAlike = [&](std::size_t a, std::size_t b) {
            return m_all[a].kind == m_all[b].kind &&
                   (m_all[a].kind != CollectiveKind::Other || m_all[a].type == m_all[b].type);
        };
        const std::vector<std::size_t>& first = ranks.begin()->second;
        for (const auto& [rank, indexes] : ranks) {
            if (!std::ranges::equal(indexes, first, areAlike))
                return false;
        }
        for (std::size_t i = 0; i < first.size() && ranks.size() > 1; ++i) {
            Match& match = matches.emplace_back();
            for (const auto& [rank, indexes] : ranks)
                match.push_back(indexes[i]);
        }
        return true;
    }

    const Traffic& m_traffic;
    const std::vector<Collective>& m_all;
};

} // namespace

std::vector<Match> matchCollectives(Traffic& traffic, Diagnostics& diagnostics)
{
    settleGroups(traffic, diagnostics);
    // Without a recorded group, collectives of different names or kinds may be of different groups.
    std::map<std::tuple<std::size_t, std::string_view, CollectiveKind>, IndexesByRank> series;
    for (std::size_t index = 0; index < traffic.collectives.size(); ++index) {
        const Collective& each = traffic.collectives[index];
        if (each.durationNs >= 0 && !each.isTransfer() && !traffic.groups[each.groupIndex].isDisputed &&
            !traffic.members.at(each.rank).isClaimedTwice) {
            const std::string_view name = each.group.empty() ? each.name : std::string_view();
            series[{each.groupIndex, name, each.group.empty() ? each.kind : CollectiveKind::Other}][each.rank]
                .push_back(index);
        }
    }
    Matcher matcher(traffic);
    for (const auto& [key, ranks] : series) {
        const auto& [groupIndex, name, kind] = key;
        if (!matcher.matchGroup(ranks)) {
            diagnostics.warn(
                "collectives-differ", {},
                msg("The ranks' collectives of %1 differ in number or kind. Only steps in which they agree are matched, so waits and clock skew may be incomplete.",
                    name.empty() ? traffic.groups[groupIndex].title() : verbatim(name)));
        }
    }
    return std::move(matcher.matches);
}

std::size_t lastToArrive(const Traffic& traffic, const Match& match)
{
    return std::ranges::min(match, {}, [&](std::size_t index) { return *traffic.collectives[index].durationNs; });
}

bool mayEndTogether(const Collective& collective)
{
    return !collective.isTransfer() && collective.kind != CollectiveKind::Broadcast &&
           collective.kind != CollectiveKind::Reduce;
}

SliceId matchingCollective(const Rank& rank, SliceId slice, const Rank& other)
{
    Traffic traffic;
    traffic.add(rank.number < other.number ? rank : other);
    traffic.add(rank.number < other.number ? other : rank);
    Diagnostics ignored;
    const std::vector<Collective>& all = traffic.collectives;
    for (const Match& match : matchCollectives(traffic, ignored)) {
        const std::size_t own = all[match[0]].rank == rank.number ? 0 : 1;
        if (all[match[own]].slice == slice)
            return all[match[1 - own]].slice;
    }
    return SliceId::None;
}

} // namespace stepscope
