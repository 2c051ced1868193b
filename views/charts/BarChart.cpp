#include "views/charts/BarChart.h"

#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

#include <QBarSeries>
#include <QBarSet>
#include <QHorizontalBarSeries>
#include <QHorizontalStackedBarSeries>
#include <QMouseEvent>
#include <QPainter>
#include <QStackedBarSeries>

#include <cmath>

namespace stepscope::views {

BarData withoutEmptySeries(BarData data)
{
    std::erase_if(data.series, [](const BarSeries& series) {
        return std::ranges::all_of(series.values, [](double value) { return value == 0; });
    });
    return data;
}

BarData histogramData(const std::vector<double>& edges, const std::vector<double>& counts, CellKind unit,
                      const QString& valueTitle, const QString& countTitle)
{
    BarData data{.series = {{countTitle, colors::kCompute, counts}},
                 .unit = CellKind::Count,
                 .categoryTitle = valueTitle,
                 .touching = true};
    for (std::size_t bin = 0; bin < counts.size(); ++bin)
        data.categories << valueText(edges[bin], unit) + QStringLiteral(" – ") + valueText(edges[bin + 1], unit);
    return data;
}

void BarChart::setData(BarData data)
{
    m_data = std::move(data);
    std::vector<LegendEntry> legend;
    for (BarSeries& series : m_data.series) {
        series.values.resize(m_data.categories.size());
        std::ranges::replace_if(series.values, [](double value) { return !std::isfinite(value); }, 0.0);
        legend.push_back({series.name, series.color});
    }
    if (m_data.levels)
        legend.push_back({m_data.levels->name, m_data.levels->color, 2});
    for (const BarGroup& group : m_data.groups)
        legend.push_back({group.name, group.color, 5});
    if (!m_data.marked.empty())
        legend.push_back({m_data.markedTitle, colors::kAlert});
    setLegend(std::move(legend));
    m_hovered = m_pressed = -1;
    chooseBars();
    buildSeries();
    redraw();
}

void BarChart::chooseBars()
{
    constexpr int kMostBars = 200;
    const auto count = static_cast<int>(m_data.series.empty() ? 0 : m_data.categories.size());
    m_categoriesPerBar = std::max(1, (count + kMostBars - 1) / kMostBars);
    m_bars.clear();
    const auto heightOf = [this](int category) { return extentOf(category).second - extentOf(category).first; };
    for (int category = 0; category < count; ++category) {
        if (category % m_categoriesPerBar == 0)
            m_bars.push_back(category);
        else if (heightOf(category) > heightOf(m_bars.back()))
            m_bars.back() = category;
    }
}

void BarChart::buildSeries()
{
    QAbstractBarSeries* bars = nullptr;
    if (m_data.horizontal)
        bars = m_data.stacked ? static_cast<QAbstractBarSeries*>(new QHorizontalStackedBarSeries)
                              : new QHorizontalBarSeries;
    else
        bars = m_data.stacked ? static_cast<QAbstractBarSeries*>(new QStackedBarSeries) : new QBarSeries;
    for (const BarSeries& series : m_data.series) {
        QList<qreal> values;
        for (const int category : m_bars)
            values << series.values[category];
        // Qt Charts counts horizontal bars from the bottom.
        if (m_data.horizontal)
            std::ranges::reverse(values);
        auto* set = new QBarSet({});
        set->append(values);
        set->setColor(series.color);
        set->setPen(QPen(Qt::transparent, 0));
        bars->append(set);
    }
    setSeries({bars});
    m_series = bars;
}

void BarChart::setSelected(std::optional<std::pair<int, int>> range)
{
    m_selected = range;
    canvas()->update();
}

std::pair<double, double> BarChart::extentOf(int category) const
{
    double low = 0;
    double high = 0;
    for (const BarSeries& series : m_data.series) {
        const double value = series.values[category];
        low = m_data.stacked ? low + std::min(value, 0.0) : std::min(low, value);
        high = m_data.stacked ? high + std::max(value, 0.0) : std::max(high, value);
    }
    return {low, high};
}

QRectF BarChart::arrange(QRectF room)
{
    double low = 0;
    double high = 0;
    int widestName = 0;
    for (const int category : m_bars) {
        low = std::min(low, extentOf(category).first);
        high = std::max(high, extentOf(category).second);
        if (m_data.levels)
            high = std::max(high, m_data.levels->values[category]);
        if (m_data.horizontal)
            widestName = std::max(widestName, fontMetrics().horizontalAdvance(m_data.categories[category].left(80)));
    }
    const auto count = static_cast<double>(m_bars.size());
    if (m_data.horizontal) {
        room.adjust(std::min(widestName + 12.0, room.width() * 0.42), 0, -54, -lineHeight() - 4);
        m_ticks = ticksFor(low, high, static_cast<int>(room.width() / 80), m_data.unit);
        setRanges(m_ticks.front(), m_ticks.back(), -0.5, count - 0.5);
    } else {
        room.adjust(0, lineHeight() / 2.0 + 2, -4,
                    -4 - stripHeight() - lineHeight() * (m_data.categoryTitle.isEmpty() ? 1 : 2));
        m_ticks =
            ticksFor(low, high * (m_data.marked.empty() ? 1 : 1.06), static_cast<int>(room.height() / 32), m_data.unit);
        room.setLeft(widestTick(m_ticks, m_data.unit) + 10);
        setRanges(-0.5, count - 0.5, m_ticks.front(), m_ticks.back());
    }
    const double band = (m_data.horizontal ? room.height() : room.width()) / count;
    const double thickest = (m_data.horizontal ? 22.0 : 72.0) * (m_data.stacked ? 1 : std::ssize(m_data.series));
    m_series->setBarWidth(m_data.touching ? 0.94 : std::min(0.72, thickest / std::max(1.0, band)));
    return room;
}

QRectF BarChart::bandOf(int bar) const
{
    const QRectF& area = plot();
    const auto count = static_cast<double>(m_bars.size());
    if (m_data.horizontal)
        return {0, area.top() + area.height() * bar / count, area.right(), area.height() / count};
    return {area.left() + area.width() * bar / count, area.top(), area.width() / count, area.height()};
}

int BarChart::barAt(QPointF position) const
{
    const QRectF& area = plot();
    const double share =
        m_data.horizontal ? (position.y() - area.top()) / area.height() : (position.x() - area.left()) / area.width();
    return share >= 0 && share < 1 ? static_cast<int>(share * static_cast<double>(m_bars.size())) : -1;
}

QPoint BarChart::positionOf(int category) const
{
    return bandOf(category / m_categoriesPerBar).center().toPoint();
}

QString BarChart::hoverText(QPointF position) const
{
    const int bar = barAt(position);
    if (bar < 0 || isEmpty())
        return {};
    const int category = m_bars[bar];
    QStringList lines{(m_data.categoryTitle + u' ' + m_data.categories[category]).trimmed()};
    if (!m_data.groups.empty())
        lines << m_data.groups[m_data.groupOfCategory[category]].name;
    if (m_categoriesPerBar > 1)
        lines << tr("The tallest of %1 neighbours").arg(m_categoriesPerBar);
    for (const BarSeries& series : m_data.series)
        lines << series.name + QStringLiteral(": ") + valueText(series.values[category], m_data.unit);
    if (m_data.stacked && m_data.series.size() > 1)
        lines << tr("Total: %1").arg(valueText(extentOf(category).first + extentOf(category).second, m_data.unit));
    if (m_data.levels)
        lines << m_data.levels->name + QStringLiteral(": ") + valueText(m_data.levels->values[category], m_data.unit);
    if (std::ranges::count(m_data.marked, category) > 0)
        lines << m_data.markedTitle;
    return lines.join(u'\n');
}

void BarChart::paintUnder(QPainter& painter) const
{
    if (m_hovered >= 0)
        painter.fillRect(bandOf(m_hovered), theme().raised);
    if (m_pressed >= 0 && m_hovered >= 0) {
        painter.fillRect(bandOf(m_pressed).united(bandOf(m_hovered)), theme().accentSoft);
    } else if (m_selected) {
        const QRectF first = bandOf(m_selected->first / m_categoriesPerBar);
        painter.fillRect(first.united(bandOf(m_selected->second / m_categoriesPerBar)), theme().accentSoft);
    }
    paintValueAxis(painter, m_data.horizontal ? Qt::Horizontal : Qt::Vertical, m_ticks, m_data.unit);
    paintCategories(painter);
}

void BarChart::paintCategories(QPainter& painter) const
{
    painter.setPen(m_data.horizontal ? theme().text : theme().muted);
    double free = 0;
    for (int bar = 0; bar < std::ssize(m_bars); ++bar) {
        QString name = m_data.categories[m_bars[bar]];
        const QRectF band = bandOf(bar);
        if (m_data.horizontal) {
            const QRectF box(0, band.center().y() - lineHeight() / 2.0, plot().left() - 8, lineHeight());
            if (box.top() + 3 < free)
                continue;
            painter.drawText(box, Qt::AlignRight | Qt::AlignVCenter,
                             fontMetrics().elidedText(name, Qt::ElideMiddle, static_cast<int>(box.width())));
            free = box.bottom();
            continue;
        }
        // A bin is named by its lower edge.
        name = m_data.touching ? name.section(QStringLiteral(" – "), 0, 0) : name;
        name = fontMetrics().elidedText(name, Qt::ElideRight, std::max(110, static_cast<int>(band.width()) - 16));
        const double width = fontMetrics().horizontalAdvance(name) + 2;
        const double left = (m_data.touching ? band.left() : band.center().x()) - width / 2;
        if (left >= free && left + width <= canvas()->width()) {
            painter.drawText(QRectF(left, plot().bottom() + 4 + stripHeight(), width, lineHeight()), Qt::AlignCenter,
                             name);
            free = left + width + 14;
        }
    }
    if (!m_data.horizontal)
        paintAxisTitle(painter, m_data.categoryTitle, stripHeight());
}

void BarChart::paintTotals(QPainter& painter) const
{
    painter.setPen(theme().muted);
    for (int bar = 0; bar < std::ssize(m_bars) && bandOf(bar).height() >= lineHeight() - 2; ++bar) {
        const auto [low, high] = extentOf(m_bars[bar]);
        const QString text = valueText(low + high, m_data.unit);
        const double left =
            plot().left() + plot().width() * (high - m_ticks.front()) / (m_ticks.back() - m_ticks.front()) + 6;
        if (left + fontMetrics().horizontalAdvance(text) <= canvas()->width())
            painter.drawText(QRectF(left, bandOf(bar).top(), 200, bandOf(bar).height()), Qt::AlignVCenter, text);
    }
}

void BarChart::paintLevels(QPainter& painter) const
{
    for (int bar = 0; bar < std::ssize(m_bars); ++bar) {
        const double share =
            (m_data.levels->values[m_bars[bar]] - m_ticks.front()) / (m_ticks.back() - m_ticks.front());
        const QRectF band = bandOf(bar);
        QRectF line(0, 0, std::min(band.width(), band.width() * m_series->barWidth() + 12), 2);
        line.moveCenter({band.center().x(), plot().bottom() - share * plot().height()});
        painter.fillRect(line, m_data.levels->color);
    }
}

void BarChart::paintGroups(QPainter& painter) const
{
    for (int bar = 0; bar < std::ssize(m_bars); ++bar) {
        painter.fillRect(QRectF(bandOf(bar).left(), plot().bottom() + 4, bandOf(bar).width(), stripHeight() - 4),
                         m_data.groups[m_data.groupOfCategory[m_bars[bar]]].color);
    }
}

void BarChart::paintOver(QPainter& painter) const
{
    if (m_data.levels)
        paintLevels(painter);
    if (!m_data.groups.empty())
        paintGroups(painter);
    if (m_data.horizontal && m_data.marked.empty() && (m_data.stacked || m_data.series.size() == 1))
        paintTotals(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colors::kAlert);
    for (const int category : m_data.marked) {
        const int bar = category / m_categoriesPerBar;
        const double share = (extentOf(m_bars[bar]).second - m_ticks.front()) / (m_ticks.back() - m_ticks.front());
        const QPointF middle = bandOf(bar).center();
        const QPointF tip = m_data.horizontal ? QPointF(plot().left() + share * plot().width() + 9, middle.y() + 4)
                                              : QPointF(middle.x(), plot().bottom() - share * plot().height() - 3);
        painter.drawPolygon(QPolygonF({tip, tip + QPointF(-5, -8), tip + QPointF(5, -8)}));
    }
}

bool BarChart::handleKey(int key)
{
    const int last = static_cast<int>(m_bars.size()) - 1;
    if (key == Qt::Key_Left || key == Qt::Key_Up)
        m_hovered = std::max(0, m_hovered - 1);
    else if (key == Qt::Key_Right || key == Qt::Key_Down)
        m_hovered = std::min(last, m_hovered + 1);
    else if ((key == Qt::Key_Return || key == Qt::Key_Space) && m_hovered >= 0)
        emit clicked(m_bars[m_hovered]);
    else
        return false;
    if (m_hovered >= 0)
        canvas()->setAccessibleDescription(hoverText(bandOf(m_hovered).center()));
    return true;
}

bool BarChart::handle(QEvent& event)
{
    canvas()->update();
    if (event.type() == QEvent::KeyPress)
        return handleKey(static_cast<QKeyEvent&>(event).key());
    if (event.type() == QEvent::Leave)
        m_hovered = -1;
    if (!event.isSinglePointEvent() || event.type() == QEvent::Wheel)
        return false;
    const auto& mouse = static_cast<QMouseEvent&>(event);
    if (const int bar = barAt(mouse.position()); bar >= 0 || m_pressed < 0)
        m_hovered = bar;
    if (mouse.button() != Qt::LeftButton || m_hovered < 0)
        return true;
    if (event.type() == QEvent::MouseButtonPress) {
        m_pressed = m_hovered;
    } else if (event.type() == QEvent::MouseButtonDblClick) {
        emit doubleClicked(m_bars[m_hovered]);
    } else if (const int pressed = std::exchange(m_pressed, -1); pressed == m_hovered) {
        emit clicked(m_bars[pressed]);
    } else if (pressed >= 0) {
        const int end = (std::max(pressed, m_hovered) + 1) * m_categoriesPerBar;
        emit rangeDragged(std::min(pressed, m_hovered) * m_categoriesPerBar,
                          std::min(end, static_cast<int>(m_data.categories.size())) - 1);
    }
    return true;
}

} // namespace stepscope::views
