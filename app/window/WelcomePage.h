#pragma once

#include <QWidget>

class QListWidget;

namespace stepscope::views {

/// What the window shows while no profile is open.
class WelcomePage : public QWidget {
    Q_OBJECT

public:
    /// Each action becomes a button, the first the main one.
    explicit WelcomePage(const QList<QAction*>& actions);

    void setRecent(const QStringList& paths);

signals:
    void recentChosen(const QString& path);

private:
    QWidget* m_recentCard;
    QListWidget* m_recent;
};

} // namespace stepscope::views
