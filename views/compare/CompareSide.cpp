#include "views/compare/CompareSide.h"

#include "views/session/ProfileOpener.h"
#include "views/session/StepText.h"
#include "views/timeline/TimelineView.h"
#include "views/widgets/Dialogs.h"
#include "views/widgets/QtText.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>

namespace stepscope::views {

CompareSide::CompareSide(const QString& title, Session& home)
    : m_home(home), m_holder(new QWidget), m_opener(new ProfileOpener(this, home.profile()->options()))
{
    (new QVBoxLayout(m_holder))->setContentsMargins({});
    m_holder->layout()->setSpacing(2);
    QLabel* heading = plainLabel(title, TextStyle::Heading);
    heading->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    m_holder->layout()->addWidget(heading);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    m_profile = addChoice(row, title, {}, [this] { chooseProfile(); });
    m_profile->setFixedWidth(190);
    m_rank = new QComboBox;
    m_step = new QComboBox;
    m_rank->setAccessibleName(tr("Rank"));
    m_step->setAccessibleName(tr("Step"));
    for (QComboBox* box : {m_rank, m_step}) {
        box->setFixedWidth(104);
        row->addWidget(box);
    }
    connect(m_rank, &QComboBox::activated, this, [this] {
        m_session->loader().showRanks({m_rank->currentData().toInt()});
        emit changed();
    });
    connect(m_step, &QComboBox::activated, this, &CompareSide::changed);
    connect(m_opener, &ProfileOpener::opened, this, &CompareSide::use);
    use(home.profile());
}

CompareSide::~CompareSide() = default;

void CompareSide::offerProfiles()
{
    const std::shared_ptr<Profile> used = m_session->profile();
    std::vector profiles{m_home.profile()};
    for (const Session* neighbour : m_home.navigator().neighbours())
        profiles.push_back(neighbour->profile() == m_given.lock() ? used : neighbour->profile());
    if (std::ranges::count(profiles, used) == 0)
        profiles.push_back(used);
    m_profiles.assign(profiles.begin(), profiles.end());
    m_profile->clear();
    for (const auto& profile : profiles)
        m_profile->addItem(qs(profile->run().name));
    m_profile->addItems({tr("Open a folder…"), tr("Open a file…")});
    m_profile->setCurrentIndex(static_cast<int>(std::ranges::find(profiles, used) - profiles.begin()));
}

void CompareSide::chooseProfile()
{
    const auto place = m_profile->currentIndex() - std::ssize(m_profiles);
    const auto openPath = [this](const std::filesystem::path& path) { open(path); };
    if (place == 0)
        askOpenFolder(this, tr("Open a profile folder"), openPath);
    else if (place > 0)
        askOpenFile(this, tr("Open a trace, a database or an archive"), {}, openPath);
    else if (const std::shared_ptr<Profile> profile = m_profiles[m_profile->currentIndex()].lock())
        use(profile);
    offerProfiles();
}

void CompareSide::open(const std::filesystem::path& path)
{
    m_opener->open(path);
}

void CompareSide::use(const std::shared_ptr<Profile>& profile)
{
    m_timeline.reset();
    m_stepsOf = nullptr;
    const bool hasSameTerms = profile->options().terms == m_home.terms();
    if (!m_session || profile != m_session->profile())
        m_given = profile;
    m_session = std::make_unique<Session>(hasSameTerms ? profile : Session::withTerms(*profile, m_home.terms()));
    m_timeline = std::make_unique<TimelineView>(*m_session);
    m_holder->layout()->addWidget(m_timeline.get());
    connect(&m_timeline->viewport(), &Viewport::changed, this, &CompareSide::viewMoved);
    connect(&selection(), &Selection::ranksChanged, this, &CompareSide::offerSteps);
    connect(&m_session->loader(), &RankLoader::failed, this,
            [this](const QString& cause) { showError(this, tr("The profile cannot be opened."), cause); });
    // Queued, as falling back may destroy the session.
    connect(&m_session->loader(), &RankLoader::cancelled, this, &CompareSide::fallBack, Qt::QueuedConnection);
    connect(&m_session->loader(), &RankLoader::failed, this, &CompareSide::fallBack, Qt::QueuedConnection);
    m_rank->clear();
    for (const int number : profile->rankNumbers())
        m_rank->addItem(tr("Rank %1").arg(number), number);
    m_rank->setCurrentIndex(std::max(0, m_rank->findData(m_home.selection().ranks().front()->number)));
    m_rank->setVisible(m_rank->count() > 1);
    m_session->loader().showRanks({m_rank->currentData().toInt()});
    offerProfiles();
    emit changed();
}

void CompareSide::fallBack()
{
    if (m_session->loader().isLoading())
        return;
    if (rank())
        m_rank->setCurrentIndex(m_rank->findData(rank()->number));
    else if (m_rank->count() == 1 && m_session->profile() != m_home.profile())
        use(m_home.profile());
    else
        m_rank->setCurrentIndex(-1);
    emit changed();
}

void CompareSide::offerSteps()
{
    constexpr std::size_t kMostOffered = 5000;
    const std::span<const Step> steps = selection().ranks().front()->steps;
    m_stepsOf = rank().get();
    m_step->clear();
    m_step->addItem(tr("All steps"));
    for (const Step& step : steps.first(std::min(steps.size(), kMostOffered)))
        m_step->addItem(StepText::title(step));
    m_step->view()->setMinimumWidth(fontMetrics().horizontalAdvance(m_step->itemText(m_step->count() - 1)) + 48);
    emit changed();
}

RankPtr CompareSide::rank() const
{
    return selection().ranks().empty() ? nullptr : selection().ranks().front();
}

Subject CompareSide::subject() const
{
    Subject subject{selection().shownRanks(), {}};
    if (m_step->currentIndex() > 0) {
        const std::int64_t number = rank()->steps[m_step->currentIndex() - 1].number;
        subject.scope.steps = {number, number};
    }
    return subject;
}

TimeRange CompareSide::anchor() const
{
    const std::vector<Step>& steps = rank()->steps;
    if (steps.empty())
        return rank()->workSpan.value_or(TimeRange());
    return steps[m_step->currentIndex() > 0 ? m_step->currentIndex() - 1 : (steps.size() - 1) / 2].range;
}

} // namespace stepscope::views
