#include "views/efficiency/Roofline.h"

#include "core/base/Units.h"
#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

#include <QMouseEvent>
#include <QPainter>

#include <cmath>

namespace stepscope::views {
namespace {

double radiusOf(const RooflineData::Point& point)
{
    return 3 + 7 * std::sqrt(point.weight);
}

QString rateOfPower(int power)
{
    return qs(formatRate(std::pow(10, power), "FLOP/s")).remove(QStringLiteral(".00")).remove(QStringLiteral(".0"));
}

QString pointText(const EfficiencyRow& row)
{
    QStringList lines{qs(row.kind.name), qs(row.kind.inputShapes).left(200),
                      Roofline::tr("%1 in %2 calls, at %3")
                          .arg(durationText(row.kind.totalNs), countText(row.kind.count),
                               qs(formatRate(row.flopsPerSecond().value_or(0), "FLOP/s")))};
    if (const auto share = row.kind.shareOfLimit())
        lines << Roofline::tr("%1 of its limit").arg(qs(formatPercent(100 * *share)));
    return lines.join(u'\n');
}

} // namespace

RooflineData RooflineData::of(const Efficiency& efficiency)
{
    // Calls of no account would stretch the axes by many powers of ten.
    constexpr std::size_t kMostPoints = 300;
    constexpr double kLeastWeight = 0.005;
    RooflineData data;
    if (efficiency.devices.empty())
        return data;
    const RankDevice& device = efficiency.devices.front();
    data.bytesPerSecond = device.limits.peaks.bytesPerSecond;
    std::map<double, QString, std::greater<>> roofs;
    double mostNs = 0;
    for (std::size_t index = 0; index < efficiency.rows.size() && data.points.size() < kMostPoints; ++index) {
        const EfficiencyRow& row = efficiency.rows[index];
        const auto flops = row.flopsPerSecond();
        const auto bytes = row.bytesPerSecond();
        if (row.rank != device.rank || !flops || !bytes)
            continue;
        mostNs = std::max(mostNs, static_cast<double>(row.kind.totalNs));
        const double weight = static_cast<double>(row.kind.totalNs) / mostNs;
        if (weight < kLeastWeight)
            break;
        data.points.push_back({index, *flops / *bytes, *flops, weight, row.kind.workClass, pointText(row)});
        if (row.kind.peakFlopsPerSecond)
            roofs.emplace(*row.kind.peakFlopsPerSecond, qs(row.kind.type.name));
    }
    for (const auto& [peak, type] : roofs)
        data.roofs.emplace_back(type, peak);
    return data;
}

void Roofline::setData(RooflineData data)
{
    m_data = std::move(data);
    m_selected.reset();
    std::set<WorkClass> classes;
    std::vector<double> intensities;
    std::vector<double> rates;
    for (const RooflineData::Point& point : m_data.points) {
        classes.insert(point.workClass);
        intensities.push_back(std::log10(point.flopsPerByte));
        rates.push_back(std::log10(point.flopsPerSecond));
    }
    for (const auto& [type, peak] : m_data.roofs) {
        rates.push_back(std::log10(peak));
        intensities.push_back(std::log10(2 * peak / m_data.bytesPerSecond.value_or(peak)));
    }
    std::vector<LegendEntry> legend;
    std::ranges::transform(classes, std::back_inserter(legend), [](WorkClass workClass) {
        return LegendEntry{qs(classTitle(workClass)), colors::series(indexOf(workClass))};
    });
    setLegend(std::move(legend));
    if (!isEmpty()) {
        const auto below = [](double power) { return static_cast<int>(std::floor(power - 0.05)); };
        const auto above = [](double power) { return static_cast<int>(std::ceil(power + 0.2)); };
        m_powers = QRect(QPoint(below(std::ranges::min(intensities)), below(std::ranges::min(rates))),
                         QPoint(above(std::ranges::max(intensities)), above(std::ranges::max(rates))));
    }
    redraw();
}

void Roofline::setSelected(std::size_t row)
{
    m_selected = row;
    canvas()->update();
}

QRectF Roofline::arrange(QRectF room)
{
    return room.adjusted(fontMetrics().horizontalAdvance(QStringLiteral("100 MFLOP/s")) + 12, lineHeight() / 2.0 + 2,
                         -22, -4 - 2 * lineHeight());
}

QPointF Roofline::pixelOf(double flopsPerByte, double flopsPerSecond) const
{
    const double across = (std::log10(flopsPerByte) - m_powers.left()) / (m_powers.right() - m_powers.left());
    const double up = (std::log10(flopsPerSecond) - m_powers.top()) / (m_powers.bottom() - m_powers.top());
    return {plot().left() + across * plot().width(), plot().bottom() - up * plot().height()};
}

QPointF Roofline::positionOf(const RooflineData::Point& point) const
{
    return pixelOf(point.flopsPerByte, point.flopsPerSecond);
}

void Roofline::paintAxes(QPainter& painter) const
{
    painter.setPen(theme().muted);
    for (int power = m_powers.left(); power <= m_powers.right(); ++power) {
        const double x = std::round(pixelOf(std::pow(10, power), 1).x());
        painter.fillRect(QRectF(x, plot().top(), 1, plot().height()), theme().grid);
        painter.drawText(QRectF(x - 40, plot().bottom() + 4, 80, lineHeight()), Qt::AlignHCenter,
                         QString::number(std::pow(10, power)));
    }
    const int stride = 1 + static_cast<int>(m_powers.height() * lineHeight() / plot().height());
    for (int power = m_powers.bottom(); power >= m_powers.top(); power -= stride) {
        const double y = std::round(pixelOf(1, std::pow(10, power)).y());
        painter.fillRect(QRectF(plot().left(), y, plot().width(), 1), theme().grid);
        painter.drawText(QRectF(0, y - 20, plot().left() - 8, 40), Qt::AlignRight | Qt::AlignVCenter,
                         rateOfPower(power));
    }
    paintAxisTitle(painter, tr("FLOPs for each byte"));
}

void Roofline::paintRoofs(QPainter& painter) const
{
    if (!m_data.bytesPerSecond)
        return;
    const double bandwidth = *m_data.bytesPerSecond;
    const double least = std::pow(10, m_powers.left());
    const double most = std::pow(10, m_powers.right());
    const double ridge = m_data.roofs.empty() ? most : m_data.roofs.front().second / bandwidth;
    painter.save();
    painter.setClipRect(plot());
    painter.setPen(QPen(theme().muted, 1.5));
    painter.drawLine(pixelOf(least, least * bandwidth), pixelOf(ridge, ridge * bandwidth));
    QStringList peaks{tr("memory %1").arg(qs(formatRate(bandwidth, "B/s")))};
    for (const auto& [type, peak] : m_data.roofs) {
        painter.drawLine(pixelOf(peak / bandwidth, peak), pixelOf(most, peak));
        peaks.insert(peaks.size() - 1, type + u' ' + qs(formatRate(peak, "FLOP/s")));
    }
    // Nothing can lie in this corner, which is above the roof.
    painter.drawText(plot().adjusted(8, 4, 0, 0), Qt::AlignLeft | Qt::AlignTop, peaks.join(u'\n'));
    painter.restore();
}

void Roofline::paintUnder(QPainter& painter) const
{
    paintAxes(painter);
    painter.setRenderHint(QPainter::Antialiasing);
    paintRoofs(painter);
    painter.setPen(QPen(theme().surface, 1));
    for (const RooflineData::Point& point : m_data.points) {
        painter.setBrush(withAlpha(colors::series(indexOf(point.workClass)), 210));
        painter.drawEllipse(positionOf(point), radiusOf(point), radiusOf(point));
    }
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(theme().text, 1.5));
    for (const RooflineData::Point& point : m_data.points) {
        if (point.row == m_selected)
            painter.drawEllipse(positionOf(point), radiusOf(point) + 2, radiusOf(point) + 2);
    }
}

const RooflineData::Point* Roofline::pointAt(QPointF position) const
{
    const auto distanceOf = [&](const RooflineData::Point& point) {
        return QLineF(positionOf(point), position).length();
    };
    const auto nearest = std::ranges::min_element(m_data.points, {}, distanceOf);
    return nearest != m_data.points.end() && distanceOf(*nearest) <= radiusOf(*nearest) + 4 ? &*nearest : nullptr;
}

QString Roofline::hoverText(QPointF position) const
{
    const RooflineData::Point* point = pointAt(position);
    return point != nullptr ? point->text : QString();
}

bool Roofline::handle(QEvent& event)
{
    if (event.type() != QEvent::MouseButtonPress && event.type() != QEvent::MouseButtonDblClick)
        return false;
    const RooflineData::Point* point = pointAt(static_cast<QMouseEvent&>(event).position());
    if (point != nullptr && event.type() == QEvent::MouseButtonDblClick)
        emit doubleClicked(point->row);
    else if (point != nullptr)
        emit clicked(point->row);
    return true;
}

} // namespace stepscope::views
