#include "views/overview/OverviewPage.h"

#include "core/analysis/inspect/Info.h"
#include "core/base/Units.h"
#include "core/table/TableText.h"
#include "views/advise/Findings.h"
#include "views/ops/OperatorCharts.h"
#include "views/ranks/RanksCard.h"
#include "views/steps/StepBars.h"
#include "views/steps/StepFigures.h"
#include "views/tables/TableView.h"
#include "views/widgets/QtText.h"

#include <QGridLayout>
#include <QLabel>

namespace stepscope::views {
namespace {

using RunFacts = std::vector<std::pair<QString, QString>>;

RunFacts runFacts(const std::vector<RankPtr>& ranks, const std::vector<RankInfo>& infos, std::size_t rankCount)
{
    RankInfo all;
    QStringList devices;
    for (const RankInfo& info : infos) {
        all.sliceCount += info.sliceCount;
        all.streamCount += info.streamCount;
        all.threadCount += info.threadCount;
        devices << qs(info.deviceName);
    }
    devices.removeDuplicates();
    devices.removeAll(QString());
    const Rank& first = *ranks.front();
    const auto counted = [](std::int64_t count) { return count == 0 ? QString() : countText(count); };
    RunFacts facts{
        {OverviewPage::tr("Device"), devices.join(QStringLiteral(", "))},
        {OverviewPage::tr("Device memory"),
         first.deviceMemoryBytes ? qs(formatBytes(*first.deviceMemoryBytes)) : QString()},
        {OverviewPage::tr("Format"), qs(first.format)},
        {OverviewPage::tr("Ranks"),
         rankCount == 1 ? countText(1) : OverviewPage::tr("%1 of %2 shown").arg(ranks.size()).arg(rankCount)},
        {OverviewPage::tr("Recorded time"), first.span ? durationText(first.span->durationNs()) : QString()},
        {OverviewPage::tr("Slices"), counted(all.sliceCount)},
        {OverviewPage::tr("Streams"), counted(all.streamCount)},
        {OverviewPage::tr("Host threads"), counted(all.threadCount)},
    };
    for (const Fact& fact : first.facts)
        facts.emplace_back(qs(fact.name), qs(fact.value).left(200));
    std::erase_if(facts, [](const auto& fact) { return fact.second.isEmpty(); });
    return facts;
}

} // namespace

struct OverviewPage::Found {
    StepStats steps;
    OperatorStats operators;
    Side side = Side::Device;
    RunFacts facts;
    std::vector<StepRow> stepRows; ///< Of the first rank.
    BarData stepBars;
    std::optional<StepFigures> figures;
};

OverviewPage::OverviewPage(Session& session)
    : Page(session), m_figures(new FigureRow), m_steps(new BarChart(QString())), m_operators(new BarChart(QString())),
      m_facts(new QGridLayout), m_diagnostics(new TableView(tr("Diagnostics"), &session))
{
    m_steps->setEmptyText(tr("This profile has no steps and no device work."));
    m_operators->setEmptyText(tr("This profile records no operators."));
    m_operators->setMinimumHeight(250);
    m_diagnostics->setEmptyText(tr("Everything was read without a problem."));
    m_diagnostics->setHiddenColumns({"code"});
    auto* about = new Card(tr("This run"));
    m_facts->setHorizontalSpacing(14);
    m_facts->setVerticalSpacing(5);
    about->body()->addLayout(m_facts);
    about->body()->addStretch();

    content()->addWidget(m_figures);
    m_findings = new TopFindings(session);
    content()->addWidget(m_findings);
    auto* grid = new QGridLayout;
    grid->setSpacing(kGap);
    auto* charts = new QHBoxLayout;
    if (session.profile()->run().ranks.size() > 1) {
        m_ranks = new RanksCard(session);
        m_ranks->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        charts->addWidget(m_ranks, 1);
    }
    charts->addWidget(m_steps, 1);
    charts->addWidget(m_operators, 1);
    grid->addLayout(charts, 0, 0, 1, 2);
    grid->addWidget(about, 1, 0);
    grid->addWidget(m_diagnostics, 1, 1);
    for (QWidget* card : std::initializer_list<QWidget*>{m_steps, m_operators, about, m_diagnostics})
        card->setSizePolicy(QSizePolicy::Ignored, card == about ? QSizePolicy::Minimum : QSizePolicy::Ignored);
    grid->setRowStretch(0, 5);
    grid->setRowStretch(1, 2);
    content()->addLayout(grid, 1);

    connect(m_steps, &BarChart::clicked, this, [this](int bar) {
        if (bar < std::ssize(m_stepRows) && m_stepRows[bar].hasStart)
            this->session().navigator().showOnTimeline(targetOf(m_stepRows[bar]));
        else
            this->session().navigator().openPage(QStringLiteral("steps"));
    });
    connect(m_operators, &BarChart::clicked, this,
            [this](int bar) { this->session().navigator().openPage(QStringLiteral("ops"), m_operatorAddresses[bar]); });
}

void OverviewPage::refresh()
{
    const auto find = [shown = selection().ranks(), scope = selection().scope(),
                       rankCount = session().profile()->run().ranks.size()](const Job& job) {
        const RankSet ranks(shown);
        Found found{.steps = stepStats(ranks, scope, job),
                    .operators = operatorStats(
                        ranks, scope, knowsOperators(*shown.front()) ? GroupBy::Operator : GroupBy::Type, {}, job)};
        if (found.operators.rows.empty()) {
            found.side = Side::Host;
            found.operators = operatorStats(ranks, scope, GroupBy::Type, {.side = Side::Host}, job);
        }
        found.facts = runFacts(shown, rankInfos(ranks, {}, job), rankCount);
        found.stepRows = rowsOfRank(found.steps.rows, shown.front()->number);
        found.stepBars = found.stepRows.empty() ? wholeBars(found.steps.whole) : stepBars(found.stepRows);
        found.figures.emplace(found.steps);
        return found;
    };
    compute(find, [this](Found found) {
        display(found);
        disposeLater(std::move(found));
    });
}

void OverviewPage::display(Found& found)
{
    const bool onDevice = found.side == Side::Device;
    std::vector<Figure> figures = found.figures->figures(session());
    constexpr std::size_t kMostFigures = 7;
    if (!found.operators.rows.empty() && figures.size() < kMostFigures) {
        figures.push_back(
            {onDevice ? tr("Device operators") : tr("Host operators"),
             found.operators.count > 0 ? countText(found.operators.count) : durationText(found.operators.totalNs),
             (found.operators.by == GroupBy::Operator ? tr("operators: %1") : tr("types: %1"))
                 .arg(countText(std::ssize(found.operators.rows))),
             [this] { session().navigator().openPage(QStringLiteral("ops")); }});
    }
    m_figures->setVisible(!figures.empty());
    m_figures->setFigures(std::move(figures));

    const int rank = selection().ranks().front()->number;
    m_stepRows = std::move(found.stepRows);
    if (m_stepRows.empty())
        m_steps->setTitle(tr("Device time, from the first kernel to the last"));
    else
        m_steps->setTitle(selection().ranks().size() > 1 ? tr("Time of each step of rank %1").arg(rank)
                                                         : tr("Time of each step"));
    m_steps->setData(std::move(found.stepBars));

    m_operators->setTitle(onDevice ? tr("Costliest device operators") : tr("Costliest host operators"));
    m_operators->setData(costliestBars(found.operators));
    m_operatorAddresses.clear();
    for (qsizetype bar = 0; bar < m_operators->data().categories.size(); ++bar)
        m_operatorAddresses << qs(found.operators.by == GroupBy::Operator ? "operator" : sideKey(found.side)) + u':' +
                                   qs(found.operators.rows[bar].name);

    showFacts(found.facts);
    std::vector<Diagnostic> remarks = found.figures->remarks(selection());
    remarks.insert(remarks.end(), found.operators.diagnostics.begin(), found.operators.diagnostics.end());
    if (const std::string& full = selection().ranks().front()->summaryOf; !full.empty())
        remarks.push_back(
            {Severity::Info, {}, {}, msg("This is a summary. For this rank's timeline, fetch %1.", full)});
    m_findings->refresh(remarks);
    if (m_ranks != nullptr)
        m_ranks->refresh();
    showRemarks(std::move(remarks));
    m_diagnostics->setTable(diagnosticsTable(session().profile()->diagnostics()));
}

void OverviewPage::showFacts(const RunFacts& facts)
{
    constexpr int kMostFacts = 20;
    clearLayout(*m_facts);
    const int count = std::min(kMostFacts, static_cast<int>(facts.size()));
    const int rows = std::max(4, (count + 1) / 2);
    for (int index = 0; index < count; ++index) {
        const int column = index / rows * 2;
        m_facts->addWidget(plainLabel(facts[index].first, TextStyle::Muted), index % rows, column);
        m_facts->addWidget(elidedLabel(facts[index].second, TextStyle::Body), index % rows, column + 1);
        m_facts->setColumnStretch(column + 1, column == 0 ? 3 : 2);
    }
}

} // namespace stepscope::views
