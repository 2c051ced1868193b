#include "views/ranks/RanksPage.h"

#include "core/analysis/ranks/RankTables.h"
#include "core/base/Units.h"
#include "views/ranks/StageChart.h"
#include "views/tables/TableView.h"
#include "views/widgets/FigureRow.h"
#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QSplitter>

namespace stepscope::views {

struct RanksPage::Found {
    std::shared_ptr<const RankComparison> comparison;
    std::optional<WaitedFor> waited;
    Schedule schedule;
    std::vector<RankRow> rows; ///< The outliers first.
    RankBars bars;
    RankMaps maps;
};

RanksPage::RanksPage(Session& session)
    : Page(session), m_figures(new FigureRow), m_bars(new BarChart(tr("Typical step of each rank"))),
      m_map(new HeatMap(tr("Ranks by their place"))), m_measure(new QComboBox), m_pipeline(new StageChart),
      m_ranks(new TableView(tr("Ranks"), &session)), m_stages(new TableView(tr("Stages"), &session))
{
    addReachChoice();
    if (!toolbar()->isEmpty())
        toolbar()->addStretch();
    m_measure->setAccessibleName(tr("Measure"));
    m_measure->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_map->header()->insertWidget(1, m_measure);
    content()->addWidget(m_figures);
    QSplitter* pictures = splitOf(Qt::Horizontal, {{m_bars, 4}, {m_map, 4}, {m_pipeline, 5}});
    QSplitter* tables = splitOf(Qt::Horizontal, {{m_ranks, 69}, {m_stages, 31}});
    content()->addWidget(splitOf(Qt::Vertical, {{pictures, 1}, {tables, 1}}), 1);
    setFocusProxy(m_ranks);

    connect(m_measure, &QComboBox::activated, this, [this](int index) { m_map->setData(m_maps.measures[index]); });
    connect(m_bars, &BarChart::clicked, this, [this](int bar) { chooseRank(m_barRanks[bar]); });
    connect(m_map, &HeatMap::clicked, this, [this](int row, int column) {
        if (const std::optional<int> rank = m_maps.ranks[row * m_map->data().columns.size() + column])
            chooseRank(*rank);
    });
    connect(m_ranks, &TableView::rowSelected, this, [this](std::size_t row) {
        if (row < m_tableRanks.size())
            drawPipeline(m_tableRanks[row]);
    });
    connect(m_pipeline, &StageChart::activated, this,
            [this](const Target& target) { this->session().navigator().showOnTimeline(target); });
}

void RanksPage::resizeEvent(QResizeEvent* event)
{
    Page::resizeEvent(event);
    // Beside the ranks' table, a narrow window has room only for what each stage computes and its bubble.
    constexpr int kWidthForAllColumns = 1400;
    const bool isNarrow = width() < kWidthForAllColumns;
    if (std::exchange(m_isNarrow, isNarrow) == isNarrow)
        return;
    m_stages->setMinimumWidth(isNarrow ? 0 : 500);
    m_stages->setHiddenColumns({"duration_ns", isNarrow ? "ranks_title" : "", isNarrow ? "transfer_ns" : ""});
}

void RanksPage::refresh()
{
    const auto find = [ranks = reachedRanks(), scope = selection().scope()](const Job& job) {
        constexpr std::size_t kMostBars = 32;
        Found found{freedOnWorker(std::make_shared<RankComparison>(compareRanks(ranks, scope, job)))};
        found.waited = waitedFor(*found.comparison);
        found.schedule = scheduleOf(*found.comparison);
        found.rows = found.comparison->rows;
        if (found.rows.size() <= kMostBars) {
            found.bars = RankBars(found.rows, found.waited);
        } else {
            found.maps = RankMaps(found.rows);
            std::ranges::stable_sort(found.rows, std::greater(),
                                     [](const RankRow& row) { return row.isOutlier ? row.excessNs : 0; });
        }
        return found;
    };
    compute(find, [this](Found found) { display(std::move(found)); });
}

void RanksPage::display(Found found)
{
    m_drawing.cancel();
    m_comparison = found.comparison;
    if (found.rows.empty()) {
        showMessage(tr("There are no ranks to compare"),
                    tr("Ranks are compared by their steps, or by their device work. The selection has neither."));
        return;
    }
    showFigures(found);
    showRemarks(m_comparison->diagnostics);
    m_barRanks = std::move(found.bars.ranks);
    m_bars->setVisible(!m_barRanks.empty());
    m_bars->setData(std::move(found.bars.data));

    m_maps = std::move(found.maps);
    m_map->offerMeasures(*m_measure, m_maps.measures);

    m_tableRanks.clear();
    std::ranges::transform(found.rows, std::back_inserter(m_tableRanks), &RankRow::rank);
    m_ranks->setTable(rankRowsTable(std::move(found.rows)));
    const bool hasPipeline = !found.schedule.stages.empty();
    m_stages->setVisible(hasPipeline);
    m_stages->setTable(stagesTable(std::move(found.schedule.stages)));
    m_pipeline->setVisible(hasPipeline);
    drawPipeline(found.waited ? found.waited->straggler.rank : selection().ranks().front()->number);
}

void RanksPage::showFigures(const Found& found)
{
    const std::vector<int>& missing = m_comparison->communication.missingRanks;
    std::vector<Figure> figures{{tr("Ranks"), countText(std::ssize(found.rows)),
                                 missing.empty() ? QString() : tr("not read: %1").arg(qs(ranksText(missing)))}};
    if (found.waited) {
        const Straggler& late = found.waited->straggler;
        const QString cost = durationText(found.waited->costNs);
        const QString note = found.waited->lateStartNs > 0 ? tr("%1; it began the step late").arg(cost)
                             : late.isProfiled             ? tr("%1 a step").arg(cost)
                                                           : tr("%1 a step; not profiled").arg(cost);
        figures.push_back({tr("Waited for"), tr("Rank %1").arg(late.rank), note, {}, colors::kAlert});
        if (const std::optional<Target> wait = late.worstWait)
            figures.back().opened = [this, wait] { session().navigator().showOnTimeline(*wait); };
    } else if (found.rows.size() > 1) {
        figures.push_back({tr("Waited for"), tr("No single rank"),
                           missing.empty() ? tr("none stands out") : tr("among those that were read")});
    }
    const auto weightOf = [](const RankRow& row) { return std::pair(row.isOutlier, row.excessNs); };
    if (const RankRow worst = std::ranges::max(found.rows, {}, weightOf); worst.isOutlier) {
        figures.push_back({tr("Outliers: %1").arg(std::ranges::count_if(found.rows, &RankRow::isOutlier)),
                           rankTitle(worst), tr("%1 a step beyond its like").arg(durationText(worst.excessNs)),
                           [this, rank = worst.rank] { chooseRank(rank); }});
    }
    if (const StageRow* idlest = found.schedule.idlest()) {
        const QString share = qs(formatPercent(idlest->bubblePercent().value_or(0)));
        figures.push_back({tr("Largest bubble"),
                           durationText(*idlest->bubbleNs),
                           idlest->stage ? tr("%1 of the step, in stage %2").arg(share).arg(*idlest->stage)
                                         : tr("%1 of the step").arg(share),
                           {},
                           kBubbleColor});
    }
    if (const std::optional<double> percent = found.schedule.explainedPercent()) {
        figures.push_back(
            {tr("The schedule explains"), qs(formatPercent(*percent)),
             tr("stages: %1, micro-batches: %2").arg(*found.schedule.stageCount).arg(*found.schedule.microBatches)});
    }
    if (const StageRow* heavy = found.schedule.heavy()) {
        figures.push_back({tr("Heaviest stage"),
                           tr("Stage %1").arg(*heavy->stage),
                           tr("computes for %1").arg(durationText(*heavy->computeNs)),
                           {},
                           colors::kCompute});
    }
    m_figures->setFigures(std::move(figures));
}

void RanksPage::chooseRank(int rank)
{
    if (const auto row = std::ranges::find(m_tableRanks, rank); row != m_tableRanks.end()) {
        m_ranks->selectRow(static_cast<std::size_t>(row - m_tableRanks.begin()));
        drawPipeline(rank);
    }
}

void RanksPage::drawPipeline(std::optional<int> rank)
{
    if (m_pipeline->isHidden())
        return;
    m_drawing.run([comparison = m_comparison, rank,
                   ranks = session().allRanks()](const Job& job) { return stageLanes(*comparison, rank, ranks, job); },
                  [this](StageLanes lanes) { m_pipeline->setLanes(std::move(lanes)); });
}

} // namespace stepscope::views
