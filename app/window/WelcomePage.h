#pragma once

#include <QWidget>

#include <filesystem>
#include <vector>

class QListWidget;

namespace stepscope::views {

/// What the window shows while no profile is open.
class WelcomePage : public QWidget {
    Q_OBJECT

public:
    /// Each action becomes a button, the first the main one.
    explicit WelcomePage(const QList<QAction*>& actions);

    void setRecent(const std::vector<std::filesystem::path>& paths);

signals:
    void recentChosen(const std::filesystem::path& path);

private:
    QWidget* m_recentCard;
    QListWidget* m_recent;
    std::vector<std::filesystem::path> m_paths; ///< Of the rows of `m_recent`.
};

} // namespace stepscope::views
