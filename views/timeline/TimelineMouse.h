#pragma once

#include "views/timeline/Marks.h"
#include "views/timeline/SecondClick.h"

#include <QCoreApplication>

class QMouseEvent;
class QWheelEvent;

namespace stepscope::views {

class TimelineView;

/// Turns the mouse, the wheel and the touchpad into a timeline's changes, and paints what a gesture shows.
class TimelineMouse {
    Q_DECLARE_TR_FUNCTIONS(TimelineMouse)

public:
    explicit TimelineMouse(TimelineView& view) : m_view(view) {}

    /// True where it used the event.
    bool handle(QEvent& event);
    void paint(QPainter& painter, const Scene& scene) const;

    [[nodiscard]] const std::optional<QPointF>& pointer() const { return m_pointer; }
    [[nodiscard]] const std::optional<Area>& draggedArea() const { return m_area; }

private:
    enum class Gesture : std::uint8_t { None, Select, Pan, ResizeHeaders, MoveRow };

    void press(const QMouseEvent& event);
    void move(const QMouseEvent& event);
    void release(const QMouseEvent& event);
    void doubleClick(QPointF position);
    void click(QPointF position);
    void wheel(const QWheelEvent& event);
    void zoomAt(double x, double factor);
    void dropRow(int y);
    void showMenu(QPoint position, bool byKeyboard);
    [[nodiscard]] Area areaTo(QPointF position) const;
    [[nodiscard]] bool isOnDivider(QPointF position) const;

    TimelineView& m_view;
    std::optional<QPointF> m_pointer;
    Gesture m_gesture = Gesture::None;
    bool m_moved = false;
    QPointF m_pressed;
    TimeNs m_pressedNs = 0;
    std::int64_t m_pressedScroll = 0;
    std::optional<Area> m_area;
    SecondClick m_secondClick;
};

} // namespace stepscope::views
