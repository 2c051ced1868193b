#include "app/window/MainWindow.h"

#include "app/window/NoteKeeper.h"
#include "app/window/Progress.h"
#include "app/window/WelcomePage.h"
#include "app/window/WindowMenus.h"
#include "core/sample/SampleRun.h"
#include "views/jobs/Storing.h"
#include "views/session/Page.h"
#include "views/session/ProfileOpener.h"
#include "views/session/Settings.h"
#include "views/widgets/Controls.h"
#include "views/widgets/Dialogs.h"
#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

#include <QBoxLayout>
#include <QCoreApplication>
#include <QDropEvent>
#include <QMimeData>
#include <QScreen>
#include <QStackedWidget>
#include <QStatusBar>
#include <QTabBar>
#include <QToolButton>

namespace stepscope::views {

namespace {

/// On X11 a text field takes Ctrl+E for "end of line", and export would do nothing while a note is being named.
class ExportKeyKeeper : public QObject {
public:
    using QObject::QObject;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override
    {
        return watched->isWidgetType() && event->type() == QEvent::ShortcutOverride &&
               static_cast<QKeyEvent*>(event)->keyCombination() == (Qt::CTRL | Qt::Key_E);
    }
};

} // namespace

MainWindow::MainWindow(ProfileOptions profileOptions) : m_profileOptions(std::move(profileOptions))
{
    QCoreApplication::instance()->installEventFilter(new ExportKeyKeeper(this));
    setWindowIcon(QIcon(QStringLiteral(":/stepscope/stepscope.svg")));
    setAcceptDrops(true);
    useThemeIn(*this);
    build();
    // With room for the frame, or the status bar would lie below the screen.
    resize(QSize(1500, 940).boundedTo(screen()->availableSize().shrunkBy({8, 48, 8, 8})));
    restoreGeometry(setting("window/geometry").toByteArray());
}

MainWindow::~MainWindow()
{
    // A profile's pages may ask for its neighbours while they go.
    m_tabs->disconnect(this);
    while (!m_profiles.empty()) {
        const ProfileView* view = m_profiles.back();
        m_profiles.pop_back();
        delete view;
    }
}

void MainWindow::build()
{
    delete m_menus;
    m_menus = new WindowMenus(*this);
    m_welcome = new WelcomePage(m_menus->openActions());

    connect(m_welcome, &WelcomePage::recentChosen, this, [this](const std::filesystem::path& path) { open(path); });
    m_stack = new QStackedWidget;
    m_stack->addWidget(m_welcome);
    m_tabs = new QTabBar;
    m_tabs->setAccessibleName(tr("Open profiles"));
    m_tabs->setAutoHide(true);
    m_tabs->setTabsClosable(true);
    m_tabs->setExpanding(false);
    m_tabs->setElideMode(Qt::ElideMiddle);
    m_tabs->setFocusPolicy(Qt::TabFocus);
    connect(m_tabs, &QTabBar::currentChanged, this, &MainWindow::showCurrent);
    connect(m_tabs, &QTabBar::tabCloseRequested, this, [this](int index) { closeProfile(m_profiles[index]); });

    auto* centre = new QWidget;
    auto* column = new QVBoxLayout(centre);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_tabs);
    column->addWidget(m_stack, 1);
    setCentralWidget(centre);
    m_welcome->setRecent(recentPaths());

    m_clocks = linkButton({});
    m_clocks->setObjectName(QStringLiteral("clockStatus"));
    m_clocks->setFocusPolicy(Qt::TabFocus);
    connect(m_clocks, &QToolButton::clicked, this, [this] {
        const bool hasTimeline = !current()->selection().ranks().front()->tracks.empty();
        current()->openPage(hasTimeline ? QStringLiteral("timeline") : QStringLiteral("overview"),
                            QStringLiteral("diagnostics"));
    });
    setStatusBar(new QStatusBar);
    statusBar()->setSizeGripEnabled(false);
    statusBar()->addPermanentWidget(new ProgressStrip(nullptr, true));
    statusBar()->addPermanentWidget(m_clocks);
    showCurrent();
}

void MainWindow::rebuild()
{
    std::vector<std::pair<std::shared_ptr<Profile>, OpenOptions>> reopened;
    reopened.reserve(m_profiles.size());
    for (ProfileView* view : m_profiles)
        reopened.push_back(
            {view->session().profile(), {.steps = view->selection().steps(), .page = view->currentPageKey()}});
    const int shown = m_tabs->currentIndex();
    while (!m_profiles.empty())
        closeProfile(m_profiles.back());
    build();
    for (const auto& [profile, options] : reopened)
        add(profile, options);
    m_tabs->setCurrentIndex(shown);
}

void MainWindow::open(const std::filesystem::path& path, const OpenOptions& options)
{
    auto* opener = new ProfileOpener(this, m_profileOptions);
    connect(opener, &ProfileOpener::opened, this,
            [this, opener, options, request = ++m_requestCount](const std::shared_ptr<Profile>& profile) {
                opener->deleteLater();
                const std::vector<int> ranks = profile->rankNumbers();
                insert(profile, options, request);
                if (options.rank && !std::ranges::binary_search(ranks, *options.rank))
                    showError(this, tr("The profile has no rank %1.").arg(*options.rank),
                              tr("Its first rank is shown instead."));
            });
    connect(opener, &ProfileOpener::failed, this, [this, opener](const QString& cause) {
        opener->deleteLater();
        showError(this, tr("The profile cannot be opened."), cause);
    });
    connect(opener, &ProfileOpener::cancelled, opener, &QObject::deleteLater);
    opener->open(path);
}

void MainWindow::openSample(const OpenOptions& options)
{
    add(Profile::open(sampleRun(), m_profileOptions), options);
}

ProfileView& MainWindow::add(std::shared_ptr<Profile> profile, const OpenOptions& options)
{
    return insert(std::move(profile), options, ++m_requestCount);
}

ProfileView& MainWindow::insert(std::shared_ptr<Profile> profile, const OpenOptions& options, int request)
{
    const std::filesystem::path path = profile->run().path;
    auto* view = new ProfileView(std::move(profile), options);
    Selection& selection = view->selection();
    Navigator& navigator = view->session().navigator();
    navigator.setNeighbourSource([this] {
        std::vector<Session*> all;
        for (ProfileView* each : m_profiles) {
            if (!each->selection().ranks().empty())
                all.push_back(&each->session());
        }
        return all;
    });
    connect(&navigator, &Navigator::profileRequested, this,
            [this](const std::filesystem::path& other) { open(other); });
    connect(&selection, &Selection::ranksChanged, this, &MainWindow::showCurrent);
    connect(&navigator, &Navigator::pageRequested, this, [this, view] {
        if (const auto place = std::ranges::find(m_profiles, view); place != m_profiles.end())
            m_tabs->setCurrentIndex(static_cast<int>(place - m_profiles.begin()));
    });
    connect(&selection, &Selection::shiftsChanged, this, &MainWindow::showClocks);
    // A page may have loaded further ranks, with diagnostics of their own.
    connect(view, &ProfileView::pageChanged, this, &MainWindow::showClocks);
    connect(view, &ProfileView::abandoned, this, [this, view](const QString& cause) {
        closeProfile(view);
        if (!cause.isEmpty())
            showError(this, tr("The profile cannot be opened."), cause);
    });
    connect(view, &ProfileView::reopened, this,
            [this, view](const std::shared_ptr<Profile>& other) { replace(view, other); });
    if (!path.empty() && options.keepsNotes && options.predecessor == nullptr) {
        std::error_code ignored;
        const auto remember = [this, recent = absolute(path, ignored)] {
            constexpr std::size_t kMostRecent = 12;
            std::vector<std::filesystem::path> paths = recentPaths();
            std::erase(paths, recent);
            paths.insert(paths.begin(), recent);
            paths.resize(std::min(paths.size(), kMostRecent));
            setRecentPaths(paths);
        };
        connect(&selection, &Selection::ranksChanged, this, remember, Qt::SingleShotConnection);
    }
    m_stack->addWidget(view);
    if (options.predecessor != nullptr) {
        std::ranges::replace(m_profiles, options.predecessor, view);
        return *view;
    }
    int tab = m_tabs->count();
    while (tab > 0 && m_tabs->tabData(tab - 1).toInt() > request)
        --tab;
    m_profiles.insert(m_profiles.begin() + tab, view);
    m_tabs->insertTab(tab, plainMenuText(view->name()));
    m_tabs->setTabData(tab, request);
    m_tabs->setTabToolTip(tab, plainTip(readablePath(path)));
    if (view == m_profiles.back())
        m_tabs->setCurrentIndex(tab);
    return *view;
}

void MainWindow::replace(ProfileView* view, std::shared_ptr<Profile> profile)
{
    // Under another marker, the same numbers are other steps.
    const bool keepsSteps = profile->options().terms.stepMarker == view->session().terms().stepMarker;
    add(std::move(profile), {.steps = keepsSteps ? view->selection().steps() : std::nullopt,
                             .page = view->currentPageKey(),
                             .predecessor = view});
    showCurrent();
    m_stack->removeWidget(view);
    view->deleteInTurns();
}

void MainWindow::closeProfile(ProfileView* view)
{
    const auto place = std::ranges::find(m_profiles, view);
    if (place == m_profiles.end())
        return;
    view->notes().store();
    const auto tab = static_cast<int>(place - m_profiles.begin());
    m_profiles.erase(place);
    m_tabs->removeTab(tab);
    m_stack->removeWidget(view);
    view->deleteInTurns();
    showCurrent();
}

void MainWindow::cycleProfiles(int tabs)
{
    if (m_tabs->count() > 0)
        m_tabs->setCurrentIndex((m_tabs->currentIndex() + m_tabs->count() + tabs) % m_tabs->count());
}

ProfileView* MainWindow::current() const
{
    const int tab = m_tabs->currentIndex();
    return tab >= 0 && tab < std::ssize(m_profiles) ? m_profiles[tab] : nullptr;
}

void MainWindow::showCurrent()
{
    ProfileView* view = current();
    if (QWidget* shown = view != nullptr ? static_cast<QWidget*>(view) : m_welcome; shown != m_stack->currentWidget()) {
        m_stack->setCurrentWidget(shown);
        if (view != nullptr && view->currentPage() != nullptr)
            view->currentPage()->setFocus();
    }
    // Qt reads `[*]` in a title as a placeholder.
    setWindowTitle(view != nullptr ? view->name().replace(QStringLiteral("[*]"), QStringLiteral("[*][*]")) : QString());
    m_menus->enableFor(view);
    showClocks();
}

void MainWindow::showClocks()
{
    ProfileView* view = current();
    m_clocks->setVisible(view != nullptr && !view->selection().ranks().empty());
    if (view == nullptr)
        return;
    const Selection& selection = view->selection();
    const auto isUnaligned = [](const RankPtr& rank) {
        return std::ranges::any_of(rank->clocks, [](const Clock& clock) { return !clock.offsetNs; });
    };
    const auto isSkewed = [&](const RankPtr& rank) {
        return rank != selection.ranks().front() && !(selection.correctsSkew() && selection.skewNs(rank->number));
    };
    QString text = tr("Clocks aligned");
    if (std::ranges::any_of(selection.ranks(), isUnaligned))
        text = tr("Some clocks are not aligned");
    else if (std::ranges::any_of(selection.ranks(), isSkewed))
        text = tr("Skew between ranks is not corrected");
    else if (selection.ranks().size() == 1 && selection.ranks().front()->clocks.size() == 1)
        text = tr("One clock");
    const std::size_t problems = view->session().profile()->diagnostics().size();
    m_clocks->setText(problems == 0 ? text : tr("%1 · Diagnostics: %2").arg(text).arg(problems));
}

std::vector<std::filesystem::path> MainWindow::recentPaths()
{
    return pathsSetting("recent");
}

void MainWindow::setRecentPaths(const std::vector<std::filesystem::path>& paths)
{
    setPathsSetting("recent", paths);
    m_welcome->setRecent(paths);
}

void MainWindow::changeEvent(QEvent* event)
{
    QMainWindow::changeEvent(event);
    if (event->type() == QEvent::ThemeChange)
        followSystemTheme();
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    for (ProfileView* view : m_profiles)
        view->notes().store();
    setSetting("window/geometry", saveGeometry());
    pendingStores().wait();
    event->accept();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (std::ranges::any_of(event->mimeData()->urls(), &QUrl::isLocalFile))
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event)
{
    for (const QUrl& url : event->mimeData()->urls()) {
        // toLocalFile() would lose the bytes of a name that is not UTF-8.
        if (url.isLocalFile())
            open(QByteArray::fromPercentEncoding(url.path(QUrl::FullyEncoded).toLatin1()).toStdString());
    }
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

} // namespace stepscope::views
