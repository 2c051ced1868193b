#include "core/analysis/communication/Transfers.h"

#include "core/analysis/communication/Stages.h"

namespace stepscope {
namespace {

std::vector<int> neighboursIn(const Group& pipeline, int rank)
{
    // An interleaved schedule also sends from the last stage to the first.
    const std::size_t count = pipeline.ranks.size();
    const auto own = static_cast<std::size_t>(std::ranges::find(pipeline.ranks, rank) - pipeline.ranks.begin());
    std::vector<int> neighbours{pipeline.ranks[(own + 1) % count]};
    if (count > 2)
        neighbours.push_back(pipeline.ranks[(own + count - 1) % count]);
    return neighbours;
}

bool areOpposite(CollectiveKind a, CollectiveKind b)
{
    return a != b || a == CollectiveKind::SendReceive;
}

class Pairing {
public:
    Pairing(Traffic& traffic, const Skews& skews) : m_traffic(traffic), m_all(traffic.collectives), m_skews(skews)
    {
        for (std::size_t index = 0; index < m_all.size(); ++index) {
            Collective& each = m_all[index];
            if (each.isTransfer() && each.durationNs >= 0 && !traffic.groups[each.groupIndex].isDisputed &&
                !traffic.members.at(each.rank).isClaimedTwice) {
                each.peer = recordedPeer(each);
                m_open.insert(index);
            }
        }
    }

    void pairInOrder()
    {
        using Channel = std::tuple<std::size_t, int, int, bool, std::optional<std::int64_t>>;
        std::map<Channel, std::array<std::vector<std::size_t>, 2>> channels;
        for (const std::size_t index : m_open) {
            const Collective& each = m_all[index];
            if (!each.peer || each.peer == each.rank || (!each.step && !m_traffic.members.at(each.rank).steps.empty()))
                continue;
            const bool isBoth = each.kind == CollectiveKind::SendReceive;
            const bool isFirst = isBoth ? each.rank < *each.peer : each.kind == CollectiveKind::Send;
            const Channel channel{each.groupIndex, isFirst ? each.rank : *each.peer, isFirst ? *each.peer : each.rank,
                                  isBoth, each.step};
            channels[channel][isFirst ? 0 : 1].push_back(index);
        }
        for (const auto& [channel, ends] : channels) {
            if (ends[0].size() != ends[1].size())
                continue;
            for (std::size_t i = 0; i < ends[0].size(); ++i)
                pair(ends[0][i], ends[1][i]);
        }
    }

    void pairByEnds()
    {
        std::map<int, std::vector<std::size_t>> byRank;
        for (const std::size_t index : m_open) {
            if (m_all[index].startNs)
                byRank[m_all[index].rank].push_back(index);
        }
        const auto endOf = [this](std::size_t index) {
            return saturatingAdd(m_all[index].range().endNs, m_skews.at(m_all[index].rank).shiftNs()) / 2;
        };
        for (auto& [rank, indexes] : byRank)
            std::ranges::stable_sort(indexes, {}, endOf);
        std::vector<std::tuple<TimeNs, std::size_t, std::size_t>> candidates;
        for (const std::size_t index : m_open) {
            for (const int partner : m_all[index].startNs ? partnersOf(m_all[index]) : std::vector<int>()) {
                const std::vector<std::size_t>& others = byRank[partner];
                const std::ptrdiff_t next = std::ranges::lower_bound(others, endOf(index), {}, endOf) - others.begin();
                for (auto at = std::max<std::ptrdiff_t>(0, next - 2); at < std::min(std::ssize(others), next + 2);
                     ++at) {
                    const std::size_t other = others[static_cast<std::size_t>(at)];
                    const TimeNs halfApartNs = std::abs(endOf(index) - endOf(other));
                    if (mayPair(m_all[index], m_all[other], halfApartNs))
                        candidates.emplace_back(halfApartNs, index, other);
                }
            }
        }
        std::ranges::sort(candidates);
        for (const auto& [halfApartNs, index, other] : candidates) {
            if (m_open.contains(index) && m_open.contains(other))
                pair(index, other);
        }
    }

    void settleUnpaired(Diagnostics& diagnostics)
    {
        using Like = std::tuple<int, std::size_t, std::optional<std::int64_t>>;
        const auto likeOf = [](const Collective& each) { return Like(each.rank, each.groupIndex, each.bytes); };
        std::map<Like, TimeNs> shortestNs;
        for (const Collective& each : m_all) {
            if (each.isTransfer() && each.durationNs >= 0) {
                TimeNs& knownNs = shortestNs.try_emplace(likeOf(each), *each.durationNs).first->second;
                knownNs = std::min(knownNs, *each.durationNs);
            }
        }
        for (const std::size_t index : m_open) {
            Collective& each = m_all[index];
            const std::vector<int> partners = partnersOf(each);
            if (partners.empty() && each.group.empty())
                continue;
            if (!partners.empty() && std::ranges::all_of(partners, [&](int rank) { return hasRecorded(rank, each); }) &&
                (each.peer || !m_traffic.groups[each.groupIndex].ranks.empty())) {
                diagnostics.warn(
                    "unpaired-transfer", {},
                    msg("The transfer %1 of rank %2 has no counterpart on the other rank. Its wait is unknown, and is left out of the bubble.",
                        each.name, each.rank));
                continue;
            }
            const TimeNs transferNs = each.knowsTransit ? *each.transitNs : shortestNs.at(likeOf(each));
            each.fullWaitNs = std::max<TimeNs>(0, *each.durationNs - transferNs);
            diagnostics.info(
                "partner-missing", {},
                msg("The other end of some sends and receives was not read. Their waits, and the bubble, are estimated from the rank's own fastest transfer."));
        }
    }

    std::vector<TransferPair> pairs;

private:
    [[nodiscard]] bool hasRecorded(int rank, const Collective& transfer) const
    {
        const auto member = m_traffic.members.find(rank);
        if (member == m_traffic.members.end() || member->second.isClaimedTwice)
            return false;
        return transfer.step ? member->second.steps.contains(*transfer.step) : member->second.steps.empty();
    }

    [[nodiscard]] std::optional<int> recordedPeer(const Collective& transfer) const
    {
        const Group& group = m_traffic.groups[transfer.groupIndex];
        if (const int peer = transfer.arguments.peer; peer >= 0) {
            const bool isMember = group.ranks.empty() || std::ranges::count(group.ranks, peer) > 0;
            return isMember ? peer : group.rankOf(peer);
        }
        if (group.ranks.size() == 2 && !group.isGuessed)
            return group.ranks[group.ranks[0] == transfer.rank ? 1 : 0];
        if (transfer.peerWaits && transfer.peerWaits->byPeerNs.size() == 1)
            return group.rankOf(transfer.peerWaits->byPeerNs.begin()->first);
        return {};
    }

    /// The ranks that its other end may be on.
    [[nodiscard]] std::vector<int> partnersOf(const Collective& transfer) const
    {
        if (transfer.peer)
            return {*transfer.peer};
        const Group& group = m_traffic.groups[transfer.groupIndex];
        const Group* pipeline = m_traffic.groupOf(transfer.rank, Parallelism::Pipeline);
        if (pipeline != nullptr && (group.parallelism == Parallelism::Pipeline || group.ranks.empty()))
            return neighboursIn(*pipeline, transfer.rank);
        // With nothing but a kernel's name, it may as well be an all-to-all.
        constexpr std::size_t kMostPartners = 64;
        if ((transfer.group.empty() && transfer.kind == CollectiveKind::SendReceive) ||
            std::max(group.ranks.size(), group.seen.size()) > kMostPartners)
            return {};
        std::vector<int> partners =
            group.ranks.empty() ? std::vector(group.seen.begin(), group.seen.end()) : group.ranks;
        std::erase(partners, transfer.rank);
        return partners;
    }

    [[nodiscard]] static bool mayPair(const Collective& a, const Collective& b, TimeNs halfApartNs)
    {
        constexpr TimeNs kClockErrorNs = 1'000'000;
        return a.rank != b.rank && a.group == b.group && areOpposite(a.kind, b.kind) &&
               b.peer.value_or(a.rank) == a.rank &&
               halfApartNs <= std::max(kClockErrorNs, std::min(*a.durationNs, *b.durationNs)) / 2;
    }

    void pair(std::size_t first, std::size_t second)
    {
        if (m_all[first].kind == CollectiveKind::Receive || m_all[second].kind == CollectiveKind::Send)
            std::swap(first, second);
        pairs.push_back({first, second});
        const TimeNs transferNs = std::min(*m_all[first].durationNs, *m_all[second].durationNs);
        for (const auto& [index, otherIndex] : {std::pair(first, second), std::pair(second, first)}) {
            Collective& own = m_all[index];
            const Collective& other = m_all[otherIndex];
            m_open.erase(index);
            own.peer = other.rank;
            own.fullWaitNs = *own.durationNs - transferNs;
            own.waitNs = own.waitNs.value_or(*own.fullWaitNs);
            if (own.fullWaitNs > 0)
                own.waitedFor = other.rank;
            if (!own.knowsTransit)
                own.transitNs = transferNs;
            own.knowsTransit = true;
            // Only the end that moves the data records a size.
            if (own.bytes.value_or(0) == 0 && other.bytes)
                own.bytes = other.bytes;
        }
    }

    const Traffic& m_traffic;
    std::vector<Collective>& m_all;
    const Skews& m_skews;
    std::set<std::size_t> m_open;
};

} // namespace

std::vector<TransferPair> pairTransfers(Traffic& traffic, const Skews& skews, Diagnostics& diagnostics)
{
    Pairing pairing(traffic, skews);
    pairing.pairInOrder();
    pairing.pairByEnds();
    pairing.settleUnpaired(diagnostics);
    settleStages(traffic);
    return std::move(pairing.pairs);
}

} // namespace stepscope
