#include "views/ops/OperatorTreeModel.h"

#include "core/base/Units.h"
#include "views/widgets/QtText.h"

#include <numeric>

namespace stepscope::views {
namespace {

enum TreeColumn { TreeName, TreeTotal, TreeShare, TreeSelf, TreeCalls, TreeColumnCount };

/// The view lays out every child of an open node on the GUI thread. The smallest are left to the flat table.
constexpr std::size_t kMostChildren = 5000;

} // namespace

double percentOf(const std::vector<TreeNode>& tree, std::size_t node)
{
    return 100 * static_cast<double>(tree[node].totalNs) /
           static_cast<double>(std::max<TimeNs>(1, tree.front().totalNs));
}

Table flatTreeTable(const TreePtr& tree)
{
    std::vector<std::size_t> nodes(tree->size() - 1);
    std::iota(nodes.begin(), nodes.end(), 1);
    std::ranges::stable_sort(nodes, std::greater(), [&](std::size_t node) { return (*tree)[node].totalNs; });
    const auto pathAbove = [tree](std::size_t node) {
        std::string path;
        for (node = (*tree)[node].parent; node != 0; node = (*tree)[node].parent)
            path.insert(0, (*tree)[node].name + (path.empty() ? "" : " / "));
        return path;
    };
    const auto member = [&tree](auto field) {
        return [tree, field](std::size_t node) { return (*tree)[node].*field; };
    };
    return TableOf(std::move(nodes))
        .add("name", msg("Name"), CellKind::Text, member(&TreeNode::name))
        .add("total_ns", msg("Total"), CellKind::Duration, member(&TreeNode::totalNs))
        .add("percent", msg("Share"), CellKind::Percent, [tree](std::size_t node) { return percentOf(*tree, node); })
        .add("self_ns", msg("Self"), CellKind::Duration, member(&TreeNode::selfNs))
        .add("count", msg("Calls"), CellKind::Count, member(&TreeNode::count))
        .add("path", msg("Within"), CellKind::Text, pathAbove)
        .leadsTo(member(&TreeNode::longest))
        .build();
}

void OperatorTreeModel::setTree(TreePtr tree)
{
    beginResetModel();
    m_tree = std::move(tree);
    endResetModel();
}

QModelIndex OperatorTreeModel::indexOfNode(std::size_t node) const
{
    if (node == 0)
        return {};
    const std::vector<std::size_t>& siblings = (*m_tree)[(*m_tree)[node].parent].children;
    const auto row = static_cast<std::size_t>(std::ranges::find(siblings, node) - siblings.begin());
    return row < kMostChildren ? createIndex(static_cast<int>(row), 0, node) : QModelIndex();
}

QModelIndex OperatorTreeModel::index(int row, int column, const QModelIndex& parent) const
{
    return hasIndex(row, column, parent) ? createIndex(row, column, (*m_tree)[parent.internalId()].children[row])
                                         : QModelIndex();
}

QModelIndex OperatorTreeModel::parent(const QModelIndex& child) const
{
    return child.isValid() ? indexOfNode((*m_tree)[child.internalId()].parent) : QModelIndex();
}

int OperatorTreeModel::rowCount(const QModelIndex& parent) const
{
    if (!m_tree || parent.column() > 0)
        return 0;
    return static_cast<int>(std::min(kMostChildren, (*m_tree)[parent.internalId()].children.size()));
}

int OperatorTreeModel::columnCount(const QModelIndex& /*parent*/) const
{
    return TreeColumnCount;
}

QVariant OperatorTreeModel::data(const QModelIndex& index, int role) const
{
    if (role == Qt::TextAlignmentRole && index.isValid())
        return headerData(index.column(), Qt::Horizontal, role);
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::ToolTipRole))
        return {};
    const TreeNode& node = (*m_tree)[index.internalId()];
    const bool isTip = role == Qt::ToolTipRole;
    const auto timeText = [isTip](TimeNs timeNs) {
        return isTip ? qs(formatExactDuration(timeNs)) : durationText(timeNs);
    };
    switch (index.column()) {
    case TreeName:
        return isTip ? plainTip(qs(node.name)) : shortName(node.name);
    case TreeTotal:
        return timeText(node.totalNs);
    case TreeShare:
        return qs(formatPercent(percentOf(*m_tree, index.internalId())));
    case TreeSelf:
        return timeText(node.selfNs);
    default:
        return countText(node.count);
    }
}

QVariant OperatorTreeModel::headerData(int section, Qt::Orientation /*orientation*/, int role) const
{
    if (role == Qt::TextAlignmentRole)
        return (Qt::AlignVCenter | (section == TreeName ? Qt::AlignLeft : Qt::AlignRight)).toInt();
    if (role != Qt::DisplayRole)
        return {};
    return QStringList{tr("Name"), tr("Total"), tr("Share"), tr("Self"), tr("Calls")}.value(section);
}

} // namespace stepscope::views
