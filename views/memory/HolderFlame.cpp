#include "views/memory/HolderFlame.h"

#include "core/base/Units.h"
#include "views/widgets/QtText.h"

namespace stepscope::views {

HolderFlame::HolderFlame() : FlameChart(tr("Flame graph"))
{
    setEmptyText(tr("No memory is held here."));
}

void HolderFlame::setTree(std::vector<HolderNode> tree)
{
    m_tree = std::move(tree);
    showRoot();
}

FlameChart::Node HolderFlame::nodeAt(std::size_t node) const
{
    const HolderNode& own = m_tree[node];
    return {own.name, own.parent, own.children, own.bytes};
}

QString HolderFlame::labelOf(std::size_t node) const
{
    return node == 0 ? tr("All: %1").arg(qs(formatBytes(m_tree.front().bytes))) : qs(m_tree[node].name);
}

QString HolderFlame::detailsOf(std::size_t node) const
{
    const double percent = 100 * static_cast<double>(m_tree[node].bytes) / static_cast<double>(m_tree.front().bytes);
    return QStringLiteral("%1 (%2)").arg(qs(formatBytes(m_tree[node].bytes)), qs(formatPercent(percent)));
}

} // namespace stepscope::views
