#pragma once

#include <QPointF>
#include <QTimer>

#include <functional>

namespace stepscope::views {

/// Keeps a double click whole where its first click moves what was clicked, as when it unfolds a panel over it.
class SecondClick : public QObject {
public:
    SecondClick();

    /// If a double click ends near `globalPosition` soon, `run` is called in its place, whichever widget it hits.
    void expect(QPointF globalPosition, std::function<void()> run);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void stop();

    QTimer m_expiry;
    QPointF m_position;
    std::function<void()> m_run;
};

} // namespace stepscope::views
