#include "views/steps/StepsPage.h"

#include "core/analysis/communication/StepWaits.h"
#include "core/analysis/steps/MarkerHint.h"
#include "views/session/RankChoice.h"
#include "views/steps/MarkerOffer.h"
#include "views/steps/StepBars.h"
#include "views/steps/StepFigures.h"
#include "views/tables/TableView.h"
#include "views/widgets/QtText.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QSplitter>

namespace stepscope::views {

struct StepsPage::Found {
    StepFigures figures;
    std::vector<StepRow> charted;
    bool hasSteps = false;
    std::string suggestedMarker;
    std::set<StepKind> kinds;
    BarData bars;
    BarData phases;
    Table byKind;
    Table table;
};

StepsPage::StepsPage(Session& session)
    : Page(session), m_offer(new MarkerOffer(session)), m_figures(new FigureRow), m_chart(new BarChart(QString())),
      m_phases(new BarChart(tr("Phases, as the profiler records them"))),
      m_rank(new RankChoice(session.selection(), [this] { invalidate(); })), m_kind(new QComboBox),
      m_kinds(new TableView(tr("Iterations by kind"), &session)), m_table(new TableView(tr("Steps"), &session))
{
    m_kind->setAccessibleName(tr("Kind of iteration"));
    m_kind->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    connect(m_kind, &QComboBox::activated, this, &StepsPage::invalidate);
    m_chart->header()->insertWidget(1, m_kind);
    m_chart->header()->insertWidget(1, m_rank);
    m_table->setEmptyText(tr("No step lies in the selection."));
    content()->addWidget(m_offer);
    content()->addWidget(m_figures);
    QSplitter* charts = splitOf(Qt::Horizontal, {{m_chart, 6}, {m_phases, 4}, {m_kinds, 5}});
    content()->addWidget(splitOf(Qt::Vertical, {{charts, 1}, {m_table, 1}}), 1);
    setFocusProxy(m_table);

    for (BarChart* chart : {m_chart, m_phases}) {
        connect(chart, &BarChart::clicked, this, [this](int bar) { selectBars(bar, bar); });
        connect(chart, &BarChart::rangeDragged, this, &StepsPage::selectBars);
        connect(chart, &BarChart::doubleClicked, this, [this](int bar) {
            if (bar < std::ssize(m_charted) && m_charted[bar].hasStart)
                this->session().navigator().showOnTimeline(targetOf(m_charted[bar]));
        });
    }
}

void StepsPage::selectBars(int first, int last)
{
    if (m_charted.empty())
        return;
    const auto [low, high] = std::minmax(m_charted[first].step.number, m_charted[last].step.number);
    const StepRange steps{low, high};
    selection().setSteps(selection().steps() == steps ? std::nullopt : std::optional(steps));
}

void StepsPage::refresh()
{
    std::optional<StepKind> only;
    if (m_kind->currentIndex() > 0)
        only = static_cast<StepKind>(m_kind->currentData().toInt());
    const auto find = [ranks = session().allRanks().only(selection().rankNumbers()), scope = selection().scope(),
                       rank = m_rank->rank(), only](const Job& job) {
        StepStats selected = stepStats(ranks, scope, job);
        addBubbles(selected, ranks, scope, job);
        std::vector<StepRow> charted = stepRows(*rank, {});
        const bool hasSteps = !charted.empty();
        Table byKind = kindsTable(kindRows(selected.rows));
        std::set<StepKind> kinds;
        for (const StepRow& row : charted)
            kinds.insert(row.step.iteration.kind);
        if (only && kinds.contains(*only)) {
            for (std::vector<StepRow>* rows : {&selected.rows, &charted})
                std::erase_if(*rows, [&](const StepRow& row) { return row.step.iteration.kind != *only; });
        }
        if (hasSteps)
            selected.whole.clear();
        return Found{.figures = StepFigures(selected),
                     .charted = charted,
                     .hasSteps = hasSteps,
                     .suggestedMarker = hasSteps ? "" : suggestedMarker(*rank),
                     .kinds = std::move(kinds),
                     .bars = hasSteps ? stepBars(charted) : wholeBars(selected.whole),
                     .phases = phaseBars(charted),
                     .byKind = std::move(byKind),
                     .table = hasSteps ? stepsTable(std::move(selected.rows)) : wholeTable(std::move(selected.whole))};
    };
    compute(find, [this](Found found) { display(std::move(found)); });
}

void StepsPage::display(Found found)
{
    m_charted = std::move(found.charted);
    std::vector<Diagnostic> remarks = found.figures.remarks(selection());
    if (!found.hasSteps) // The offer says it.
        std::erase_if(remarks, [](const Diagnostic& remark) { return remark.code == "no-steps"; });
    if (!found.hasSteps && found.bars.series.empty() && found.suggestedMarker.empty()) {
        remarks.push_back(remarkOf(tr(
            "In PyTorch, call the profiler's step() after each iteration. MindSpore and msprof record a step trace.")));
        remarks.push_back(remarkOf(tr("Or right-click a slice on the timeline, and use it as the step marker.")));
        showMessage(tr("This profile has no steps and no device work"), textOf(remarks));
        return;
    }
    showRemarks(std::move(remarks));
    m_offer->setVisible(!found.hasSteps);
    m_offer->suggest(found.suggestedMarker);
    m_figures->setFigures(found.figures.figures(session()));
    offerKinds(found.kinds);
    showBars(found);
    showTables(found);
}

void StepsPage::offerKinds(const std::set<StepKind>& kinds)
{
    const QVariant earlier = m_kind->currentData();
    m_kind->clear();
    m_kind->addItem(tr("All kinds"), -1);
    for (const StepKind kind : kinds)
        m_kind->addItem(qs(kindTitle(kind)), static_cast<int>(kind));
    m_kind->setCurrentIndex(std::max(0, m_kind->findData(earlier)));
    m_kind->setVisible(kinds.size() > 1);
}

void StepsPage::showBars(Found& found)
{
    m_chart->setTitle(found.hasSteps ? tr("Time of each step; click or drag to select steps")
                                     : tr("Device time, from the first kernel to the last"));
    m_phases->setVisible(!found.phases.series.empty());
    m_chart->setData(std::move(found.bars));
    m_phases->setData(std::move(found.phases));

    std::optional<std::pair<int, int>> chosen;
    for (int bar = 0; selection().steps() && bar < std::ssize(m_charted); ++bar) {
        if (selection().steps()->contains(m_charted[bar].step.number))
            chosen = {chosen ? chosen->first : bar, bar};
    }
    m_chart->setSelected(chosen);
    m_phases->setSelected(chosen);
}

void StepsPage::showTables(Found& found)
{
    // With one kind, the figures say the same.
    m_kinds->setVisible(found.kinds.size() > 1);
    const auto communicates = [](const RankPtr& rank) {
        return rank->derivedTrack(TrackKind::Communication) != nullptr;
    };
    m_kinds->setHiddenColumns(
        {selection().ranks().size() == 1 ? "rank" : "", "communication_ns", "overlap_ns",
         std::ranges::any_of(selection().ranks(), communicates) ? "" : "exposed_communication_ns"});
    m_kinds->setTable(std::move(found.byKind));
    m_table->setTitle(found.hasSteps ? tr("Steps") : tr("No steps were recorded, so this is each rank's whole span"));
    m_table->setTable(std::move(found.table));
}

} // namespace stepscope::views
