#include "core/analysis/operators/OperatorTree.h"

#include "core/base/Hash.h"
#include "core/base/Text.h"

namespace stepscope {
namespace {

class TreeGrower {
public:
    std::size_t child(std::size_t parent, std::string_view name)
    {
        constexpr int kDeepest = 512;
        if (name.empty() || m_depths[parent] == kDeepest)
            return parent;
        const auto [place, isNew] = m_children.try_emplace({parent, std::string(name)}, nodes.size());
        if (isNew) {
            nodes[parent].children.push_back(nodes.size());
            nodes.push_back({.name = std::string(name), .parent = parent});
            m_depths.push_back(m_depths[parent] + 1);
        }
        return place->second;
    }

    std::vector<TreeNode> nodes{1};

private:
    std::map<std::pair<std::size_t, std::string>, std::size_t> m_children;
    std::vector<int> m_depths{0};
};

void keepLonger(std::optional<Target>& longest, const std::optional<Target>& other)
{
    if (other && (!longest || other->range.durationNs() > longest->range.durationNs()))
        longest = other;
}

} // namespace

std::vector<TreeNode> operatorTree(const RankSet& ranks, const Scope& scope, TreeBy by, const OperatorFilter& filter,
                                   const Job& job)
{
    TreeGrower tree;
    ranks.forEach(job, [&](const RankPtr& rank) {
        CallWalker walker(*rank);
        HostStacks stacks(*rank, HostStacks::Frames::All);
        std::vector<std::size_t> nodesOfPaths{0};
        const auto branchOf = [&](std::uint64_t key) {
            std::size_t node = 0;
            if (by == TreeBy::Scope) {
                const std::string text = walker.scopeText(key);
                for (const std::string_view level : split(text, '/'))
                    node = tree.child(node, level);
                return node;
            }
            while (nodesOfPaths.size() <= key) {
                const HostStacks::Path path = stacks.paths()[nodesOfPaths.size()];
                nodesOfPaths.push_back(tree.child(nodesOfPaths[path.parent], rank->text(path.name)));
            }
            return nodesOfPaths[key];
        };
        tsl::robin_map<std::pair<LabelId, std::uint64_t>, std::size_t, PairHash> leaves;
        walker.forEach(scope, filter, job, [&](const Track& track, const Slice& slice, TimeNs selfNs) {
            const std::uint64_t key =
                by == TreeBy::Scope ? walker.scopeKey(track, slice) : stacks.pathOf(callerOf(*rank, track, slice));
            std::size_t& leaf = leaves[{slice.label, key}];
            if (leaf == 0) {
                // A host operator is also a frame of the calls inside it, where it goes by its name.
                const bool isFrame = by == TreeBy::HostStack && filter.side == Side::Host;
                leaf =
                    tree.child(branchOf(key), rank->text(isFrame ? rank->label(slice).name : rank->label(slice).type));
            }
            TreeNode& node = tree.nodes[leaf];
            ++node.count;
            node.selfNs = saturatingAdd(node.selfNs, selfNs);
            keepLonger(node.longest, Target{rank->number, slice.range(), track.idOf(slice)});
        });
    });

    std::vector<TreeNode>& nodes = tree.nodes;
    for (std::size_t index = nodes.size(); index-- > 0;) {
        TreeNode& node = nodes[index];
        node.totalNs = saturatingAdd(node.totalNs, node.selfNs);
        std::ranges::stable_sort(node.children, std::greater(),
                                 [&](std::size_t child) { return nodes[child].totalNs; });
        if (index != 0) {
            TreeNode& parent = nodes[node.parent];
            parent.totalNs = saturatingAdd(parent.totalNs, node.totalNs);
            parent.count += node.count;
            keepLonger(parent.longest, node.longest);
        }
    }
    return std::move(nodes);
}

} // namespace stepscope
