#include "views/ops/DrillPane.h"

#include "views/tables/TableView.h"
#include "views/widgets/QtText.h"

#include <QBoxLayout>
#include <QSplitter>
#include <QToolButton>

namespace stepscope::views {
namespace {

std::optional<GroupBy> groupingBelow(GroupBy by)
{
    switch (by) {
    case GroupBy::Type:
        return GroupBy::Name;
    case GroupBy::Name:
        return GroupBy::Shape;
    case GroupBy::Shape:
        return {};
    case GroupBy::ModuleClass:
        return GroupBy::Module;
    case GroupBy::Module:
    case GroupBy::Class:
    case GroupBy::Phase:
        return GroupBy::Operator;
    case GroupBy::Operator:
        return GroupBy::OperatorShape;
    default:
        return GroupBy::Type;
    }
}

QString titleOfLevel(std::optional<GroupBy> by)
{
    if (!by)
        return DrillPane::tr("Calls, the longest first; double-click one to see it on the timeline");
    if (by == GroupBy::Shape)
        return DrillPane::tr("Operators by input shapes; double-click a row for its calls");
    if (by == GroupBy::Operator)
        return DrillPane::tr("Operators; double-click a row for its shapes");
    if (by == GroupBy::OperatorShape)
        return DrillPane::tr("Operators by input shapes; double-click a row for its kernels");
    if (by == GroupBy::Module || by == GroupBy::ModuleClass)
        return DrillPane::tr("Modules, each without those inside it; double-click a row to look inside it");
    return DrillPane::tr("Operators; double-click a row to look inside it");
}

} // namespace

DrillResult DrillResult::of(const RankSet& ranks, const Scope& scope, DrillLevel level, bool isTop, const Job& job)
{
    for (; level.by; level.by = groupingBelow(*level.by)) {
        auto stats = freedOnWorker(
            std::make_shared<const OperatorStats>(operatorStats(ranks, scope, *level.by, level.filter, job)));
        if (isTop || stats->rows.size() != 1 || !stats->rows.front().longest)
            return {std::move(level), stats, operatorsTable(*stats)};
    }
    Table calls = callsTable(operatorCalls(ranks, scope, level.filter, job));
    return {std::move(level), nullptr, std::move(calls)};
}

DrillPane::DrillPane(Session& session)
    : m_session(session), m_table(new TableView(tr("Operators"), &session)), m_costliest(new BarChart(tr("Costliest"))),
      m_histogram(new BarChart(tr("Durations"))), m_steps(new BarChart(tr("Time in each step"))),
      m_charting(tr("Analysing"))
{
    QToolButton* longest = linkButton(tr("Show the longest call"));
    m_longest = longest;
    m_table->header()->insertWidget(1, longest);
    m_steps->setEmptyText(tr("No call lies in a step."));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(
        splitOf(Qt::Vertical,
                {{m_table, 11}, {splitOf(Qt::Horizontal, {{m_costliest, 6}, {m_histogram, 5}, {m_steps, 5}}), 9}}));
    setFocusProxy(m_table);

    connect(longest, &QToolButton::clicked, this, [this] {
        if (const auto target = m_table->table().rowCount > 0
                                    ? m_table->table().target(m_table->currentRow().value_or(0))
                                    : std::nullopt)
            m_session.navigator().showOnTimeline(*target);
    });
    connect(m_table, &TableView::shown, this, [this] {
        if (!std::exchange(m_isTableCurrent, true))
            m_table->selectRow(0);
    });
    connect(m_table, &TableView::rowSelected, this, [this](std::size_t row) {
        if (m_stats && m_isTableCurrent)
            showCharts(levelBelow(row));
    });
    connect(m_table, &TableView::rowActivated, this, [this](std::size_t row) {
        if (m_stats && m_isTableCurrent)
            emit drilled(levelBelow(row));
    });
    connect(m_costliest, &BarChart::clicked, this, [this](int bar) {
        m_table->selectRow(bar);
        showCharts(levelBelow(bar));
    });
    connect(m_costliest, &BarChart::doubleClicked, this, [this](int bar) { emit drilled(levelBelow(bar)); });
    connect(m_histogram, &BarChart::clicked, this,
            [this](int bar) { m_session.navigator().showOnTimeline(m_charts.longestInBin[bar]); });
    connect(m_steps, &BarChart::clicked, this,
            [this](int bar) { m_selection.setSteps(StepRange{m_charts.stepNumbers[bar], m_charts.stepNumbers[bar]}); });
}

DrillLevel DrillPane::levelBelow(std::size_t row) const
{
    const OperatorRow& chosen = m_stats->rows[row];
    return {groupingBelow(m_stats->by), narrowed(m_level.filter, m_stats->by, chosen), labelOf(chosen, m_stats->by)};
}

void DrillPane::display(DrillResult result)
{
    m_level = std::move(result.level);
    m_stats = std::move(result.stats);
    const bool hasGroups = m_stats && !m_stats->rows.empty();
    m_isTableCurrent = false;
    m_table->setTitle(titleOfLevel(m_level.by));
    m_table->setActivationShowsTarget(!m_stats);
    m_table->setHiddenColumns(
        {m_selection.ranks().size() == 1 ? "rank" : "", m_level.filter.side == Side::Device ? "self_ns" : ""});
    m_table->setTable(std::move(result.table));
    m_longest->setVisible(hasGroups && m_stats->rows.front().longest);
    m_costliest->setVisible(hasGroups);
    m_costliest->setData(hasGroups ? costliestBars(*m_stats) : BarData());
    showCharts(hasGroups ? levelBelow(0) : m_level);
}

void DrillPane::showCharts(const DrillLevel& level)
{
    m_charting.run([ranks = m_selection.shownRanks(), scope = m_selection.scope(), filter = level.filter](
                       const Job& job) { return callCharts(operatorCalls(ranks, scope, filter, job)); },
                   [this, label = level.label](CallCharts charts) {
                       m_charts = std::move(charts);
                       m_histogram->setTitle(tr("Durations of %1").arg(label));
                       m_histogram->setEmptyText(
                           m_charts.onlyCallNs
                               ? tr("There is one call, which takes %1.").arg(durationText(*m_charts.onlyCallNs))
                               : tr("The profile holds no single calls."));
                       m_histogram->setData(m_charts.histogram);
                       m_steps->setData(m_charts.steps);
                   });
}

} // namespace stepscope::views
