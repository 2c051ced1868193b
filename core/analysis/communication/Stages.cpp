#include "core/analysis/communication/Stages.h"

namespace stepscope {
namespace {

/// Other parallelisms send and receive too, such as ring attention, and one kernel serves sends and all-to-all.
bool mayBeOfPipeline(const Traffic& traffic, const Collective& collective)
{
    if (!collective.isTransfer())
        return false;
    const Parallelism parallelism = traffic.groups[collective.groupIndex].parallelism;
    if (parallelism != Parallelism::Unknown)
        return parallelism == Parallelism::Pipeline;
    return collective.kind != CollectiveKind::SendReceive || !collective.group.empty() ||
           traffic.members.at(collective.rank).stage;
}

struct Node {
    std::set<int> peers;
    std::optional<CollectiveKind> firstKind;
    bool knowsAllPeers = true;
    bool isInRow = false;
};

/// From one end of a row to the other. Empty where it forks.
std::vector<int> rowFrom(int end, const std::map<int, Node>& nodes)
{
    std::vector<int> row{end, *nodes.at(end).peers.begin()};
    for (const std::set<int>* peers = &nodes.at(row.back()).peers; peers->size() > 1;
         peers = &nodes.at(row.back()).peers) {
        if (peers->size() > 2)
            return {};
        row.push_back(*peers->begin() == row[row.size() - 2] ? *peers->rbegin() : *peers->begin());
    }
    return row;
}

void numberRow(std::vector<int> row, const std::map<int, Node>& nodes, Traffic& traffic)
{
    const auto isKnown = [&](int rank) {
        return traffic.members.contains(rank) && !traffic.members.at(rank).stage && nodes.at(rank).knowsAllPeers;
    };
    if (!std::ranges::all_of(row, isKnown))
        return;
    // The first stage sends before it receives.
    if (nodes.at(row.front()).firstKind == CollectiveKind::Receive)
        std::ranges::reverse(row);
    for (std::size_t stage = 0; stage < row.size(); ++stage)
        traffic.members.at(row[stage]).stage = static_cast<int>(stage);
}

} // namespace

void settleStages(Traffic& traffic)
{
    std::map<int, Node> nodes;
    for (const Collective& each : traffic.collectives) {
        if (!mayBeOfPipeline(traffic, each))
            continue;
        Node& node = nodes[each.rank];
        node.firstKind = node.firstKind.value_or(each.kind);
        node.knowsAllPeers &= each.peer.has_value();
        if (each.peer && each.peer != each.rank) {
            node.peers.insert(*each.peer);
            nodes[*each.peer].peers.insert(each.rank);
        }
    }
    for (auto& [rank, node] : nodes) {
        if (node.peers.size() != 1 || node.isInRow)
            continue;
        const std::vector<int> row = rowFrom(rank, nodes);
        for (const int member : row)
            nodes.at(member).isInRow = true;
        if (!row.empty())
            numberRow(row, nodes, traffic);
    }
    for (Collective& each : traffic.collectives) {
        if (mayBeOfPipeline(traffic, each)) {
            const Node& node = nodes.at(each.rank);
            each.isOfPipeline = node.isInRow || node.peers.empty() || traffic.members.at(each.rank).stage;
        }
    }
    // An engine names its only stage too.
    if (nodes.empty() && std::ranges::none_of(traffic.members, [&](const auto& member) {
            return member.second.stage > 0 || traffic.groupOf(member.first, Parallelism::Pipeline) != nullptr;
        })) {
        for (auto& [rank, member] : traffic.members)
            member.stage.reset();
    }
}

} // namespace stepscope
