#pragma once

#include "views/widgets/Theme.h"

#include <QObject>

class QAction;
class QKeySequence;
class QMenu;

namespace stepscope::views {

class MainWindow;
class ProfileView;

/// The window's menu bar and its actions, which also feed the command palette and the sheet of keys.
class WindowMenus : public QObject {
    Q_OBJECT

public:
    explicit WindowMenus(MainWindow& window);

    /// Open a folder, a file and the sample.
    [[nodiscard]] QList<QAction*> openActions() const { return m_actions.mid(0, 3); }
    /// Null for the welcome page.
    void enableFor(ProfileView* view);

private:
    enum class Needs : std::uint8_t { Nothing, Profile, Rank };

    QAction* add(QMenu* menu, const QString& text, const QList<QKeySequence>& keys, Needs needs,
                 std::function<void()> run);
    void addFileMenu();
    void addRecentMenu(QMenu* file);
    void addViewMenu();
    void addSettingMenu(QMenu* view, const QString& title, const char* key,
                        const std::vector<std::pair<QString, QString>>& choices,
                        const std::function<void(const QString&)>& changed);
    void addTimelineMenu();
    void addHelpMenu();
    void showShortcuts();
    [[nodiscard]] QList<QAction*> pageActions() const;

    MainWindow& m_window;
    QList<QAction*> m_actions;
};

/// `light`, `dark`, or anything else for the system's.
[[nodiscard]] ThemeChoice themeNamed(const QString& name);

} // namespace stepscope::views
