#include "views/ops/FlameGraph.h"

#include "core/base/Units.h"
#include "views/widgets/QtText.h"

namespace stepscope::views {

void FlameGraph::setTree(TreePtr tree)
{
    m_tree = std::move(tree);
    showRoot();
}

FlameChart::Node FlameGraph::nodeAt(std::size_t node) const
{
    const TreeNode& own = (*m_tree)[node];
    return {own.name, own.parent, own.children, own.totalNs};
}

QString FlameGraph::labelOf(std::size_t node) const
{
    return node == 0 ? tr("All: %1").arg(durationText(m_tree->front().totalNs)) : shortName((*m_tree)[node].name);
}

QString FlameGraph::detailsOf(std::size_t node) const
{
    const TreeNode& own = (*m_tree)[node];
    return tr("Total: %1 (%2)\nSelf: %3\nCalls: %4")
        .arg(durationText(own.totalNs), qs(formatPercent(percentOf(*m_tree, node))), durationText(own.selfNs),
             countText(own.count));
}

} // namespace stepscope::views
