#include "views/pipeline/PipelineDiagram.h"

#include "core/base/Units.h"
#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>

namespace stepscope::views {
namespace {

constexpr int kDeepestPipeline = 200;

} // namespace

PipelineDiagram::PipelineDiagram() : Chart(tr("Operators, from the source to training"))
{
    setEmptyText(tr("The profile has no pipeline_profiling file."));
}

void PipelineDiagram::setOperators(std::vector<PipelineOperatorRow> rows, std::optional<std::int64_t> marked)
{
    m_rows = std::move(rows);
    m_marked = marked;
    m_places.assign(m_rows.size(), {});
    m_depths = 0;
    m_lanes = 0;
    std::multimap<std::int64_t, std::size_t> children;
    for (std::size_t row = 0; row < m_rows.size(); ++row) {
        if (m_rows[row].parentId)
            children.emplace(*m_rows[row].parentId, row);
    }
    // The second pass takes what a damaged file leaves without a root.
    for (const bool onlyRoots : {true, false}) {
        for (std::size_t row = 0; row < m_rows.size(); ++row) {
            if (m_places[row].depth < 0 && !(onlyRoots && m_rows[row].parentId))
                place(row, 0, children);
        }
    }
    std::vector<LegendEntry> legend{{tr("Average use of the output queue"), colors::kCompute}};
    if (marked)
        legend.push_back({tr("Slowest operator"), colors::kAlert});
    setLegend(std::move(legend));
    setMinimumHeight(std::min(600, 80 + std::max(m_lanes, 1) * 4 * lineHeight()));
    redraw();
}

void PipelineDiagram::place(std::size_t row, int depth, const std::multimap<std::int64_t, std::size_t>& children)
{
    m_places[row].depth = depth;
    m_depths = std::max(m_depths, depth + 1);
    const int firstLane = m_lanes;
    for (auto [child, last] = children.equal_range(m_rows[row].id); child != last && depth < kDeepestPipeline;
         ++child) {
        if (m_places[child->second].depth < 0) {
            m_places[child->second].parent = row;
            place(child->second, depth + 1, children);
        }
    }
    m_lanes = std::max(m_lanes, firstLane + 1);
    m_places[row].lane = (firstLane + m_lanes - 1) / 2.0;
}

QRectF PipelineDiagram::boxOf(std::size_t row) const
{
    const QSizeF cell(plot().width() / m_depths, plot().height() / m_lanes);
    QRectF box(0, 0, std::min(190.0, cell.width() * 0.8), std::min(3.0 * lineHeight() + 18, cell.height() - 4));
    box.moveCenter({plot().right() - (m_places[row].depth + 0.5) * cell.width(),
                    plot().top() + (m_places[row].lane + 0.5) * cell.height()});
    return box;
}

void PipelineDiagram::paintBox(QPainter& painter, std::size_t row) const
{
    const PipelineOperatorRow& own = m_rows[row];
    const bool isMarked = own.id == m_marked;
    const QRectF box = boxOf(row);
    painter.setPen(QPen(isMarked ? colors::kAlert : theme().border, isMarked ? 2 : 1));
    painter.setBrush(isMarked ? withAlpha(colors::kAlert, 30) : theme().raised);
    painter.drawRoundedRect(box, 6, 6);

    QRectF line(box.left() + 8, box.top() + 6, box.width() - 16, lineHeight());
    const auto write = [&](const QString& text, const QColor& color) {
        painter.setPen(color);
        if (line.bottom() <= box.bottom())
            painter.drawText(line, Qt::AlignVCenter,
                             fontMetrics().elidedText(text, Qt::ElideRight, static_cast<int>(line.width())));
        line.translate(0, lineHeight());
    };
    write(qs(own.type) + u' ' + QString::number(own.id), theme().text);
    write(own.workers ? tr("Workers: %1").arg(*own.workers) : QString(), theme().muted);
    if (!own.usage || line.bottom() > box.bottom())
        return;
    const QString percent = qs(formatPercent(*own.usage * 100));
    const QRectF gauge(line.left(), line.center().y() - 2,
                       std::max(0.0, line.width() - fontMetrics().horizontalAdvance(percent) - 6), 8);
    painter.fillRect(gauge, theme().border);
    painter.fillRect(QRectF(gauge.topLeft(), QSizeF(gauge.width() * std::clamp(*own.usage, 0.0, 1.0), gauge.height())),
                     colors::kCompute);
    painter.drawText(line.translated(0, 2), Qt::AlignRight | Qt::AlignVCenter, percent);
}

void PipelineDiagram::paintUnder(QPainter& painter) const
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t row = 0; row < m_rows.size(); ++row) {
        paintBox(painter, row);
        if (!m_places[row].parent)
            continue;
        const QPointF from(boxOf(row).right(), boxOf(row).center().y());
        const QPointF to(boxOf(*m_places[row].parent).left() - 1, boxOf(*m_places[row].parent).center().y());
        const double middle = (from.x() + to.x()) / 2;
        QPainterPath arrow(from);
        arrow.cubicTo({middle, from.y()}, {middle, to.y()}, to);
        arrow.addPolygon(QPolygonF{to + QPointF(-6, -4), to, to + QPointF(-6, 4)});
        painter.strokePath(arrow, QPen(theme().muted, 1.4));
    }
    painter.restore();
}

std::optional<std::size_t> PipelineDiagram::rowAt(QPointF position) const
{
    for (std::size_t row = 0; row < m_rows.size(); ++row) {
        if (boxOf(row).contains(position))
            return row;
    }
    return {};
}

QString PipelineDiagram::hoverText(QPointF position) const
{
    const auto row = rowAt(position);
    if (!row)
        return {};
    const PipelineOperatorRow& own = m_rows[*row];
    const QString queue =
        own.average && own.capacity
            ? tr("Its queue holds %1 of %2 on average.").arg(*own.average, 0, 'f', 1).arg(*own.capacity)
            : tr("It has no queue of its own.");
    return qs(own.type) + u' ' + QString::number(own.id) + u'\n' + queue;
}

bool PipelineDiagram::handle(QEvent& event)
{
    const auto row =
        event.type() == QEvent::MouseButtonPress ? rowAt(static_cast<QMouseEvent&>(event).position()) : std::nullopt;
    if (row)
        emit clicked(*row);
    return row.has_value();
}

} // namespace stepscope::views
