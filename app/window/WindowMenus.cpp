#include "app/window/WindowMenus.h"

#include "app/language/Language.h"
#include "app/window/CommandPalette.h"
#include "app/window/ExportDialog.h"
#include "app/window/MainWindow.h"
#include "app/window/NoteKeeper.h"
#include "app/window/ReportDialog.h"
#include "views/session/Page.h"
#include "views/session/Settings.h"
#include "views/session/TermsDialog.h"
#include "views/timeline/SearchBox.h"
#include "views/timeline/TimelineKeys.h"
#include "views/timeline/TimelineView.h"
#include "views/widgets/Dialogs.h"
#include "views/widgets/QtText.h"

#include <QActionGroup>
#include <QApplication>
#include <QMenuBar>
#include <QMessageBox>
#include <QStatusBar>

namespace stepscope::views {

ThemeChoice themeNamed(const QString& name)
{
    return name == u"light" ? ThemeChoice::Light : name == u"dark" ? ThemeChoice::Dark : ThemeChoice::System;
}

WindowMenus::WindowMenus(MainWindow& window) : QObject(&window), m_window(window)
{
    window.setMenuBar(new QMenuBar);
    addFileMenu();
    addViewMenu();
    addTimelineMenu();
    addHelpMenu();
}

QAction* WindowMenus::add(QMenu* menu, const QString& text, const QList<QKeySequence>& keys, Needs needs,
                          std::function<void()> run)
{
    auto* action = new QAction(text, this);
    action->setShortcuts(keys);
    action->setData(static_cast<int>(needs));
    connect(action, &QAction::triggered, this, std::move(run));
    menu->addAction(action);
    m_actions << action;
    return action;
}

void WindowMenus::enableFor(ProfileView* view)
{
    const Needs met = view == nullptr                     ? Needs::Nothing
                      : view->selection().ranks().empty() ? Needs::Profile
                                                          : Needs::Rank;
    for (QAction* action : std::as_const(m_actions))
        action->setEnabled(action->data().toInt() <= static_cast<int>(met));
}

void WindowMenus::addFileMenu()
{
    QMenu* file = m_window.menuBar()->addMenu(tr("&File"));
    const auto open = [this](const std::filesystem::path& path) { m_window.open(path); };
    add(file, tr("Open a folder…"), {Qt::CTRL | Qt::Key_O}, Needs::Nothing,
        [this, open] { askOpenFolder(&m_window, tr("Open a profile folder"), open); });
    add(file, tr("Open a file…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_O}, Needs::Nothing,
        [this, open] { askOpenFile(&m_window, tr("Open a trace, a database or an archive"), {}, open); });
    add(file, tr("Open the sample"), {}, Needs::Nothing, [this] { m_window.openSample(); });
    addRecentMenu(file);
    file->addSeparator();
    add(file, tr("Export report…"), {Qt::CTRL | Qt::Key_R}, Needs::Rank, [this] {
        auto* dialog = new ReportDialog(m_window.current()->session(), m_window.current());
        connect(dialog, &ReportDialog::exported, this,
                [this](const QString& summary) { m_window.statusBar()->showMessage(summary); });
        dialog->open();
    });
    add(file, tr("Export as a Chrome trace…"), {Qt::CTRL | Qt::Key_E}, Needs::Rank, [this] {
        auto* dialog = new ExportDialog(m_window.current()->session(), m_window.current());
        connect(dialog, &ExportDialog::exported, this,
                [this](const QString& summary) { m_window.statusBar()->showMessage(summary); });
        dialog->open();
    });
    add(file, tr("Save notes…"), {}, Needs::Rank, [this] {
        NoteKeeper* notes = &m_window.current()->notes();
        askSavePath(m_window.current(), tr("Save notes"), QStringLiteral("notes.json"), tr("Notes (*.json)"),
                    [notes](const std::filesystem::path& path) { notes->saveAs(path); });
    });
    add(file, tr("Load notes…"), {}, Needs::Rank, [this] {
        NoteKeeper* notes = &m_window.current()->notes();
        askOpenFile(m_window.current(), tr("Load notes"), tr("Notes (*.json)"),
                    [notes](const std::filesystem::path& path) { notes->merge(path); });
    });
    file->addSeparator();
    add(file, tr("Close the profile"), {Qt::CTRL | Qt::Key_W}, Needs::Profile,
        [this] { m_window.closeProfile(m_window.current()); });
    add(file, tr("Quit"), {Qt::CTRL | Qt::Key_Q}, Needs::Nothing, [this] { m_window.close(); });
}

void WindowMenus::addRecentMenu(QMenu* file)
{
    QMenu* recent = file->addMenu(tr("Open recent"));
    connect(recent, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const std::filesystem::path& path : MainWindow::recentPaths())
            recent->addAction(plainMenuText(readablePath(path)), this, [this, path] { m_window.open(path); });
        recent->addSeparator();
        recent->addAction(tr("Clear the list"), this, [this] { m_window.setRecentPaths({}); });
    });
}

void WindowMenus::addViewMenu()
{
    QMenu* view = m_window.menuBar()->addMenu(tr("&View"));
    int digit = 1;
    for (const PageEntry& entry : pageList()) {
        const QKeySequence keys =
            digit <= 9 ? QKeySequence(Qt::CTRL | static_cast<Qt::Key>(Qt::Key_0 + digit++)) : QKeySequence();
        add(view, entry.title, {keys}, Needs::Profile, [this, key = entry.key] { m_window.current()->openPage(key); });
    }
    view->addSeparator();
    add(view, tr("Search"), {Qt::CTRL | Qt::Key_F, Qt::Key_Slash}, Needs::Rank,
        [this] { m_window.current()->searchBox().activate(); });
    add(view, tr("Next match"), {Qt::Key_F3}, Needs::Rank, [this] { m_window.current()->searchBox().goToMatch(true); });
    add(view, tr("Previous match"), {Qt::SHIFT | Qt::Key_F3}, Needs::Rank,
        [this] { m_window.current()->searchBox().goToMatch(false); });
    add(view, tr("Cover all steps and all time"), {Qt::CTRL | Qt::Key_0}, Needs::Rank,
        [this] { m_window.current()->selection().coverEverything(); });
    add(view, tr("Step marker and communication…"), {}, Needs::Rank,
        [this] { (new TermsDialog(m_window.current()->session(), m_window.current()))->open(); });
    add(view, tr("Next profile"), {Qt::CTRL | Qt::Key_Tab}, Needs::Profile, [this] { m_window.cycleProfiles(1); });
    view->addSeparator();

    addSettingMenu(view, tr("Theme"), "theme",
                   {{{}, tr("The system's theme")},
                    {QStringLiteral("light"), tr("Light theme")},
                    {QStringLiteral("dark"), tr("Dark theme")}},
                   [](const QString& name) { applyTheme(themeNamed(name)); });
    std::vector<std::pair<QString, QString>> tongues{{{}, tr("The system's language")}};
    for (const Language& language : languages())
        tongues.emplace_back(qs(language.code), qs(language.name));
    addSettingMenu(view, tr("Language"), "language", tongues, [this](const QString& code) {
        useLanguage(code.toStdString());
        QMetaObject::invokeMethod(&m_window, &MainWindow::rebuild, Qt::QueuedConnection);
    });
}

void WindowMenus::addSettingMenu(QMenu* view, const QString& title, const char* key,
                                 const std::vector<std::pair<QString, QString>>& choices,
                                 const std::function<void(const QString&)>& changed)
{
    QMenu* menu = view->addMenu(title);
    auto* group = new QActionGroup(this);
    for (const auto& [value, text] : choices) {
        QAction* action = add(menu, text, {}, Needs::Nothing, [key, chosen = value, changed] {
            setSetting(key, chosen);
            changed(chosen);
        });
        action->setCheckable(true);
        action->setChecked(setting(key).toString() == value);
        group->addAction(action);
    }
}

QList<QAction*> WindowMenus::pageActions() const
{
    const ProfileView* view = m_window.current();
    return view != nullptr && view->currentPage() != nullptr ? view->currentPage()->actions() : QList<QAction*>();
}

void WindowMenus::addTimelineMenu()
{
    QMenu* menu = m_window.menuBar()->addMenu(tr("&Timeline"));
    connect(menu, &QMenu::aboutToShow, this, [this, menu] {
        menu->clear();
        ProfileView* view = m_window.current();
        if (view != nullptr && view->currentPageKey() == u"timeline" && !pageActions().isEmpty())
            menu->addActions(pageActions());
        else if (QAction* go = menu->addAction(tr("Go to the timeline")); view == nullptr)
            go->setEnabled(false);
        else // With the view as the context, since a load that fails closes it while the menu is open.
            connect(go, &QAction::triggered, view, [view] { view->openPage(QStringLiteral("timeline")); });
    });
}

void WindowMenus::addHelpMenu()
{
    QMenu* help = m_window.menuBar()->addMenu(tr("&Help"));
    add(help, tr("Command palette"), {Qt::CTRL | Qt::SHIFT | Qt::Key_P}, Needs::Nothing,
        [this] { (new CommandPalette(pageActions() + m_actions, &m_window))->show(); });
    add(help, tr("Keys and mouse"), {Qt::Key_Question, Qt::Key_F1}, Needs::Nothing, [this] { showShortcuts(); });
    add(help, tr("About Stepscope"), {}, Needs::Nothing, [this] {
        auto* box = new QMessageBox(&m_window);
        box->setAttribute(Qt::WA_DeleteOnClose);
        box->setWindowTitle(tr("About Stepscope"));
        box->setIconPixmap(m_window.windowIcon().pixmap(64, 64));
        box->setText(
            tr("Stepscope %1\n\nA viewer for ML training profiles.\nFree software under the GNU GPL, version 3.")
                .arg(QApplication::applicationVersion()));
        box->open();
    });
}

void WindowMenus::showShortcuts()
{
    // A timeline of its own, as none may be open.
    Session nothing(nullptr);
    const TimelineView timeline(nothing);
    showShortcutSheet(m_actions, timeline.keys().actions(), &m_window);
}

} // namespace stepscope::views
