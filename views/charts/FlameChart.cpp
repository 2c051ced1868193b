#include "views/charts/FlameChart.h"

#include "views/widgets/Theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace stepscope::views {

void FlameChart::showRoot()
{
    m_boxes.clear();
    m_lastClicked.reset();
    focusOn(0);
}

void FlameChart::focusOn(std::size_t node)
{
    m_focus = node;
    redraw();
}

QRectF FlameChart::arrange(QRectF room)
{
    // The root and the nearest ancestors stay, as the way back.
    constexpr std::size_t kAncestorsShown = 2;
    std::vector<std::size_t> above;
    for (std::size_t node = m_focus; node != 0;) {
        node = nodeAt(node).parent;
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

void FlameChart::addBoxes(std::size_t node, const QRectF& rect, double bottom)
{
    if (rect.top() >= bottom)
        return;
    m_boxes.push_back({node, rect});
    const double pixelsPerUnit = rect.width() / static_cast<double>(std::max<std::int64_t>(1, nodeAt(node).total));
    double left = rect.left();
    for (const std::size_t child : nodeAt(node).children) {
        const double width = static_cast<double>(nodeAt(child).total) * pixelsPerUnit;
        if (width < 1.5)
            break;
        addBoxes(child, {left, rect.bottom(), width, rect.height()}, bottom);
        left += width;
    }
}

void FlameChart::paintUnder(QPainter& painter) const
{
    painter.setPen(QColor(0x14, 0x18, 0x22));
    bool isAbove = true;
    for (const Box& box : m_boxes) {
        isAbove = isAbove && box.node != m_focus;
        const QRect rect = QRect(box.rect.topLeft().toPoint(), box.rect.bottomRight().toPoint()).adjusted(0, 0, -2, -2);
        painter.fillRect(rect, isAbove || box.node == 0 ? colors::ofRole(Role::Other)
                                                        : colors::ofName(nodeAt(box.node).name));
        // A level that the edge cuts only shows that the tree goes on.
        if (rect.width() > 30 && rect.bottom() <= plot().bottom()) {
            painter.drawText(rect.adjusted(4, 0, -2, 0), Qt::AlignVCenter,
                             fontMetrics().elidedText(labelOf(box.node), Qt::ElideRight, rect.width() - 6));
        }
    }
}

const FlameChart::Box* FlameChart::boxAt(QPointF position) const
{
    const auto found = std::ranges::find_if(m_boxes, [&](const Box& box) { return box.rect.contains(position); });
    return found == m_boxes.end() ? nullptr : &*found;
}

QRectF FlameChart::rectOf(std::size_t node) const
{
    const auto found = std::ranges::find(m_boxes, node, &Box::node);
    return found == m_boxes.end() ? QRectF() : found->rect;
}

QString FlameChart::hoverText(QPointF position) const
{
    const Box* box = boxAt(position);
    return box == nullptr ? QString() : labelOf(box->node) + u'\n' + detailsOf(box->node);
}

bool FlameChart::handle(QEvent& event)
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
