#pragma once

#include "app/window/ProfileView.h"

#include <QMainWindow>

class QStackedWidget;
class QTabBar;
class QToolButton;

namespace stepscope::views {

class WelcomePage;
class WindowMenus;

/// The window: a tab for each open profile, or the welcome page.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(ProfileOptions profileOptions = {});
    ~MainWindow() override;

    /// Discovers and loads off the GUI thread; a failure becomes a dialog. Tabs keep the order of the calls, whichever
    /// profile is ready first.
    void open(const std::filesystem::path& path, const OpenOptions& options = {});
    void openSample(const OpenOptions& options = {});
    ProfileView& add(std::shared_ptr<Profile> profile, const OpenOptions& options = {});
    void closeProfile(ProfileView* view);
    /// Shows the profile that lies some tabs further on.
    void cycleProfiles(int tabs);
    /// Makes every widget again, such as in another language. The profiles stay loaded.
    void rebuild();

    /// Null on the welcome page.
    [[nodiscard]] ProfileView* current() const;
    [[nodiscard]] const std::vector<ProfileView*>& profiles() const { return m_profiles; }

    /// Newest first.
    [[nodiscard]] static std::vector<std::filesystem::path> recentPaths();
    void setRecentPaths(const std::vector<std::filesystem::path>& paths);

protected:
    void changeEvent(QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void build();
    /// `request` numbers the calls of open() and add().
    ProfileView& insert(std::shared_ptr<Profile> profile, const OpenOptions& options, int request);
    /// Puts the same run under other terms in a view's tab.
    void replace(ProfileView* view, std::shared_ptr<Profile> profile);
    void showCurrent();
    void showClocks();

    ProfileOptions m_profileOptions;
    std::vector<ProfileView*> m_profiles; ///< In the order of the tabs.
    int m_requestCount = 0;
    WindowMenus* m_menus = nullptr;
    WelcomePage* m_welcome = nullptr;
    QTabBar* m_tabs = nullptr;
    QStackedWidget* m_stack = nullptr;
    QToolButton* m_clocks = nullptr;
};

} // namespace stepscope::views
