#include "views/charts/LineChart.h"

#include "views/charts/TimeScale.h"
#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

#include <QLineSeries>
#include <QMouseEvent>
#include <QPainter>

#include <cmath>
#include <numeric>

namespace stepscope::views {
namespace {

/// Points in pixels from the plot's left edge. Level stretches become one segment.
QList<QPointF> linePoints(const LineSeries& series, const TimeScale& scale)
{
    QList<QPointF> points;
    const auto add = [&](double x, double y) {
        const qsizetype count = points.size();
        if (count >= 2 && points[count - 1].y() == y && points[count - 2].y() == y)
            points.back().setX(x);
        else
            points << QPointF(x, y);
    };
    for (int pixel = 0; pixel <= scale.width; ++pixel) {
        const std::int64_t from = std::min(scale.timeAt(pixel), scale.view.endNs - 1);
        if (const auto range = series.extremes(from, std::max(from + 1, scale.timeAt(pixel + 1)))) {
            const bool falls = !points.empty() && points.back().y() > std::midpoint(range->minimum, range->maximum);
            add(pixel, falls ? range->maximum : range->minimum);
            add(pixel, falls ? range->minimum : range->maximum);
        }
    }
    return points;
}

} // namespace

LineSeries counterLine(QString name, QColor color, RankPtr rank, CounterId counter, TimeNs shiftNs)
{
    const Counter* samples = &rank->counter(counter);
    return counterLine(std::move(name), color, std::shared_ptr<const Counter>(std::move(rank), samples), shiftNs);
}

LineSeries counterLine(QString name, QColor color, std::shared_ptr<const Counter> counter, TimeNs shiftNs)
{
    auto extremes = [counter = std::move(counter), shiftNs](std::int64_t from, std::int64_t to) {
        const std::size_t last = counter->firstFrom(to - shiftNs);
        const std::size_t first = counter->firstFrom(from - shiftNs);
        // The sample before the range still holds in it, unless another replaces it at the very start.
        const bool replaced = first < last && counter->samples[first].timeNs == from - shiftNs;
        const std::size_t held = first == 0 || replaced ? first : first - 1;
        return last == 0 ? std::nullopt : std::optional(counter->extremesOf(held, last));
    };
    return {std::move(name), color, std::move(extremes)};
}

LineSeries valuesLine(QString name, QColor color, std::span<const double> values, std::int64_t firstX)
{
    auto counter = std::make_shared<Counter>();
    for (const double value : values) {
        if (std::isfinite(value))
            counter->samples.push_back({firstX, value});
        ++firstX;
    }
    counter->finish();
    return counterLine(std::move(name), color, std::move(counter));
}

void LineChart::setData(LineData data)
{
    data.extent.endNs = std::max(data.extent.endNs, data.extent.startNs + 1);
    if (data.extent != m_data.extent)
        m_view = data.extent;
    m_data = std::move(data);
    std::vector<LegendEntry> legend;
    m_lines.clear();
    for (const LineSeries& series : m_data.series) {
        legend.push_back({series.name, series.color});
        m_lines.push_back(new QLineSeries);
        // A wider pen takes Qt's slow stroker, which costs seconds on a dense zigzag.
        m_lines.back()->setPen(QPen(series.color, 1));
    }
    setLegend(std::move(legend));
    setSeries({m_lines.begin(), m_lines.end()});
    redraw();
}

void LineChart::setView(TimeRange view)
{
    m_view = confined(view, m_data.extent, 4);
    redraw();
}

void LineChart::moveView(TimeRange view)
{
    setView(view);
    emit viewChanged(m_view);
}

void LineChart::setChosen(std::optional<std::int64_t> x)
{
    m_chosen = x;
    canvas()->update();
}

void LineChart::setShaded(std::optional<TimeRange> range)
{
    m_shaded = range;
    canvas()->update();
}

double LineChart::pixelOf(std::int64_t x) const
{
    return TimeScale{m_view, plot().left(), plot().width()}.pixelOf(x);
}

std::int64_t LineChart::xAt(double pixel) const
{
    return std::clamp(TimeScale{m_view, plot().left(), plot().width()}.timeAt(pixel), m_view.startNs, m_view.endNs - 1);
}

double LineChart::pixelOfValue(double value) const
{
    return plot().bottom() - plot().height() * (value - m_ticks.front()) / (m_ticks.back() - m_ticks.front());
}

QString LineChart::xText(std::int64_t x, std::int64_t resolution) const
{
    if (m_data.xKind == CellKind::Instant || m_data.xKind == CellKind::Duration)
        return offsetText(m_data.xKind == CellKind::Instant ? x - m_data.originNs : x, resolution);
    return countText(x);
}

ValueRange LineChart::valueRange() const
{
    ValueRange all{0, m_data.top.value_or(0)};
    for (const LineSeries& series : m_data.series) {
        if (const auto range = series.extremes(m_view.startNs, m_view.endNs))
            all = {std::min(all.minimum, range->minimum), std::max(all.maximum, range->maximum)};
    }
    const double reach = all.maximum * 2;
    for (const LineMarker& marker : m_data.markers) {
        if (marker.y && !marker.x && *marker.y <= reach)
            all.maximum = std::max(all.maximum, *marker.y);
    }
    return all;
}

QRectF LineChart::arrange(QRectF room)
{
    room.adjust(0, lineHeight() / 2.0 + 2, -8, -4 - lineHeight() * (m_data.xTitle.isEmpty() ? 1 : 2));
    const ValueRange values = valueRange();
    m_ticks = ticksFor(values.minimum, values.maximum, static_cast<int>(room.height() / 32), m_data.unit);
    room.setLeft(std::max(64, widestTick(m_ticks, m_data.unit) + 10));
    const TimeScale scale{m_view, 0, std::max(1.0, room.width())};
    setRanges(0, scale.width, m_ticks.front(), m_ticks.back());
    for (std::size_t index = 0; index < m_lines.size(); ++index)
        m_lines[index]->replace(linePoints(m_data.series[index], scale));
    return room;
}

QString LineChart::hoverText(QPointF position) const
{
    if (!plot().contains(position))
        return {};
    const std::int64_t from = xAt(position.x());
    const std::int64_t to = std::max(from + 1, xAt(position.x() + 1));
    QStringList lines{(m_data.xTitle + u' ' + xText(from, to - from)).trimmed()};
    for (const LineSeries& series : m_data.series) {
        if (const auto range = series.extremes(from, to)) {
            const QString low = valueText(range->minimum, m_data.unit);
            const QString high = valueText(range->maximum, m_data.unit);
            lines << series.name + QStringLiteral(": ") + (low == high ? high : low + QStringLiteral(" – ") + high);
        }
    }
    return lines.join(u'\n');
}

void LineChart::paintUnder(QPainter& painter) const
{
    if (m_shaded) {
        const QRectF band(QPointF(pixelOf(m_shaded->startNs), plot().top()),
                          QPointF(pixelOf(m_shaded->endNs), plot().bottom()));
        painter.fillRect(band.intersected(plot()), theme().accentSoft);
    }
    paintValueAxis(painter, Qt::Vertical, m_ticks, m_data.unit);
    const TimeScale scale{m_view, plot().left(), plot().width()};
    const TimeNs step =
        scale.tickStepNs(fontMetrics().horizontalAdvance(xText(m_view.endNs, scale.tickStepNs(60))) + 36);
    for (const TimeNs tick : scale.ticks(m_data.xKind == CellKind::Instant ? m_data.originNs : 0, step)) {
        const double x = std::round(scale.pixelOf(tick));
        const QString text = xText(tick, step);
        painter.fillRect(QRectF(x, plot().bottom(), 1, 4), theme().border);
        if (x + fontMetrics().horizontalAdvance(text) / 2.0 <= canvas()->width())
            painter.drawText(QRectF(x - 100, plot().bottom() + 4, 200, lineHeight()), Qt::AlignHCenter, text);
    }
    paintAxisTitle(painter, m_data.xTitle);
}

void LineChart::paintMarker(QPainter& painter, const LineMarker& marker) const
{
    if (marker.x && (*marker.x < m_view.startNs || *marker.x > m_view.endNs))
        return;
    // A level far above the curves has no line, and its label would seem to belong to the highest of them.
    if (!marker.x && marker.y && *marker.y > m_ticks.back())
        return;
    const QPointF at(marker.x ? pixelOf(*marker.x) : plot().right(),
                     marker.y ? std::max(plot().top(), pixelOfValue(*marker.y)) : plot().top());
    painter.setPen(QPen(marker.x ? theme().muted : colors::kAlert, 1, Qt::DashLine));
    if (marker.x && marker.y) {
        painter.setPen(QPen(theme().surface, 1.5));
        painter.setBrush(colors::kAlert);
        painter.drawEllipse(at, 4.5, 4.5);
    } else if (marker.x) {
        painter.drawLine(at, QPointF(at.x(), plot().bottom()));
    } else if (marker.y) {
        painter.drawLine(at, QPointF(plot().left(), at.y()));
    }
    QRectF box(0, 0, fontMetrics().horizontalAdvance(marker.label) + 6, lineHeight());
    box.moveTo(at.x() + 7 + box.width() > plot().right() ? at.x() - 7 - box.width() : at.x() + 7,
               marker.y ? std::max(plot().top() - lineHeight() / 2.0, at.y() - lineHeight() - 1) : at.y());
    painter.fillRect(box, withAlpha(theme().surface, 215));
    painter.setPen(theme().text);
    painter.drawText(box, Qt::AlignCenter, marker.label);
}

void LineChart::paintOver(QPainter& painter) const
{
    if (m_hoverPixel)
        painter.fillRect(QRectF(*m_hoverPixel, plot().top(), 1, plot().height()), withAlpha(theme().muted, 110));
    if (m_chosen && *m_chosen >= m_view.startNs && *m_chosen <= m_view.endNs)
        painter.fillRect(QRectF(pixelOf(*m_chosen) - 1, plot().top(), 2, plot().height()), theme().accent);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const LineMarker& marker : m_data.markers)
        paintMarker(painter, marker);
}

void LineChart::choose(double pixel)
{
    std::int64_t x = xAt(pixel);
    for (const LineMarker& marker : m_data.markers) {
        if (marker.x && marker.y && std::abs(pixelOf(*marker.x) - pixel) <= 5)
            x = *marker.x;
    }
    setChosen(x);
    emit clicked(x);
}

bool LineChart::handleKey(int key)
{
    const bool chosenShows = m_chosen && m_view.contains(*m_chosen);
    const std::int64_t anchor = chosenShows ? *m_chosen : std::midpoint(m_view.startNs, m_view.endNs);
    if (key == Qt::Key_W || key == Qt::Key_S)
        moveView(zoomed(m_view, key == Qt::Key_W ? 0.7 : 1 / 0.7, anchor));
    else if (key == Qt::Key_A || key == Qt::Key_D)
        moveView(panned(m_view, key == Qt::Key_A ? -0.15 : 0.15));
    else if (key == Qt::Key_0)
        moveView(m_data.extent);
    else if (key == Qt::Key_Left || key == Qt::Key_Right)
        choose(pixelOf(anchor) + (key == Qt::Key_Left ? -1 : 1) * std::max(8.0, pixelOf(anchor + 1) - pixelOf(anchor)));
    else
        return false;
    return true;
}

void LineChart::handleMouse(const QMouseEvent& mouse)
{
    const double pixel = mouse.position().x();
    const bool inside = plot().adjusted(-5, -8, 5, 0).contains(mouse.position());
    m_hoverPixel = plot().contains(mouse.position()) ? std::optional(pixel) : std::nullopt;
    if (mouse.type() == QEvent::MouseButtonDblClick) {
        moveView(m_data.extent);
    } else if (mouse.type() == QEvent::MouseButtonPress && inside && mouse.button() != Qt::RightButton) {
        m_press = {pixel, m_view};
        m_dragged = false;
    } else if (mouse.type() == QEvent::MouseButtonRelease) {
        if (std::exchange(m_press, {}) && !m_dragged)
            choose(pixel);
    } else if (m_press && (m_dragged || std::abs(pixel - m_press->first) > 3)) {
        m_dragged = true;
        moveView(panned(m_press->second, (m_press->first - pixel) / plot().width()));
    }
}

bool LineChart::handle(QEvent& event)
{
    canvas()->update();
    if (event.type() == QEvent::KeyPress)
        return handleKey(static_cast<QKeyEvent&>(event).key());
    if (event.type() == QEvent::Leave) {
        m_hoverPixel.reset();
    } else if (event.type() == QEvent::Wheel) {
        const auto& wheel = static_cast<QWheelEvent&>(event);
        const TimeRange scaled = zoomed(m_view, std::pow(0.998, wheel.angleDelta().y()), xAt(wheel.position().x()));
        moveView(panned(scaled, -wheel.angleDelta().x() / plot().width()));
    } else {
        handleMouse(static_cast<QMouseEvent&>(event));
    }
    return true;
}

} // namespace stepscope::views
