#include "views/memory/SegmentChart.h"

#include "core/base/Units.h"
#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

#include <QMouseEvent>
#include <QPainter>

#include <cmath>

namespace stepscope::views {
namespace {

using BlockState = SegmentBlock::State;

constexpr double kSegmentLineGap = 4;

QColor colorOfState(BlockState state)
{
    if (state == BlockState::Free)
        return withAlpha(colors::kIdle, 90);
    return state == BlockState::Pending ? colors::kCommunication : colors::kCompute;
}

} // namespace

SegmentChart::SegmentChart() : Chart(tr("Segment map"))
{
    setEmptyText(tr("No memory is reserved here."));
}

void SegmentChart::setSegments(RankPtr rank, std::shared_ptr<const SegmentMap> map)
{
    m_rank = std::move(rank);
    m_map = std::move(map);
    m_chosen.reset();
    m_starts.clear();
    std::vector<LegendEntry> legend{
        {tr("In use: %1").arg(qs(formatBytes(m_map->allocatedBytes))), colorOfState(BlockState::Allocated)},
        {tr("Free: %1").arg(qs(formatBytes(m_map->freeBytes))), colorOfState(BlockState::Free)},
        {tr("Largest free block: %1").arg(qs(formatBytes(m_map->largestFreeBytes))), colors::kOverlap}};
    const auto hasPending = [](const SegmentState& segment) {
        return std::ranges::count(segment.blocks, BlockState::Pending, &SegmentBlock::state) > 0;
    };
    if (std::ranges::any_of(m_map->segments, hasPending))
        legend.push_back({tr("Released, and waiting for a stream"), colorOfState(BlockState::Pending)});
    setLegend(std::move(legend));
    redraw();
}

void SegmentChart::setChosen(std::optional<std::size_t> segment)
{
    m_chosen = segment < m_starts.size() ? segment : std::nullopt;
    canvas()->update();
}

QRectF SegmentChart::arrange(QRectF room)
{
    const double lines = std::max(1.0, std::floor(room.height() / (lineHeight() + 14)));
    m_lineHeight = room.height() / lines;
    // The gaps between segments take at most a fifth of the room, and what is left has one scale.
    const double length = lines * std::max(room.width(), 1.0);
    const auto count = static_cast<double>(m_map->segments.size());
    const double gap = std::min(5.0, length / 5 / count);
    m_pixelsPerByte = (length - gap * count) / static_cast<double>(m_map->reservedBytes);
    m_starts.clear();
    double start = 0;
    for (const SegmentState& segment : m_map->segments) {
        m_starts.push_back(start);
        start += static_cast<double>(segment.bytes) * m_pixelsPerByte + gap;
    }
    return room;
}

std::vector<QRectF> SegmentChart::rectsOf(std::size_t segment, std::int64_t offsetBytes, std::int64_t bytes) const
{
    const double width = std::max(plot().width(), 1.0);
    const double from = m_starts[segment] + static_cast<double>(offsetBytes) * m_pixelsPerByte;
    const double to = from + static_cast<double>(bytes) * m_pixelsPerByte;
    std::vector<QRectF> rects;
    for (auto line = static_cast<int>(from / width); line * width < to && line * m_lineHeight < plot().height();
         ++line) {
        const double left = std::max(from - line * width, 0.0);
        rects.emplace_back(plot().left() + left, plot().top() + line * m_lineHeight,
                           std::min(to - line * width, width) - left, m_lineHeight - kSegmentLineGap);
    }
    return rects;
}

std::string_view SegmentChart::holderOf(const SegmentBlock& block) const
{
    const CallStack* stack = callStackOf(*m_rank, block.stack);
    return stack != nullptr ? m_rank->text(stack->operatorName) : std::string_view();
}

void SegmentChart::paintBlocks(QPainter& painter, std::size_t segment) const
{
    const SegmentState& state = m_map->segments[segment];
    for (const QRectF& rect : rectsOf(segment, 0, state.bytes))
        painter.fillRect(rect, colorOfState(BlockState::Free));
    std::optional<std::int64_t> paintedPixel;
    for (const SegmentBlock& block : state.blocks) {
        // Of the many blocks that may share a pixel, one is enough.
        const std::int64_t endPixel =
            roundToInteger(static_cast<double>(block.offsetBytes + block.bytes) * m_pixelsPerByte);
        if (block.state == BlockState::Free || std::exchange(paintedPixel, endPixel) == endPixel)
            continue;
        for (QRectF rect : rectsOf(segment, block.offsetBytes, block.bytes)) {
            rect.setWidth(rect.width() > 4 ? rect.width() - 1 : std::max(rect.width(), 1.0));
            painter.fillRect(rect, colorOfState(block.state));
            if (rect.width() > 60) {
                painter.setPen(Qt::white);
                const QString name = holderOf(block).empty() ? qs(formatBytes(block.bytes)) : qs(holderOf(block));
                painter.drawText(rect.adjusted(4, 0, -4, 0), Qt::AlignVCenter,
                                 fontMetrics().elidedText(name, Qt::ElideRight, static_cast<int>(rect.width()) - 8));
            }
        }
    }
}

void SegmentChart::paintLargestFree(QPainter& painter) const
{
    const auto segment = std::ranges::max_element(m_map->segments, {}, &SegmentState::largestFreeBytes);
    for (const SegmentBlock& block : segment->blocks) {
        if (block.state != BlockState::Free || block.bytes != m_map->largestFreeBytes)
            continue;
        const auto index = static_cast<std::size_t>(segment - m_map->segments.begin());
        for (QRectF rect : rectsOf(index, block.offsetBytes, block.bytes)) {
            rect.setWidth(std::max(rect.width(), 2.0));
            painter.fillRect(rect, colors::kOverlap);
        }
        return;
    }
}

void SegmentChart::paintUnder(QPainter& painter) const
{
    for (std::size_t segment = 0; segment < m_starts.size(); ++segment)
        paintBlocks(painter, segment);
    paintLargestFree(painter);
    if (m_chosen) {
        painter.setPen(QPen(theme().text, 2));
        painter.setBrush(Qt::NoBrush);
        for (const QRectF& rect : rectsOf(*m_chosen, 0, m_map->segments[*m_chosen].bytes))
            painter.drawRect(rect);
    }
}

std::optional<SegmentChart::Hit> SegmentChart::hitAt(QPointF position) const
{
    if (isEmpty() || m_starts.empty() || !plot().contains(position))
        return {};
    const double along =
        std::floor((position.y() - plot().top()) / m_lineHeight) * plot().width() + position.x() - plot().left();
    const auto segment = static_cast<std::size_t>(std::ranges::upper_bound(m_starts, along) - m_starts.begin()) - 1;
    const std::int64_t offsetBytes = roundToInteger((along - m_starts[segment]) / m_pixelsPerByte);
    const SegmentState& state = m_map->segments[segment];
    if (offsetBytes >= state.bytes)
        return {};
    return Hit{segment, &*(std::ranges::upper_bound(state.blocks, offsetBytes, {}, &SegmentBlock::offsetBytes) - 1)};
}

QString SegmentChart::hoverText(QPointF position) const
{
    const std::optional<Hit> hit = hitAt(position);
    if (!hit)
        return {};
    const QString size = qs(formatBytes(hit->block->bytes));
    QString block = tr("In use: %1").arg(size);
    if (hit->block->state != BlockState::Allocated)
        block =
            hit->block->state == BlockState::Free ? tr("Free: %1").arg(size) : tr("Waiting for a stream: %1").arg(size);
    const SegmentState& segment = m_map->segments[hit->segment];
    return (qs(holderOf(*hit->block)) + u'\n' + block + u'\n' +
            tr("In a segment of %1 at 0x%2").arg(qs(formatBytes(segment.bytes)), QString::number(segment.address, 16)))
        .trimmed();
}

bool SegmentChart::handle(QEvent& event)
{
    if (event.type() != QEvent::MouseButtonPress)
        return false;
    if (const std::optional<Hit> hit = hitAt(static_cast<QMouseEvent&>(event).position())) {
        setChosen(hit->segment);
        emit clicked(hit->segment);
    }
    return true;
}

} // namespace stepscope::views
