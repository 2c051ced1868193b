#include "views/timeline/TimelinePage.h"

#include "core/table/TableText.h"
#include "views/session/Settings.h"
#include "views/timeline/DetailsPanel.h"
#include "views/timeline/Minimap.h"
#include "views/timeline/NotesPanel.h"
#include "views/timeline/TablePanels.h"
#include "views/timeline/TimelineKeys.h"
#include "views/timeline/TimelineView.h"
#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QCheckBox>
#include <QEvent>
#include <QMenu>
#include <QSplitter>
#include <QTabBar>
#include <QTabWidget>
#include <QTimer>
#include <QToolButton>

namespace stepscope::views {

TimelinePage::TimelinePage(Session& session) : Page(session), m_view(new TimelineView(session)), m_tabs(new QTabWidget)
{
    layout()->setContentsMargins({});
    layout()->setSpacing(0);
    addPanels();
    m_splitter = splitOf(Qt::Vertical, {{makeUpperPart(), 68}, {m_tabs, 32}});
    m_splitter->setHandleWidth(1);
    m_splitter->setProperty("look", QStringLiteral("lined"));

    m_splitter->installEventFilter(this);
    content()->addWidget(m_splitter);
    rememberLayout();
    addActions(m_view->keys().actions());
    setFocusProxy(m_view);

    m_fold = addAction(tr("Fold or unfold the panels"), Qt::Key_B, this, [this] { setFolded(!m_folded); });
    m_fold->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    auto* foldButton = new QToolButton;
    foldButton->setDefaultAction(m_fold);
    foldButton->setAccessibleName(m_fold->text());
    m_tabs->setCornerWidget(foldButton);
    connect(m_tabs, &QTabWidget::tabBarClicked, this, [this] { setFolded(false); });
    // The tracks get all the room until there is something to say about them.
    setFolded(!session.selection().slice() && !session.overlays().highlight());
}

void TimelinePage::setFolded(bool folded)
{
    m_fold->setIcon(themedIcon(folded ? QStringLiteral("up") : QStringLiteral("down")));
    if (std::exchange(m_folded, folded) == folded)
        return;
    fitPanels();
    if (!folded && !m_splitter->restoreState(setting("timeline/split").toByteArray()))
        m_splitter->setSizes({68'000, 32'000});
    m_splitter->widget(0)->layout()->activate();
    if (selection().slice())
        m_view->scrollTo(*selection().slice());
}

void TimelinePage::fitPanels()
{
    m_tabs->setMinimumHeight(m_folded && isVisible() ? m_tabs->tabBar()->sizeHint().height() : 0);
    m_tabs->setMaximumHeight(m_folded ? m_tabs->minimumHeight() : QWIDGETSIZE_MAX);
}

void TimelinePage::showEvent(QShowEvent* event)
{
    // The tabs get their height from the window's style sheet, which the page lacks while it is made.
    fitPanels();
    Page::showEvent(event);
}

bool TimelinePage::eventFilter(QObject* watched, QEvent* event)
{
    // The rows fit the page with its panels folded, or they would change under the click that unfolds them.
    if (watched == m_splitter && event->type() == QEvent::Resize)
        m_view->setFullHeight(m_splitter->height() - m_bar->sizeHint().height() -
                              m_tabs->tabBar()->sizeHint().height());
    return Page::eventFilter(watched, event);
}

void TimelinePage::showPanel(QWidget* panel)
{
    m_tabs->setCurrentWidget(panel);
    if (m_fold != nullptr)
        setFolded(false);
}

void TimelinePage::rememberLayout()
{
    m_view->setHeaderWidth(setting("timeline/header_width", m_view->headerWidth()).toInt());
    // Storing waits for the disk, which each move of a drag must not.
    auto* pause = new QTimer(this);
    pause->setSingleShot(true);
    pause->setInterval(300);
    connect(m_splitter, &QSplitter::splitterMoved, pause, qOverload<>(&QTimer::start));
    connect(m_view, &TimelineView::headerWidthChanged, pause, qOverload<>(&QTimer::start));
    connect(pause, &QTimer::timeout, this, [this] {
        setSetting("timeline/header_width", m_view->headerWidth());
        if (!m_folded)
            setSetting("timeline/split", m_splitter->saveState());
    });
}

QWidget* TimelinePage::makeControls()
{
    auto* controls = new QWidget;
    auto* row = new QHBoxLayout(controls);
    row->setContentsMargins(6, 0, 6, 0);
    row->setSpacing(2);
    for (const auto& [name, icon] :
         {std::pair("back", "back"), {"forward", "forward"}, {"fitAll", "fit"}, {"mark", "mark"}}) {
        QAction* action = m_view->keys().action(name);
        QToolButton* button = iconButton(qs(icon), action->text());
        button->setToolTip(action->text() +
                           QStringLiteral("  (%1)").arg(action->shortcut().toString(QKeySequence::NativeText)));
        button->setFocusPolicy(Qt::TabFocus);
        connect(button, &QToolButton::clicked, action, &QAction::trigger);
        row->addWidget(button);
    }

    auto* choices = new QActionGroup(this);
    const int saved = setting("timeline/color_by").toInt();
    for (const auto& [colorBy, text] : {std::pair(ColorBy::Name, tr("Colour by name")),
                                        {ColorBy::Role, tr("Colour by role")},
                                        {ColorBy::Track, tr("Colour by stream or thread")}}) {
        QAction* action = choices->addAction(text);
        action->setCheckable(true);
        connect(action, &QAction::triggered, this, [this, chosen = colorBy] {
            m_view->setColorBy(chosen);
            setSetting("timeline/color_by", static_cast<int>(chosen));
        });
        if (static_cast<int>(colorBy) == saved) {
            action->setChecked(true);
            m_view->setColorBy(colorBy);
        }
    }
    addActions(choices->actions());
    QToolButton* colors = iconButton(QStringLiteral("colors"), tr("Colours"));
    colors->setMenu(new QMenu(colors));
    colors->menu()->addActions(choices->actions());
    colors->setPopupMode(QToolButton::InstantPopup);
    row->addWidget(colors);
    row->addWidget(makePictureButton());
    row->addStretch();
    return controls;
}

QWidget* TimelinePage::makePictureButton()
{
    QToolButton* button = iconButton(QStringLiteral("save"), tr("Copy or save the timeline as a picture"));
    button->setMenu(new QMenu(button));
    button->menu()->addActions({m_view->keys().action("copyPicture"), m_view->keys().action("savePicture")});
    button->setPopupMode(QToolButton::InstantPopup);
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

QWidget* TimelinePage::makeFramesSwitch()
{
    m_view->setShowsFrames(setting("timeline/python_frames", true).toBool());
    auto* box = new QCheckBox(m_view->keys().action("showFrames")->text());
    box->setAccessibleName(box->text());
    box->setToolTip(tr("Without them, each thread shows only its operators and launches."));
    box->setFocusPolicy(Qt::TabFocus);
    box->setChecked(m_view->showsFrames());
    box->hide();
    connect(box, &QCheckBox::clicked, m_view, &TimelineView::setShowsFrames);
    connect(m_view, &TimelineView::showsFramesChanged, box, [box](bool shows) {
        box->setChecked(shows);
        setSetting("timeline/python_frames", shows);
    });
    return box;
}

QWidget* TimelinePage::makeUpperPart()
{
    QWidget* controls = makeControls();
    const auto follow = [this, controls] {
        controls->setMinimumWidth(std::max(controls->sizeHint().width(), m_view->headerWidth()));
    };
    connect(m_view, &TimelineView::headerWidthChanged, controls, follow);
    follow();
    m_bar = new QFrame;
    m_bar->setProperty("look", QStringLiteral("bar"));
    m_framesSwitch = makeFramesSwitch();
    auto* row = new QHBoxLayout(m_bar);
    row->setContentsMargins(0, 2, 11, 2);
    row->setSpacing(0);
    row->addWidget(controls);
    auto* right = new QHBoxLayout;
    right->setSpacing(kGap);
    right->addWidget(new Minimap(session(), m_view->viewport()), 1);
    right->addWidget(m_framesSwitch);
    row->addLayout(right, 1);

    auto* upper = new QWidget;
    auto* column = new QVBoxLayout(upper);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_bar);
    column->addWidget(m_view, 1);
    return upper;
}

void TimelinePage::addPanels()
{
    Session& shared = session();
    auto* details = new DetailsPanel(shared);
    auto* area = new AreaPanel(shared);
    auto* matches = new MatchesPanel(shared);
    auto* notes = new NotesPanel(shared);
    m_diagnostics = new TableView(tr("Diagnostics"), &shared);
    m_diagnostics->setEmptyText(tr("Everything was read without a problem."));
    m_clocks = new TableView(tr("Clocks"), &shared);
    m_diagnostics->setFlat();
    m_clocks->setFlat();
    m_diagnosticsTab = splitOf(Qt::Horizontal, {{m_diagnostics, 1}, {m_clocks, 1}});
    m_tabs->setAccessibleName(tr("Panels"));
    m_tabs->addTab(details, tr("Details"));
    m_tabs->addTab(area, tr("Area"));
    m_tabs->addTab(matches, tr("Matches"));
    m_tabs->addTab(notes, tr("Notes"));
    m_tabs->addTab(m_diagnosticsTab, tr("Diagnostics and clocks"));

    connect(&shared.selection(), &Selection::sliceChanged, this, [this, details, matches] {
        // Going through the matches keeps their list in front.
        const bool browses = m_tabs->currentWidget() == matches && !m_view->hasFocus();
        if (selection().slice() && !browses)
            showPanel(details);
    });
    connect(&shared.selection(), &Selection::areaChanged, this, [this, area] {
        if (selection().area())
            showPanel(area);
    });
    const auto followHighlight = [this, matches] {
        if (session().overlays().highlight() && !session().overlays().highlight()->slices.empty())
            showPanel(matches);
    };
    connect(&shared.overlays(), &Overlays::highlightChanged, this, followHighlight);
    followHighlight();
    connect(m_view, &TimelineView::noteActivated, this, [this, notes](std::size_t index) {
        showPanel(notes);
        notes->edit(index);
    });
    connect(notes, &NotesPanel::finished, m_view, qOverload<>(&QWidget::setFocus));
}

void TimelinePage::open(const QString& argument)
{
    if (argument == QStringLiteral("diagnostics"))
        showPanel(m_diagnosticsTab);
}

void TimelinePage::refresh()
{
    const auto hasRows = [](const RankPtr& rank) { return !rank->tracks.empty() || !rank->counters.empty(); };
    if (std::ranges::none_of(selection().ranks(), hasRows)) {
        showMessage(tr("This profile has no timeline"),
                    tr("Its files hold no timed events. The other pages show the totals that they do hold."));
        return;
    }
    const auto hasFrames = [](const RankPtr& rank) {
        return std::ranges::any_of(rank->tracks,
                                   [&](const Track& track) { return rowOfTrack(*rank, track, 0).ofFrames; });
    };
    m_framesSwitch->setVisible(std::ranges::any_of(selection().ranks(), hasFrames));
    showContent();
    showCaveatsOfFiles();
    const std::vector<Diagnostic> diagnostics = session().profile()->diagnostics();
    m_tabs->setTabText(m_tabs->indexOf(m_diagnosticsTab),
                       diagnostics.empty() ? tr("Diagnostics and clocks")
                                           : tr("Diagnostics (%1) and clocks").arg(diagnostics.size()));
    m_diagnostics->setTable(diagnosticsTable(diagnostics));
    m_clocks->setTable(clocksTable(selection()));
}

} // namespace stepscope::views
