#include "app/window/ProfileView.h"

#include "app/window/NoteKeeper.h"
#include "app/window/Pickers.h"
#include "app/window/Progress.h"
#include "app/window/SideBar.h"
#include "views/session/Page.h"
#include "views/timeline/SearchBox.h"
#include "views/widgets/Controls.h"
#include "views/widgets/Dialogs.h"
#include "views/widgets/MessagePane.h"
#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QStackedWidget>
#include <QTimer>
#include <QToolButton>

namespace stepscope::views {

ProfileView::ProfileView(std::shared_ptr<Profile> profile, const OpenOptions& options)
    : m_session(std::move(profile)), m_entries(pageList()), m_pages(m_entries.size()),
      m_notes(new NoteKeeper(m_session, this)), m_search(new SearchBox(m_session)), m_sidebar(new SideBar(m_entries)),
      m_stack(new QStackedWidget), m_progress(new MessagePane(new ProgressStrip(&m_session.loader().task(), false))),
      m_choosesFirstPage(options.page.isEmpty())
{
    if (options.predecessor != nullptr)
        selection().setCorrectsSkew(options.predecessor->selection().correctsSkew());
    m_sidebar->setAccessibleName(tr("Pages"));
    m_progress->setMessage(tr("Loading %1").arg(name()));
    m_stack->addWidget(m_progress);
    auto* row = new QHBoxLayout;
    row->addWidget(m_sidebar);
    row->addWidget(m_stack, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(makeBar());
    column->addLayout(row, 1);

    connect(&m_session.navigator(), &Navigator::pageRequested, this, &ProfileView::openPage);
    connect(&m_session.navigator(), &Navigator::termsRequested, this, &ProfileView::reopen);
    connect(m_sidebar, &QListWidget::currentRowChanged, this, &ProfileView::showCurrentPage);
    connect(&selection(), &Selection::ranksChanged, this, &ProfileView::showCurrentPage);
    connect(&selection(), &Selection::ranksChanged, this, [this] { m_sidebar->dimEmptyPages(m_session); });
    connect(&m_session.loader(), &RankLoader::failed, this, &ProfileView::handleLoadEnd);
    connect(&m_session.loader(), &RankLoader::cancelled, this, [this] { handleLoadEnd({}); });
    connect(m_search, &SearchBox::dismissed, this, [this] { m_stack->currentWidget()->setFocus(); });

    selection().setSteps(options.steps);
    openPage(options.page);
    const auto start = [this, rank = options.rank](std::vector<int> ranks) {
        showFirstRanks(rank ? std::vector{*rank} : std::move(ranks));
    };
    if (options.predecessor != nullptr)
        takeOver(*options.predecessor);
    else if (options.keepsNotes)
        m_notes->restore(start);
    else
        start({});
}

ProfileView::~ProfileView()
{
    // They refer to the session, which as a member would go before them.
    m_session.disconnectViews();
    while (QWidget* child = findChild<QWidget*>({}, Qt::FindDirectChildrenOnly))
        delete child;
}

void ProfileView::deleteInTurns()
{
    m_reopening.cancel();
    m_session.disconnectViews();
    QTimer::singleShot(0, this, [this] {
        const auto page = std::ranges::find_if(m_pages, std::identity());
        if (page == m_pages.end()) {
            deleteLater();
        } else {
            delete std::exchange(*page, nullptr);
            deleteInTurns();
        }
    });
}

QString ProfileView::name() const
{
    return readablePath(m_session.profile()->run().name);
}

void ProfileView::showFirstRanks(std::vector<int> ranks)
{
    // A stored choice of very many ranks would make the profile slow to open for good.
    constexpr std::size_t kMostRestored = 8;
    const std::vector<int> all = m_session.profile()->rankNumbers();
    std::erase_if(ranks, [&](int rank) { return !std::ranges::binary_search(all, rank); });
    ranks.resize(std::min(ranks.size(), kMostRestored));
    m_session.loader().showRanks(ranks.empty() ? std::vector{all.front()} : ranks);
}

void ProfileView::takeOver(ProfileView& predecessor)
{
    m_notes->takeOver(predecessor.notes());
    selection().setTimeRange(predecessor.selection().timeRange());
    if (const std::optional<Area>& area = predecessor.selection().area())
        selection().setArea(Area{area->range, {}}); // Its tracks may get other ids.
    m_session.loader().showRanks(predecessor.selection().rankNumbers());
}

void ProfileView::reopen(const UserTerms& terms)
{
    m_reopening.cancel();
    if (terms == m_session.terms())
        return;
    // This view stays in use meanwhile, and for good after a failure or Cancel.
    const auto load = [earlier = m_session.profile(), terms,
                       numbers = selection().rankNumbers()](const Job& job) -> Result<std::shared_ptr<Profile>> {
        const std::shared_ptr<Profile> profile = Session::withTerms(*earlier, terms);
        profile->ranks().only(numbers).forEach(job, [](const RankPtr& /*rank*/) {});
        if (const std::map<int, Error> failures = profile->failures(); !failures.empty())
            return failure(failures.begin()->second);
        return freedOnWorker(profile);
    };
    m_reopening.run(load, [this](const Result<std::shared_ptr<Profile>>& profile) {
        if (profile)
            emit reopened(*profile);
        else
            showError(this, tr("The profile cannot be read again."), qs(profile.error().text()));
    });
}

void ProfileView::handleLoadEnd(const QString& cause)
{
    if (selection().ranks().empty() && (cause.isEmpty() || m_session.profile()->run().ranks.size() == 1)) {
        emit abandoned(cause);
    } else if (selection().ranks().empty()) {
        m_progress->setMessage(tr("This rank cannot be loaded. Choose another above."), cause);
    } else if (!cause.isEmpty()) {
        showError(this, tr("Not every rank could be loaded."), cause);
    }
}

void ProfileView::showEvent(QShowEvent* event)
{
    // A tensor dump in another tab may have come or gone.
    if (!selection().ranks().empty())
        m_sidebar->dimEmptyPages(m_session);
    QWidget::showEvent(event);
}

QWidget* ProfileView::makeSkewSwitch()
{
    auto* box = new QCheckBox(tr("Correct skew"));
    box->setToolTip(tr("Shifts each rank so that matching collectives end together."));
    box->setChecked(selection().correctsSkew());
    box->setFocusPolicy(Qt::TabFocus);
    box->hide();
    connect(box, &QCheckBox::toggled, &selection(), &Selection::setCorrectsSkew);
    connect(&selection(), &Selection::ranksChanged, box,
            [this, box] { box->setVisible(selection().ranks().size() > 1); });
    return box;
}

QWidget* ProfileView::makeRangeChip()
{
    QToolButton* chip = clearingChip(tr("Every page covers only this range. Click to clear it."));
    connect(chip, &QToolButton::clicked, this, [this] { selection().setTimeRange({}); });
    connect(&selection(), &Selection::scopeChanged, chip, [this, chip] {
        const std::optional<TimeRange>& range = selection().timeRange();
        setChipText(chip, range ? tr("Limited to %1").arg(durationText(range->durationNs())) : QString());
    });
    return chip;
}

QWidget* ProfileView::makeBar()
{
    const Run& run = m_session.profile()->run();
    QLabel* title = plainLabel(fontMetrics().elidedText(name(), Qt::ElideMiddle, 260), TextStyle::Heading);
    title->setToolTip(plainTip(run.path.empty() ? name() : readablePath(run.path)));
    title->setMinimumWidth(60);
    auto* bar = new QFrame;
    bar->setProperty("look", QStringLiteral("bar"));
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(14, 6, 8, 6);
    row->setSpacing(8);
    row->addWidget(title);
    row->addSpacing(6);
    if (run.ranks.size() > 1)
        row->addWidget(new RankPicker(m_session));
    row->addWidget(makeSkewSwitch());
    auto* steps = new StepPicker(selection());
    row->addWidget(steps);
    steps->hide();
    auto* terms = new TermsButton(m_session);
    row->addWidget(terms);
    terms->hide();
    row->addWidget(makeRangeChip());
    row->addStretch(1);
    row->addWidget(m_search);
    return bar;
}

Page* ProfileView::currentPage() const
{
    return m_pages[m_sidebar->currentPage()];
}

QString ProfileView::currentPageKey() const
{
    return m_entries[m_sidebar->currentPage()].key;
}

void ProfileView::openPage(const QString& key, const QString& argument)
{
    const auto entry = std::ranges::find(m_entries, key, &PageEntry::key);
    if (entry == m_entries.end())
        return;
    m_sidebar->setCurrentItem(m_sidebar->itemOfPage(entry - m_entries.begin()));
    if (currentPage() != nullptr && !argument.isEmpty())
        currentPage()->open(argument);
}

void ProfileView::showCurrentPage()
{
    if (selection().ranks().empty())
        return;
    if (std::exchange(m_choosesFirstPage, false) && m_sidebar->currentPage() == 0)
        openPage(firstPageOf(*selection().ranks().front()));
    Page*& page = m_pages[m_sidebar->currentPage()];
    if (page == nullptr) {
        page = m_entries[m_sidebar->currentPage()].make(m_session);
        page->setAccessibleName(m_entries[m_sidebar->currentPage()].title);
        m_stack->addWidget(page);
    }
    if (m_stack->currentWidget() == page)
        return;
    // Enter in the search box and the arrow keys in the sidebar go on working there.
    QWidget* const focused = QApplication::focusWidget();
    const bool keepsFocus =
        focused == m_sidebar || (m_search->isAncestorOf(focused) && m_stack->currentWidget() != m_progress);
    m_stack->setCurrentWidget(page);
    (keepsFocus && m_stack->count() > 2 ? focused : page)->setFocus();
    emit pageChanged();
}

} // namespace stepscope::views
