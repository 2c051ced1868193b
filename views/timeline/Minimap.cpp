#include "views/timeline/Minimap.h"

#include "views/session/StepText.h"
#include "views/timeline/LanePainter.h"
#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include <numeric>

namespace stepscope::views {

Minimap::Minimap(Session& session, Viewport& viewport, QWidget* parent)
    : QWidget(parent), m_session(session), m_viewport(viewport)
{
    setAccessibleName(tr("Steps and minimap"));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFixedHeight(stripHeight() + 24);
    setCursor(Qt::PointingHandCursor);
    connect(&viewport, &Viewport::changed, this, qOverload<>(&QWidget::update));
    for (const auto signal : {&Selection::ranksChanged, &Selection::scopeChanged})
        connect(&session.selection(), signal, this, &Minimap::invalidate);
    connect(&session.overlays(), &Overlays::highlightChanged, this, &Minimap::invalidate);
    connect(&session.annotations(), &Annotations::notesChanged, this, &Minimap::invalidate);
}

void Minimap::invalidate()
{
    m_picture = {};
    update();
}

TimeScale Minimap::scale() const
{
    return {m_viewport.whole(), 0, static_cast<double>(std::max(1, width()))};
}

const Step* Minimap::stepAt(QPointF position) const
{
    const Rank* rank = m_selection.steppedRank();
    if (rank == nullptr || position.y() >= stripHeight())
        return nullptr;
    return rank->stepAt(scale().timeAt(position.x()) - m_selection.shiftNs(rank->number));
}

QRectF Minimap::viewRect() const
{
    const double left = scale().pixelOf(m_viewport.view().startNs);
    const double width = scale().pixelOf(m_viewport.view().endNs) - left;
    const double spare = std::max(0.0, 3 - width) / 2;
    return {left - spare, static_cast<double>(stripHeight()), width + 2 * spare,
            static_cast<double>(height() - stripHeight())};
}

void Minimap::paintActivity()
{
    constexpr std::size_t kMostStrips = 8;
    std::vector<std::pair<const Rank*, const Track*>> strips;
    for (const RankPtr& rank : m_selection.ranks()) {
        const std::size_t before = strips.size();
        for (const TrackKind kind : {TrackKind::Compute, TrackKind::Communication}) {
            if (const Track* track = rank->derivedTrack(kind))
                strips.emplace_back(rank.get(), track);
        }
        const bool hasDevice = strips.size() > before;
        for (const Track& track : rank->tracks) {
            if (!hasDevice && !track.isDerived() && strips.size() < before + 3)
                strips.emplace_back(rank.get(), &track);
        }
    }
    strips.resize(std::min(strips.size(), kMostStrips));

    Raster raster(m_picture);
    SliceLook look;
    const std::vector<QRgb> background(m_picture.width(), theme().surface.rgb());
    LanePainter lanes(raster, look, nullptr, background);
    const int top = static_cast<int>((stripHeight() + 3) * devicePixelRatio());
    const int room = m_picture.height() - top - static_cast<int>(3 * devicePixelRatio());
    const auto count = static_cast<int>(strips.size());
    for (int index = 0; index < count; ++index) {
        const auto [rank, track] = strips[index];
        const TimeScale own{scale().view.shifted(-m_selection.shiftNs(rank->number)), 0,
                            static_cast<double>(raster.width())};
        lanes.paintLane(*rank, *track, 0, {own, top + room * index / count, top + room * (index + 1) / count - 1});
    }
}

void Minimap::paintSteps(QPainter& painter) const
{
    const Rank* rank = m_selection.steppedRank();
    if (rank == nullptr) {
        painter.setPen(theme().muted);
        painter.drawText(QRect(8, 0, width(), stripHeight()), Qt::AlignVCenter,
                         tr("No steps. Right-click a slice to use it as the step marker."));
        return;
    }
    const TimeScale own{scale().view.shifted(-m_selection.shiftNs(rank->number)), 0, scale().width};
    const auto end = rank->steps.end();
    for (auto step = rank->steps.begin(); step != end;) {
        const double left = std::floor(own.pixelOf(step->range.startNs));
        const QRectF box(left, 2, std::max(1.0, std::floor(own.pixelOf(step->range.endNs)) - left - 1),
                         stripHeight() - 3);
        const bool chosen = m_selection.steps() && m_selection.steps()->contains(step->number);
        painter.fillRect(box, chosen ? theme().accent : theme().accentSoft);
        painter.setPen(chosen ? theme().surface : theme().text);
        for (const QString& text :
             {StepText::title(*step), tr("Step %1").arg(step->number), QString::number(step->number)}) {
            if (box.width() > 8 && fontMetrics().horizontalAdvance(text) + 4 < box.width()) {
                painter.drawText(box, Qt::AlignCenter, text);
                break;
            }
        }
        const TimeNs nextNs = own.timeAt(box.right() + 1);
        step = std::partition_point(step + 1, end, [&](const Step& each) { return each.range.endNs <= nextNs; });
    }
}

void Minimap::paintEvent(QPaintEvent* /*event*/)
{
    if (m_picture.size() != size() * devicePixelRatio()) {
        m_picture = QImage(size() * devicePixelRatio(), QImage::Format_RGB32);
        m_picture.setDevicePixelRatio(devicePixelRatio());
        m_picture.fill(theme().surface);
        paintActivity();
        QPainter painter(&m_picture);
        painter.setFont(font());
        paintSteps(painter);
        for (const Note& note : m_session.annotations().notes()) {
            const double x = scale().pixelOf(note.range.startNs + m_selection.shiftNs(note.rank));
            painter.fillRect(QRectF(x, stripHeight(), 2, height()), colors::series(6));
        }
    }
    QPainter painter(this);
    painter.drawImage(0, 0, m_picture);
    const QRectF box = viewRect() & QRectF(rect());
    const QColor veil = withAlpha(theme().window, 170);
    painter.fillRect(QRectF(0, box.top(), box.left(), box.height()), veil);
    painter.fillRect(QRectF(box.right(), box.top(), width() - box.right(), box.height()), veil);
    painter.setPen(theme().accent);
    painter.drawRect(box.toRect().adjusted(0, 0, -1, -1));
}

bool Minimap::event(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::StyleChange)
        invalidate();
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QString text = tr("Drag to move the view, or to pick a new one.");
    if (const Step* step = stepAt(help->pos())) {
        text = tr("%1 takes %2.\nClick to zoom to it. Shift+click selects steps for every page.")
                   .arg(StepText::title(*step), durationText(step->range.durationNs()));
    }
    QToolTip::showText(help->globalPos(), plainTip(text), this);
    return true;
}

void Minimap::mousePressEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton)
        return;
    m_pressedX = event->position().x();
    m_moved = false;
    const bool canMove = viewRect().width() < 0.9 * width();
    const bool grabs = canMove && viewRect().adjusted(-4, 0, 4, 0).contains(event->position());
    m_draggedView = grabs ? std::optional(m_viewport.view()) : std::nullopt;
}

void Minimap::mouseMoveEvent(QMouseEvent* event)
{
    const double x = std::clamp<double>(event->position().x(), 0, width());
    if (!m_pressedX || (!m_moved && std::abs(x - *m_pressedX) < 3))
        return;
    m_moved = true;
    const TimeNs fromNs = scale().timeAt(*m_pressedX);
    const TimeNs toNs = scale().timeAt(x);
    m_viewport.move(m_draggedView ? m_draggedView->shifted(toNs - fromNs)
                                  : TimeRange{std::min(fromNs, toNs), std::max(fromNs, toNs)});
}

void Minimap::mouseReleaseEvent(QMouseEvent* event)
{
    if (!std::exchange(m_pressedX, {}) || m_moved)
        return;
    const Step* step = stepAt(event->position());
    if (step == nullptr) {
        const TimeRange view = m_viewport.view();
        m_viewport.jump(view.shifted(scale().timeAt(event->position().x()) - std::midpoint(view.startNs, view.endNs)));
    } else if (event->modifiers().testFlag(Qt::ShiftModifier)) {
        const StepRange earlier = m_selection.steps().value_or(StepRange{step->number, step->number});
        m_selection.setSteps(StepRange{std::min(earlier.first, step->number), std::max(earlier.last, step->number)});
    } else {
        m_viewport.fit(extentOf(*step).shifted(m_selection.shiftNs(m_selection.steppedRank()->number)));
    }
}

} // namespace stepscope::views
