#include "views/timeline/TimelineMouse.h"

#include "views/session/StepText.h"
#include "views/timeline/TimelineKeys.h"
#include "views/timeline/TimelineView.h"
#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

#include <QMenu>
#include <QMouseEvent>
#include <QPainter>

#include <cmath>

namespace stepscope::views {

bool TimelineMouse::handle(QEvent& event)
{
    switch (event.type()) {
    case QEvent::MouseButtonPress:
        press(static_cast<QMouseEvent&>(event));
        break;
    case QEvent::MouseMove:
        move(static_cast<QMouseEvent&>(event));
        break;
    case QEvent::MouseButtonRelease:
        release(static_cast<QMouseEvent&>(event));
        break;
    case QEvent::MouseButtonDblClick:
        if (const auto& mouse = static_cast<QMouseEvent&>(event); mouse.button() == Qt::LeftButton)
            doubleClick(mouse.position());
        break;
    case QEvent::Wheel:
        wheel(static_cast<QWheelEvent&>(event));
        break;
    case QEvent::NativeGesture:
        if (const auto& pinch = static_cast<QNativeGestureEvent&>(event); pinch.gestureType() == Qt::ZoomNativeGesture)
            zoomAt(pinch.position().x(), std::exp(-pinch.value()));
        break;
    case QEvent::ContextMenu: {
        const auto& menu = static_cast<QContextMenuEvent&>(event);
        showMenu(menu.pos(), menu.reason() == QContextMenuEvent::Keyboard);
        break;
    }
    case QEvent::Leave: {
        m_pointer.reset();
        QStatusTipEvent tip({});
        QCoreApplication::sendEvent(&m_view, &tip);
        break;
    }
    default:
        return false;
    }
    event.accept();
    m_view.update();
    return true;
}

bool TimelineMouse::isOnDivider(QPointF position) const
{
    return position.x() >= m_view.headerWidth() - 5 && position.x() < m_view.headerWidth();
}

void TimelineMouse::press(const QMouseEvent& event)
{
    const Scene scene = m_view.scene();
    m_view.setFocus();
    m_pointer = m_pressed = event.position();
    m_pressedNs = scene.snappedTimeAt(m_pressed);
    m_pressedScroll = scene.scroll;
    m_moved = false;
    if (event.button() == Qt::MiddleButton ||
        (event.button() == Qt::LeftButton && event.modifiers() == Qt::ShiftModifier))
        m_gesture = Gesture::Pan;
    else if (event.button() != Qt::LeftButton)
        m_gesture = Gesture::None;
    else if (isOnDivider(m_pressed))
        m_gesture = Gesture::ResizeHeaders;
    else
        m_gesture = m_pressed.x() < scene.scale.left ? Gesture::MoveRow : Gesture::Select;
    if (const Row* row = scene.rowAt(m_pressed.toPoint().y()); row != nullptr && m_gesture != Gesture::Pan)
        m_view.setCurrentRow(*row);
}

void TimelineMouse::move(const QMouseEvent& event)
{
    const QPointF position = event.position();
    const QPointF step = position - std::exchange(m_pointer, position).value_or(position);
    const Scene scene = m_view.scene();
    m_moved = m_moved || (m_gesture != Gesture::None && (position - m_pressed).manhattanLength() > 3);
    if (m_gesture == Gesture::Pan) {
        m_view.viewport().move(panned(scene.scale.view, -step.x() / scene.scale.width));
        m_view.scrollBy(-step.toPoint().y());
    } else if (m_gesture == Gesture::ResizeHeaders) {
        m_view.setHeaderWidth(position.toPoint().x());
    } else if (m_gesture == Gesture::Select && m_moved) {
        m_area = areaTo(position);
    }
    const bool resizes = m_gesture == Gesture::ResizeHeaders || (m_gesture == Gesture::None && isOnDivider(position));
    m_view.setCursor(m_gesture == Gesture::Pan ? Qt::ClosedHandCursor : resizes ? Qt::SplitHCursor : Qt::ArrowCursor);

    const TimeNs timeNs = scene.scale.timeAt(position.x());
    const QString time = offsetText(saturatingAdd(timeNs, -scene.selection.originNs()), 1);
    QStatusTipEvent tip(position.x() < scene.scale.left ? QString() : tr("Cursor at %1").arg(time));
    QCoreApplication::sendEvent(&m_view, &tip);
}

Area TimelineMouse::areaTo(QPointF position) const
{
    const Scene scene = m_view.scene();
    const TimeNs timeNs = scene.snappedTimeAt(position);
    Area area{{std::min(m_pressedNs, timeNs), std::max(m_pressedNs, timeNs)}, {}};
    if (m_pressed.y() < scene.rulerHeight)
        return area;
    // The wheel may have scrolled since the press.
    const bool startsPinned = m_pressed.y() < scene.scrollingTop();
    const double from = m_pressed.y() - (startsPinned ? 0 : static_cast<double>(scene.scroll - m_pressedScroll));
    const double top = std::min(from, position.y());
    const double bottom = std::max(from, position.y());
    const auto take = [&](std::span<const Row> rows) {
        for (const Row& row : rows) {
            if (row.track != nullptr && scene.topOf(row) <= bottom && scene.topOf(row) + row.height > top)
                area.tracks.emplace(row.rank->number, row.trackId());
        }
    };
    const bool touchesPinned = startsPinned || position.y() < scene.scrollingTop();
    if (touchesPinned)
        take(scene.visibleRows(true));
    if (!startsPinned || position.y() >= scene.scrollingTop())
        take(touchesPinned ? scene.visibleRows(false) : std::span(scene.rows.scrolling));
    return area;
}

void TimelineMouse::release(const QMouseEvent& event)
{
    const Gesture gesture = std::exchange(m_gesture, Gesture::None);
    m_area.reset();
    m_view.unsetCursor();
    if (gesture != Gesture::Select && gesture != Gesture::MoveRow)
        return;
    if (!m_moved) {
        click(event.position());
    } else if (gesture == Gesture::MoveRow) {
        dropRow(event.position().toPoint().y());
    } else if (Area area = areaTo(event.position()); !area.range.empty()) {
        m_view.selection().setSlice({});
        m_view.selection().setArea(std::move(area));
    }
}

void TimelineMouse::click(QPointF position)
{
    const Scene scene = m_view.scene();
    Selection& selection = m_view.selection();
    const Scene::Hit hit = scene.hitAt(position);
    if (const auto note = scene.noteAt(position)) {
        if (const TimeRange range = scene.rangeOf(m_view.session().annotations().notes()[*note]); !range.empty())
            selection.setArea(Area{range, {}});
    } else if (hit.row != nullptr && (hit.row->isHeading() || position.x() < scene.scale.left)) {
        if (hit.row->aligned || hit.row->isHeading() || position.x() < 32)
            m_view.keys().toggleCollapsed();
    } else if (hit.range != nullptr) {
        selection.setSlice(SliceRef{hit.row->rank->number, hit.range->slice});
    } else {
        const bool isStep = hit.slice && stepShownBy(*hit.row->rank, hit.slice->id) != nullptr;
        if (hit.slice)
            m_secondClick.expect(m_view.mapToGlobal(position), [this] { m_view.keys().fitSelection(); });
        if (!hit.slice || !m_view.keys().awaitsSecondSlice())
            selection.setArea({});
        selection.setSlice(hit.slice);
        if (isStep)
            m_view.keys().fitSelection();
    }
}

void TimelineMouse::doubleClick(QPointF position)
{
    const Scene scene = m_view.scene();
    const Scene::Hit hit = scene.hitAt(position);
    if (const auto note = scene.noteAt(position)) {
        emit m_view.noteActivated(*note);
    } else if (hit.slice) {
        m_view.selection().setSlice(hit.slice);
        m_view.keys().fitSelection();
    } else if (hit.range != nullptr) {
        m_view.viewport().jump(padded(hit.range->range.shifted(scene.selection.shiftNs(hit.row->rank->number)), 0.25));
    } else if (hit.row != nullptr && (hit.row->isHeading() || position.x() < scene.scale.left)) {
        if (hit.row->aligned || hit.row->isHeading())
            m_view.keys().toggleCollapsed();
        else
            m_view.keys().fitTrack();
    }
}

void TimelineMouse::dropRow(int y)
{
    const Scene scene = m_view.scene();
    const Row* row = m_view.currentRow();
    const Row* place = scene.rowAt(y);
    if (row == nullptr || place == nullptr || row->pinned != place->pinned || row == place)
        return;
    // Siblings between the two; withRowMoved() stops at the group's end.
    const auto passed = std::count_if(std::min(row + 1, place), std::max(row, place + 1),
                                      [&](const Row& other) { return !row->isHeading() || other.kind == row->kind; });
    m_view.keys().moveRow(static_cast<int>(place > row ? passed : -passed));
}

void TimelineMouse::zoomAt(double x, double factor)
{
    const TimeScale scale = m_view.scene().scale;
    m_view.viewport().move(zoomed(scale.view, factor, scale.timeAt(std::max(x, scale.left))));
}

void TimelineMouse::wheel(const QWheelEvent& event)
{
    constexpr double kPixelsPerEighthDegree = 0.6;
    const QPointF pixels = event.pixelDelta().isNull() ? QPointF(event.angleDelta()) * kPixelsPerEighthDegree
                                                       : QPointF(event.pixelDelta());
    const TimeScale scale = m_view.scene().scale;
    if (event.modifiers().testFlag(Qt::ControlModifier)) {
        zoomAt(event.position().x(), std::exp(-pixels.y() / 200));
    } else if (event.modifiers().testFlag(Qt::ShiftModifier) || std::abs(pixels.x()) > std::abs(pixels.y())) {
        m_view.viewport().move(panned(scale.view, -1.5 * (pixels.x() + pixels.y()) / scale.width));
    } else {
        m_view.scrollBy(-pixels.toPoint().y());
    }
}

void TimelineMouse::showMenu(QPoint position, bool byKeyboard)
{
    if (!byKeyboard) {
        if (const Scene::Hit hit = m_view.scene().hitAt(position); hit.slice)
            m_view.selection().setSlice(hit.slice);
    }
    auto* menu = new QMenu(&m_view);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    m_view.keys().fillContextMenu(*menu, byKeyboard || position.x() >= m_view.headerWidth());
    menu->popup(m_view.mapToGlobal(position));
}

void TimelineMouse::paint(QPainter& painter, const Scene& scene) const
{
    if (!m_pointer)
        return;
    if (m_gesture == Gesture::MoveRow && m_moved) {
        if (const Row* place = scene.rowAt(m_pointer->toPoint().y())) {
            const int y = scene.topOf(*place) + (m_pointer->y() > m_pressed.y() ? place->height : 0);
            painter.fillRect(0, y - 1, scene.size.width(), 2, theme().accent);
        }
    }
    if (m_gesture != Gesture::None)
        return;
    if (m_pointer->x() >= scene.scale.left) {
        const double x = std::floor(scene.scale.pixelOf(scene.snappedTimeAt(*m_pointer)));
        painter.fillRect(QRectF(x, scene.rulerHeight / 2.0, 1, scene.size.height()), withAlpha(theme().muted, 80));
    }
    if (const Scene::Hit hit = scene.hitAt(*m_pointer); hit.slice)
        paintOutline(painter, scene, *hit.slice, theme().text, 1);
    if (const QString text = hoverTextAt(scene, *m_pointer); !text.isEmpty())
        paintHoverCard(painter, scene, *m_pointer, text);
}

} // namespace stepscope::views
