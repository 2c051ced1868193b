#include "views/ops/FlameGraph.h"

#include "core/base/Units.h"
#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace stepscope::views {

void FlameGraph::setTree(TreePtr tree)
{
    m_tree = std::move(tree);
    m_boxes.clear();
    m_lastClicked.reset();
    focusOn(0);
}

void FlameGraph::focusOn(std::size_t node)
{
    m_focus = node;
    redraw();
}

QRectF FlameGraph::arrange(QRectF room)
{
    // The root and the nearest ancestors stay, as the way back.
    constexpr std::size_t kAncestorsShown = 2;
    std::vector<std::size_t> above;
    for (std::size_t node = m_focus; node != 0;) {
        node = (*m_tree)[node].parent;
        if (above.size() < kAncestorsShown || node == 0)
            above.insert(above.begin(), node);
    }
    m_boxes.clear();
    QRectF rect(room.topLeft(), QSizeF(room.width(), lineHeight() + 4));
    for (const std::size_t node : above) {
        m_boxes.push_back({node, rect});
        rect.translate(0, rect.height());
    }
    addBoxes(m_focus, rect, room.bottom());
    return room;
}

void FlameGraph::addBoxes(std::size_t node, const QRectF& rect, double bottom)
{
    if (rect.top() >= bottom)
        return;
    m_boxes.push_back({node, rect});
    const double pixelsPerNs = rect.width() / static_cast<double>(std::max<TimeNs>(1, (*m_tree)[node].totalNs));
    double left = rect.left();
    for (const std::size_t child : (*m_tree)[node].children) {
        const double width = static_cast<double>((*m_tree)[child].totalNs) * pixelsPerNs;
        if (width < 1.5)
            break;
        addBoxes(child, {left, rect.bottom(), width, rect.height()}, bottom);
        left += width;
    }
}

QString FlameGraph::nameOf(std::size_t node) const
{
    return node == 0 ? tr("All: %1").arg(durationText(m_tree->front().totalNs)) : shortName((*m_tree)[node].name);
}

void FlameGraph::paintUnder(QPainter& painter) const
{
    painter.setPen(QColor(0x14, 0x18, 0x22));
    bool isAbove = true;
    for (const Box& box : m_boxes) {
        isAbove = isAbove && box.node != m_focus;
        const QRect rect = QRect(box.rect.topLeft().toPoint(), box.rect.bottomRight().toPoint()).adjusted(0, 0, -2, -2);
        painter.fillRect(rect, isAbove || box.node == 0 ? colors::ofRole(Role::Other)
                                                        : colors::ofName((*m_tree)[box.node].name));
        if (rect.width() > 30) {
            painter.drawText(rect.adjusted(4, 0, -2, 0), Qt::AlignVCenter,
                             fontMetrics().elidedText(nameOf(box.node), Qt::ElideRight, rect.width() - 6));
        }
    }
}

const FlameGraph::Box* FlameGraph::boxAt(QPointF position) const
{
    const auto found = std::ranges::find_if(m_boxes, [&](const Box& box) { return box.rect.contains(position); });
    return found == m_boxes.end() ? nullptr : &*found;
}

QRectF FlameGraph::rectOf(std::size_t node) const
{
    const auto found = std::ranges::find(m_boxes, node, &Box::node);
    return found == m_boxes.end() ? QRectF() : found->rect;
}

QString FlameGraph::hoverText(QPointF position) const
{
    const Box* box = boxAt(position);
    if (box == nullptr)
        return {};
    const TreeNode& node = (*m_tree)[box->node];
    return nameOf(box->node) + u'\n' +
           tr("Total: %1 (%2)\nSelf: %3\nCalls: %4")
               .arg(durationText(node.totalNs), qs(formatPercent(percentOf(*m_tree, box->node))),
                    durationText(node.selfNs), countText(node.count));
}

bool FlameGraph::handle(QEvent& event)
{
    // The first click has moved the boxes, so the second counts for the same node.
    if (event.type() == QEvent::MouseButtonDblClick && m_lastClicked) {
        emit doubleClicked(*m_lastClicked);
    } else if (event.type() == QEvent::MouseButtonPress) {
        const Box* box = boxAt(static_cast<QMouseEvent&>(event).position());
        m_lastClicked = box != nullptr ? std::optional(box->node) : std::nullopt;
        if (m_lastClicked) {
            focusOn(*m_lastClicked);
            emit clicked(m_focus);
        }
    } else {
        return false;
    }
    return true;
}

} // namespace stepscope::views
