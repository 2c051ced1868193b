#include "views/charts/HeatMap.h"

#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

#include <QComboBox>
#include <QMouseEvent>
#include <QPainter>

#include <cmath>

namespace stepscope::views {
namespace {

/// One hue of falling lightness, which reads without colour vision.
QRgb heatColor(double share)
{
    const auto mix = [share](int light, int dark) { return static_cast<int>(light + (dark - light) * share); };
    return qRgb(mix(0xdc, 0x14), mix(0xea, 0x4c), mix(0xfc, 0xb0));
}

QPoint moveOfArrowKey(int key)
{
    switch (key) {
    case Qt::Key_Left:
        return {-1, 0};
    case Qt::Key_Right:
        return {1, 0};
    case Qt::Key_Up:
        return {0, -1};
    case Qt::Key_Down:
        return {0, 1};
    default:
        return {};
    }
}

} // namespace

void HeatMap::setData(HeatData data)
{
    m_data = std::move(data);
    m_data.values.resize(m_data.rows.size() * m_data.columns.size(), NAN);
    m_hovered.reset();
    m_lowest = m_data.startsAtZero ? 0 : std::numeric_limits<double>::infinity();
    m_highest = -std::numeric_limits<double>::infinity();
    for (const double value : m_data.values) {
        if (std::isfinite(value)) {
            m_lowest = std::min(m_lowest, value);
            m_highest = std::max(m_highest, value);
        }
    }
    m_size = {static_cast<int>(m_data.columns.size()), static_cast<int>(m_data.rows.size())};
    m_blocks = {};
    redraw();
}

void HeatMap::offerMeasures(QComboBox& choice, const std::vector<HeatData>& measures)
{
    const QString earlier = choice.currentText();
    choice.clear();
    for (const HeatData& measure : measures)
        choice.addItem(measure.valueTitle);
    choice.setCurrentIndex(std::max(0, choice.findText(earlier)));
    setData(measures.empty() ? HeatData() : measures[choice.currentIndex()]);
    setVisible(!measures.empty());
}

QPoint HeatMap::greatestNear(QPoint cell) const
{
    const QPoint first(cell.x() - cell.x() % m_block.width(), cell.y() - cell.y() % m_block.height());
    const QRect block = QRect(first, m_block) & QRect({}, m_size);
    for (int row = block.top(); row <= block.bottom(); ++row) {
        for (int column = block.left(); column <= block.right(); ++column) {
            if (const double value = valueAt({column, row}); std::isfinite(value) && !(valueAt(cell) >= value))
                cell = {column, row};
        }
    }
    return cell;
}

void HeatMap::colorBlocks()
{
    m_blocks = QImage((m_size.width() - 1) / m_block.width() + 1, (m_size.height() - 1) / m_block.height() + 1,
                      QImage::Format_ARGB32_Premultiplied);
    for (int y = 0; y < m_blocks.height(); ++y) {
        for (int x = 0; x < m_blocks.width(); ++x) {
            const double value = valueAt(greatestNear({x * m_block.width(), y * m_block.height()}));
            m_blocks.setPixel(x, y, std::isfinite(value) ? heatColor(shareOf(value)) : 0);
        }
    }
}

double HeatMap::shareOf(double value) const
{
    return m_highest > m_lowest ? (value - m_lowest) / (m_highest - m_lowest) : 0;
}

QRectF HeatMap::arrange(QRectF room)
{
    int widest = 0;
    for (const QString& name : {m_data.rows.front(), m_data.rows.back()})
        widest = std::max(widest, std::min(160, fontMetrics().horizontalAdvance(name)));
    room.adjust(lineHeight() + widest + 14, lineHeight() + 10, -4, -4 - 2 * lineHeight());

    constexpr double kSmallestPixels = 3;
    const auto cellsFor = [&](int cells, double pixels) {
        return static_cast<int>(std::ceil(cells * kSmallestPixels / std::max(kSmallestPixels, pixels)));
    };
    const QSize block(cellsFor(m_size.width(), room.width()), cellsFor(m_size.height(), room.height()));
    if (std::exchange(m_block, block) != block || m_blocks.isNull())
        colorBlocks();
    return room;
}

QRectF HeatMap::cellRect(int row, int column) const
{
    const QSizeF size(plot().width() / m_size.width(), plot().height() / m_size.height());
    return {plot().topLeft() + QPointF(column * size.width(), row * size.height()), size};
}

std::optional<QPoint> HeatMap::cellAt(QPointF position) const
{
    if (isEmpty() || !plot().contains(position))
        return {};
    const QSizeF size = cellRect(0, 0).size();
    const QPointF inside = position - plot().topLeft();
    return greatestNear({std::min(m_size.width() - 1, static_cast<int>(inside.x() / size.width())),
                         std::min(m_size.height() - 1, static_cast<int>(inside.y() / size.height()))});
}

QString HeatMap::hoverText(QPointF position) const
{
    const std::optional<QPoint> cell = cellAt(position);
    if (!cell)
        return {};
    const double value = valueAt(*cell);
    const QString place = m_data.cellNames.isEmpty() ? QStringLiteral("%1 %2\n%3 %4")
                                                           .arg(m_data.rowTitle, m_data.rows[cell->y()],
                                                                m_data.columnTitle, m_data.columns[cell->x()])
                                                     : m_data.cellNames[cell->y() * m_data.columns.size() + cell->x()];
    if (place.isEmpty())
        return {};
    return QStringLiteral("%1\n%2: %3")
        .arg(place, m_data.valueTitle, std::isfinite(value) ? valueText(value, m_data.unit) : tr("not recorded"));
}

void HeatMap::paintUnder(QPainter& painter) const
{
    paintScale(painter);
    paintNames(painter);
    paintCells(painter);
    paintMarks(painter);
    if (m_hovered) {
        painter.setPen(QPen(colors::kCommunication, 2));
        painter.drawRect(cellRect(m_hovered->y(), m_hovered->x()).adjusted(1, 1, -1, -1));
    }
}

void HeatMap::paintCells(QPainter& painter) const
{
    const QSizeF size = cellRect(0, 0).size();
    if (size.width() < 10 || size.height() < 10) {
        painter.fillRect(plot(), theme().window);
        // The last blocks may hold fewer cells than the others.
        const QRectF covered(0, 0, 1.0 * m_size.width() / m_block.width(), 1.0 * m_size.height() / m_block.height());
        painter.setRenderHint(QPainter::SmoothPixmapTransform, false);
        painter.drawImage(plot(), m_blocks, covered);
        return;
    }
    for (int row = 0; row < m_size.height(); ++row) {
        for (int column = 0; column < m_size.width(); ++column) {
            const double value = valueAt({column, row});
            const QRectF box = cellRect(row, column).adjusted(1, 1, -1, -1);
            painter.fillRect(box, std::isfinite(value) ? m_blocks.pixelColor(column, row) : theme().window);
            if (!std::isfinite(value) || size.height() < lineHeight() || size.width() < 40)
                continue;
            const QString text = valueText(value, m_data.unit);
            painter.setPen(shareOf(value) > 0.55 ? Qt::white : Qt::black);
            if (fontMetrics().horizontalAdvance(text) + 4 < box.width())
                painter.drawText(box, Qt::AlignCenter, text);
        }
    }
}

void HeatMap::paintMarks(QPainter& painter) const
{
    painter.setPen(QPen(colors::kAlert, 2));
    for (int cell = 0; cell < std::ssize(m_data.marked); ++cell) {
        if (m_data.marked[cell])
            painter.drawRect(cellRect(cell / m_size.width(), cell % m_size.width()));
    }
}

void HeatMap::paintNames(QPainter& painter) const
{
    const QSizeF size = cellRect(0, 0).size();
    const auto rowStride = static_cast<int>(std::ceil(lineHeight() / size.height()));
    for (int row = 0; row < m_size.height(); row += rowStride) {
        const QRectF box(lineHeight(), cellRect(row, 0).center().y() - 20, plot().left() - lineHeight() - 6, 40);
        painter.drawText(box, Qt::AlignRight | Qt::AlignVCenter, m_data.rows[row]);
    }
    const int widest = fontMetrics().horizontalAdvance(m_data.columns.back()) + 12;
    const auto columnStride = static_cast<int>(std::ceil(widest / size.width()));
    for (int column = 0; column < m_size.width(); column += columnStride) {
        const QRectF box(cellRect(0, column).center().x() - 80, plot().bottom() + 4, 160, lineHeight());
        painter.drawText(box, Qt::AlignHCenter, m_data.columns[column]);
    }
    paintAxisTitle(painter, m_data.columnTitle);
    painter.save();
    painter.translate(0, plot().bottom());
    painter.rotate(-90);
    painter.drawText(QRectF(0, 0, plot().height(), lineHeight()), Qt::AlignCenter, m_data.rowTitle);
    painter.restore();
}

void HeatMap::paintScale(QPainter& painter) const
{
    // In a narrow card the gradient shrinks, and then the title goes, so that both ends of the scale stay whole.
    constexpr int kNarrowest = 24;
    const QString highest = valueText(m_highest, m_data.unit);
    const auto roomBeside = [&](const QString& text) {
        return canvas()->width() - fontMetrics().horizontalAdvance(text + highest) - 14;
    };
    QString before = m_data.valueTitle + QStringLiteral("   ") + valueText(m_lowest, m_data.unit);
    if (roomBeside(before) < kNarrowest)
        before = valueText(m_lowest, m_data.unit);
    const int width = std::clamp(roomBeside(before), kNarrowest, 90);
    const int left = fontMetrics().horizontalAdvance(before) + 6;
    painter.drawText(QRect(0, 0, left, lineHeight()), Qt::AlignVCenter, before);
    QLinearGradient gradient(left, 0, left + width, 0);
    gradient.setStops({{0, heatColor(0)}, {1, heatColor(1)}});
    painter.fillRect(QRect(left, lineHeight() / 2 - 5, width, 10), gradient);
    painter.drawText(QRect(left + width + 6, 0, 200, lineHeight()), Qt::AlignVCenter, highest);
}

bool HeatMap::handle(QEvent& event)
{
    canvas()->update();
    bool chosen = false;
    if (event.type() == QEvent::KeyPress) {
        const int key = static_cast<QKeyEvent&>(event).key();
        const QPoint move = moveOfArrowKey(key);
        chosen = key == Qt::Key_Return || key == Qt::Key_Space;
        if (move.isNull() && !chosen)
            return false;
        if (const QPoint cell = m_hovered ? *m_hovered + move : QPoint(); QRect({}, m_size).contains(cell))
            m_hovered = cell;
    } else if (event.type() == QEvent::Leave || event.type() == QEvent::Wheel) {
        m_hovered.reset();
        return false;
    } else {
        const auto& mouse = static_cast<QMouseEvent&>(event);
        m_hovered = cellAt(mouse.position());
        chosen = event.type() == QEvent::MouseButtonRelease && mouse.button() == Qt::LeftButton;
    }
    if (chosen && m_hovered)
        emit clicked(m_hovered->y(), m_hovered->x());
    return true;
}

} // namespace stepscope::views
