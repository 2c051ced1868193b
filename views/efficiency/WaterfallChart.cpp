#include "views/efficiency/WaterfallChart.h"

#include "core/base/Units.h"
#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

#include <QPainter>

namespace stepscope::views {
namespace {

constexpr int kMostWaterfallBars = 9;

QColor colorOfPart(WaterfallPart::Sort sort)
{
    switch (sort) {
    case WaterfallPart::Sort::Limit:
        return colors::kOverlap;
    case WaterfallPart::Sort::Excess:
        return colors::kCompute;
    case WaterfallPart::Sort::Unmodelled:
        return withAlpha(colors::kCompute, 110);
    case WaterfallPart::Sort::Communication:
        return colors::kCommunication;
    default:
        return colors::kIdle;
    }
}

/// The time of the least part that gets a bar of its own.
TimeNs leastShownNs(const std::vector<WaterfallPart>& parts, std::size_t mostBars)
{
    std::vector<TimeNs> timesNs;
    std::ranges::transform(parts, std::back_inserter(timesNs), &WaterfallPart::timeNs);
    std::ranges::sort(timesNs, std::greater());
    return timesNs.size() <= mostBars + 1 ? 0 : timesNs[mostBars - 1];
}

} // namespace

void WaterfallChart::setWaterfall(const Waterfall& waterfall)
{
    m_parts = partsOf(waterfall);
    std::erase_if(m_parts, [](const WaterfallPart& part) { return part.timeNs <= 0; });
    makeBars(kMostWaterfallBars);
    redraw();
}

void WaterfallChart::makeBars(int mostBars)
{
    const TimeNs leastNs = leastShownNs(m_parts, mostBars);
    m_bars.clear();
    Bar rest{tr("Smaller parts"), withAlpha(colors::kIdle, 120)};
    for (const WaterfallPart& part : m_parts) {
        if (part.timeNs >= leastNs || part.sort == WaterfallPart::Sort::Limit) {
            m_bars.push_back({qs(part.title), colorOfPart(part.sort), rest.fromNs, part.timeNs});
            rest.fromNs += part.timeNs;
        } else {
            rest.timeNs += part.timeNs;
            rest.members += u'\n' + qs(part.title) + QStringLiteral("  ") + durationText(part.timeNs);
        }
    }
    if (rest.timeNs > 0)
        m_bars.push_back(rest);
    if (!m_bars.empty())
        m_bars.push_back({tr("The step"), QColor(0x6b, 0x74, 0x86), 0, rest.fromNs + rest.timeNs});
}

QString WaterfallChart::amountOf(const Bar& bar) const
{
    const double percent = 100 * static_cast<double>(bar.timeNs) / static_cast<double>(m_bars.back().timeNs);
    return durationText(bar.timeNs) + QStringLiteral(" · ") + qs(formatPercent(percent));
}

QRectF WaterfallChart::arrange(QRectF room)
{
    // Beside the parts stand the rest, the step, the axis, and maybe a limit that is too small to be among them.
    constexpr int kOtherLines = 4;
    makeBars(std::clamp(static_cast<int>(room.height()) / (lineHeight() - 1) - kOtherLines, 3, kMostWaterfallBars));
    int widestTitle = 0;
    int widestAmount = 0;
    for (const Bar& bar : m_bars) {
        widestTitle = std::max(widestTitle, fontMetrics().horizontalAdvance(bar.title));
        widestAmount = std::max(widestAmount, fontMetrics().horizontalAdvance(amountOf(bar)));
    }
    room.adjust(std::min(widestTitle + 12.0, room.width() * 0.45), 0, -widestAmount - 14, -lineHeight() - 4);
    const auto tickCount = static_cast<int>(room.width() / 70);
    m_ticks = ticksFor(0, static_cast<double>(m_bars.back().timeNs), tickCount, CellKind::Duration);
    return room;
}

void WaterfallChart::paintUnder(QPainter& painter) const
{
    paintValueAxis(painter, Qt::Horizontal, m_ticks, CellKind::Duration);
    const double band = plot().height() / static_cast<double>(m_bars.size());
    const double thickness = std::min(20.0, band * 0.72);
    const double pixelsEachNs = plot().width() / m_ticks.back();
    double middle = plot().top() + band / 2;
    for (const Bar& bar : m_bars) {
        painter.fillRect(QRectF(plot().left() + static_cast<double>(bar.fromNs) * pixelsEachNs, middle - thickness / 2,
                                std::max(1.0, static_cast<double>(bar.timeNs) * pixelsEachNs), thickness),
                         bar.color);
        const QRectF line(0, middle - lineHeight() / 2.0, plot().left() - 8, lineHeight());
        painter.setPen(theme().text);
        painter.drawText(line, Qt::AlignRight | Qt::AlignVCenter,
                         fontMetrics().elidedText(bar.title, Qt::ElideMiddle, static_cast<int>(line.width())));
        painter.setPen(theme().muted);
        painter.drawText(QRectF(0, line.top(), canvas()->width() - 2, line.height()), Qt::AlignRight | Qt::AlignVCenter,
                         amountOf(bar));
        middle += band;
    }
}

QString WaterfallChart::hoverText(QPointF position) const
{
    const double share = (position.y() - plot().top()) / plot().height();
    if (isEmpty() || share < 0 || share >= 1)
        return {};
    const Bar& bar = m_bars[static_cast<std::size_t>(share * static_cast<double>(m_bars.size()))];
    return bar.title + u'\n' + amountOf(bar) + bar.members;
}

} // namespace stepscope::views
