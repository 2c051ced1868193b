#include "views/ranks/StageChart.h"

#include "views/ranks/RankPictures.h"
#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace stepscope::views {
namespace {

Chart::LegendEntry lookOf(StageActivity activity)
{
    switch (activity) {
    case StageActivity::Forward:
        return {StageChart::tr("Forward"), colors::kCompute};
    case StageActivity::Backward:
        return {StageChart::tr("Backward"), colors::kOverlap};
    case StageActivity::Optimizer:
        return {StageChart::tr("Optimizer"), QColor(0x8e, 0x6c, 0xd0)};
    case StageActivity::Compute:
        return {StageChart::tr("Compute, phase unknown"), QColor(0x6f, 0x93, 0xbd)};
    case StageActivity::Bubble:
        return {StageChart::tr("Bubble"), kBubbleColor};
    case StageActivity::Transfer:
        return {StageChart::tr("Transfer"), colors::kMarker};
    default:
        return {StageChart::tr("Collectives"), colors::kCommunication};
    }
}

QString laneName(const StageLane& lane)
{
    return lane.stage ? StageChart::tr("Stage %1, rank %2").arg(*lane.stage).arg(lane.rank)
                      : StageChart::tr("Rank %1").arg(lane.rank);
}

} // namespace

StageChart::StageChart() : Chart(tr("Pipeline"))
{
    setEmptyText(tr("The profile does not say when the stages sent and received."));
}

void StageChart::setLanes(StageLanes lanes)
{
    m_lanes = std::move(lanes);
    setTitle(m_lanes.step ? tr("Pipeline, in step %1").arg(*m_lanes.step) : tr("Pipeline"));
    std::set<StageActivity> activities;
    for (const StageLane& lane : m_lanes.lanes) {
        for (const StageLane::Piece& piece : lane.pieces)
            activities.insert(piece.activity);
    }
    std::vector<LegendEntry> legend;
    std::ranges::transform(activities, std::back_inserter(legend), lookOf);
    const bool hasKernels = std::ranges::all_of(m_lanes.lanes, &StageLane::hasKernels);
    if (!legend.empty())
        legend.push_back({hasKernels ? tr("Idle") : tr("Compute or idle, not recorded"), theme().grid});
    setLegend(std::move(legend));
    redraw();
}

QRectF StageChart::arrange(QRectF room)
{
    int widest = 0;
    for (const StageLane& lane : m_lanes.lanes)
        widest = std::max(widest, fontMetrics().horizontalAdvance(laneName(lane)));
    return room.adjusted(widest + 10, 4, -20, -lineHeight() - 8);
}

QRectF StageChart::bandOf(std::size_t lane) const
{
    constexpr double kTallest = 56;
    const double pitch = plot().height() / static_cast<double>(m_lanes.lanes.size());
    const double height = std::min(kTallest, pitch * 0.8);
    return {plot().left(), plot().top() + pitch * (static_cast<double>(lane) + 0.5) - height / 2, plot().width(),
            height};
}

QRectF StageChart::rectOf(std::size_t lane, const StageLane::Piece& piece) const
{
    const TimeNs shiftNs = m_lanes.lanes[lane].shiftNs;
    QRectF box = bandOf(lane);
    box.setLeft(scale().pixelOf(saturatingAdd(piece.range.startNs, shiftNs)));
    box.setRight(scale().pixelOf(saturatingAdd(piece.range.endNs, shiftNs)));
    // Transfers are short, and are what ties the stages together.
    if (piece.activity == StageActivity::Transfer)
        box.setLeft(std::min(box.left(), box.right() - 2));
    return box;
}

void StageChart::paintUnder(QPainter& painter) const
{
    const TimeNs stepNs = scale().tickStepNs(80);
    for (const TimeNs tickNs : scale().ticks(m_lanes.range.startNs, stepNs)) {
        const double x = scale().pixelOf(tickNs);
        painter.fillRect(QRectF(x, plot().top(), 1, plot().height()), theme().grid);
        painter.drawText(QRectF(x - 50, plot().bottom() + 4, 100, lineHeight()), Qt::AlignHCenter,
                         durationText(tickNs - m_lanes.range.startNs));
    }
    // A piece that is narrower than a pixel then tints it by its share.
    painter.setRenderHint(QPainter::Antialiasing);
    const auto labelStride = static_cast<std::size_t>(
        std::ceil(lineHeight() * static_cast<double>(m_lanes.lanes.size()) / std::max(1.0, plot().height())));
    for (std::size_t lane = 0; lane < m_lanes.lanes.size(); ++lane) {
        const QRectF band = bandOf(lane);
        if (lane % labelStride == 0) {
            painter.drawText(QRectF(0, band.center().y() - 20, plot().left() - 8, 40),
                             Qt::AlignRight | Qt::AlignVCenter, laneName(m_lanes.lanes[lane]));
        }
        painter.fillRect(band, theme().grid);
        for (const StageLane::Piece& piece : m_lanes.lanes[lane].pieces)
            painter.fillRect(rectOf(lane, piece), lookOf(piece.activity).color);
    }
}

std::pair<std::size_t, const StageLane::Piece*> StageChart::pieceAt(QPointF position) const
{
    for (std::size_t lane = 0; lane < m_lanes.lanes.size(); ++lane) {
        if (!bandOf(lane).contains(position))
            continue;
        const std::vector<StageLane::Piece>& pieces = m_lanes.lanes[lane].pieces;
        const auto piece = std::find_if(pieces.rbegin(), pieces.rend(), [&](const StageLane::Piece& each) {
            return rectOf(lane, each).contains(position);
        });
        return {lane, piece == pieces.rend() ? nullptr : &*piece};
    }
    return {0, nullptr};
}

QString StageChart::hoverText(QPointF position) const
{
    const auto [lane, piece] = pieceAt(position);
    if (piece == nullptr)
        return {};
    return QStringLiteral("%1\n%2: %3")
        .arg(laneName(m_lanes.lanes[lane]), lookOf(piece->activity).name, durationText(piece->range.durationNs()));
}

bool StageChart::handle(QEvent& event)
{
    if (event.type() != QEvent::MouseButtonDblClick)
        return false;
    if (const auto [lane, piece] = pieceAt(static_cast<QMouseEvent&>(event).position()); piece != nullptr)
        emit activated({m_lanes.lanes[lane].rank, piece->range});
    return true;
}

} // namespace stepscope::views
