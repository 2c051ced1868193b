#include "views/timeline/SecondClick.h"

#include <QApplication>
#include <QMouseEvent>

namespace stepscope::views {

SecondClick::SecondClick()
{
    m_expiry.setSingleShot(true);
    connect(&m_expiry, &QTimer::timeout, this, &SecondClick::stop);
}

void SecondClick::expect(QPointF globalPosition, std::function<void()> run)
{
    m_position = globalPosition;
    m_run = std::move(run);
    // A busy window may get the second click late.
    m_expiry.start(2 * QApplication::doubleClickInterval());
    QApplication::instance()->installEventFilter(this);
}

void SecondClick::stop()
{
    m_expiry.stop();
    QApplication::instance()->removeEventFilter(this);
}

bool SecondClick::eventFilter(QObject* watched, QEvent* event)
{
    if (!watched->isWidgetType() ||
        (event->type() != QEvent::MouseButtonDblClick && event->type() != QEvent::MouseButtonPress))
        return false;
    stop();
    const QPointF distance = static_cast<QMouseEvent*>(event)->globalPosition() - m_position;
    if (event->type() == QEvent::MouseButtonPress || distance.manhattanLength() > QApplication::startDragDistance())
        return false;
    m_run();
    return true;
}

} // namespace stepscope::views
