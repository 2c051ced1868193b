#pragma once

#include "views/charts/TimeScale.h"
#include "views/timeline/SliceLook.h"
#include "views/timeline/Viewport.h"

#include <QWidget>

namespace stepscope::views {

/// The whole run above a timeline: a strip of steps, the device's activity, and the part that is in view.
/// A click on a step zooms to it and Shift+click selects steps; below, a drag moves the view or picks a new one.
class Minimap : public QWidget {
    Q_OBJECT

public:
    Minimap(Session& session, Viewport& viewport, QWidget* parent = nullptr);

    [[nodiscard]] TimeScale scale() const;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    [[nodiscard]] const Step* stepAt(QPointF position) const;
    [[nodiscard]] int stripHeight() const { return fontMetrics().height() + 2; }
    [[nodiscard]] QRectF viewRect() const;
    void paintActivity();
    void paintSteps(QPainter& painter) const;
    void invalidate();

    Session& m_session;
    Selection& m_selection = m_session.selection();
    Viewport& m_viewport;
    QImage m_picture; ///< All but the view; null when stale.
    std::optional<double> m_pressedX;
    std::optional<TimeRange> m_draggedView;
    bool m_moved = false;
};

} // namespace stepscope::views
