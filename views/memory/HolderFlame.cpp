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
    m_hiddenBytes = 0;
    // Where recording began late, that one node would squeeze all the stacks into a few pixels.
    if (!m_tree.empty() && m_tree.front().children.size() > 1) {
        HolderNode& root = m_tree.front();
        const HolderNode& largest = m_tree[root.children.front()];
        if (largest.name == kHeldFromBefore && largest.bytes > root.bytes / 2) {
            m_hiddenBytes = largest.bytes;
            root.bytes -= largest.bytes;
            root.children.erase(root.children.begin());
        }
    }
    showRoot();
}

FlameChart::Node HolderFlame::nodeAt(std::size_t node) const
{
    const HolderNode& own = m_tree[node];
    return {own.name, own.parent, own.children, own.bytes};
}

QString HolderFlame::labelOf(std::size_t node) const
{
    if (node != 0)
        return nameText(m_tree[node].name);
    const QString size = qs(formatBytes(m_tree.front().bytes));
    return m_hiddenBytes == 0
               ? tr("All: %1").arg(size)
               : tr("%1, without the %2 from before the recording").arg(size, qs(formatBytes(m_hiddenBytes)));
}

QString HolderFlame::detailsOf(std::size_t node) const
{
    const double percent = 100 * static_cast<double>(m_tree[node].bytes) /
                           (static_cast<double>(m_tree.front().bytes) + static_cast<double>(m_hiddenBytes));
    return QStringLiteral("%1 (%2)").arg(qs(formatBytes(m_tree[node].bytes)), qs(formatPercent(percent)));
}

} // namespace stepscope::views
