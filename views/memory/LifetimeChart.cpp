#include "views/memory/LifetimeChart.h"

#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

#include <QCoreApplication>
#include <QMouseEvent>
#include <QPainter>

namespace stepscope::views {

LifetimeChart::LifetimeChart(LineChart& above) : Chart(tr("Lifetimes")), m_above(above)
{
    setEmptyText(tr("The profile has no single allocations here."));
    connect(&above, &LineChart::viewChanged, this, &LifetimeChart::redraw);
}

void LifetimeChart::setLifetimes(Lifetimes lifetimes, TimeNs shiftNs)
{
    m_blocks = std::move(lifetimes.blocks);
    m_shiftNs = shiftNs;
    setTitle(lifetimes.total > m_blocks.size()
                 ? tr("Lifetimes of the %1 largest of %2")
                       .arg(countText(std::ssize(m_blocks)), countText(static_cast<std::int64_t>(lifetimes.total)))
                 : tr("Lifetimes"));
    std::vector<LegendEntry> legend{{tr("One colour for each operator"), colors::ofRole(Role::HostOperator)}};
    if (std::ranges::any_of(m_blocks, &LifetimeBlock::isKept))
        legend.push_back({tr("Never released"), colors::kAlert});
    setLegend(std::move(legend));
    redraw();
}

void LifetimeChart::setChosen(std::optional<std::int64_t> x)
{
    m_chosen = x;
    canvas()->update();
}

QRectF LifetimeChart::arrange(QRectF room)
{
    double topBytes = 0;
    for (const LifetimeBlock& block : m_blocks)
        topBytes = std::max(topBytes, static_cast<double>(block.offsetBytes) + static_cast<double>(block.bytes));
    room.adjust(0, lineHeight() / 2.0 + 2, -8, -lineHeight() / 2.0 - 2);
    m_ticks = ticksFor(0, topBytes, static_cast<int>(room.height() / 32), CellKind::Bytes);
    room.setLeft(std::max<double>(m_above.plot().left(), widestTick(m_ticks, CellKind::Bytes) + 10));
    return room;
}

QRectF LifetimeChart::rectOf(const LifetimeBlock& block) const
{
    const double pixelsPerByte = plot().height() / m_ticks.back();
    const double left = scale().pixelOf(block.life.startNs + m_shiftNs);
    const double height = static_cast<double>(block.bytes) * pixelsPerByte;
    return {left, plot().bottom() - static_cast<double>(block.offsetBytes) * pixelsPerByte - height,
            std::max(1.0, scale().pixelOf(block.life.endNs + m_shiftNs) - left), height};
}

void LifetimeChart::paintUnder(QPainter& painter) const
{
    paintValueAxis(painter, Qt::Vertical, m_ticks, CellKind::Bytes);
    for (const LifetimeBlock& block : m_blocks) {
        QRectF box = rectOf(block).intersected(plot());
        if (box.isEmpty())
            continue;
        if (box.height() > 3)
            box.setTop(box.top() + 1);
        box.setHeight(std::max(box.height(), 1.0));
        painter.fillRect(box, block.isKept ? colors::kAlert : colors::ofName(block.name));
        if (box.height() >= lineHeight() && box.width() > 50) {
            painter.setPen(block.isKept ? Qt::white : Qt::black);
            painter.drawText(
                box.adjusted(4, 0, -4, 0), Qt::AlignVCenter,
                fontMetrics().elidedText(shortName(block.name), Qt::ElideRight, static_cast<int>(box.width()) - 8));
        }
    }
    if (m_chosen && m_above.view().contains(*m_chosen))
        painter.fillRect(QRectF(scale().pixelOf(*m_chosen) - 1, plot().top(), 2, plot().height()), theme().accent);
}

const LifetimeBlock* LifetimeChart::blockAt(QPointF position) const
{
    const auto found =
        std::ranges::find_if(m_blocks, [&](const LifetimeBlock& block) { return rectOf(block).contains(position); });
    return found == m_blocks.end() || !plot().contains(position) ? nullptr : &*found;
}

QString LifetimeChart::hoverText(QPointF position) const
{
    const LifetimeBlock* block = blockAt(position);
    if (block == nullptr)
        return {};
    const QString size = valueText(static_cast<double>(block->bytes), CellKind::Bytes);
    const QString life =
        block->isKept ? tr("%1, never released").arg(size)
        : m_above.data().xKind == CellKind::Number
            ? tr("%1, from %2 to %3").arg(size, countText(block->life.startNs), countText(block->life.endNs - 1))
            : tr("%1 for %2").arg(size, durationText(block->life.durationNs()));
    return (qs(block->name) + u'\n' + life).trimmed();
}

bool LifetimeChart::handle(QEvent& event)
{
    if (event.type() == QEvent::Wheel || event.type() == QEvent::KeyPress)
        return QCoreApplication::sendEvent(m_above.canvas(), &event) && event.isAccepted();
    if (event.type() != QEvent::MouseButtonPress && event.type() != QEvent::MouseButtonDblClick)
        return false;
    const QPointF position = static_cast<QMouseEvent&>(event).position();
    const LifetimeBlock* block = blockAt(position);
    if (event.type() == QEvent::MouseButtonDblClick && block != nullptr && block->origin)
        emit activated(*block->origin);
    else if (plot().contains(position))
        emit clicked(scale().timeAt(position.x()));
    return true;
}

} // namespace stepscope::views
