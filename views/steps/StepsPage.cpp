#include "views/steps/StepsPage.h"

#include "views/session/RankChoice.h"
#include "views/steps/StepBars.h"
#include "views/steps/StepFigures.h"
#include "views/tables/TableView.h"
#include "views/widgets/QtText.h"

#include <QBoxLayout>
#include <QSplitter>

namespace stepscope::views {

struct StepsPage::Found {
    StepStats selected;
    std::vector<StepRow> charted;
    BarData bars;
    BarData phases;
};

StepsPage::StepsPage(Session& session)
    : Page(session), m_figures(new FigureRow), m_chart(new BarChart(QString())),
      m_phases(new BarChart(tr("Phases, as the profiler records them"))),
      m_rank(new RankChoice(session.selection(), [this] { invalidate(); })),
      m_table(new TableView(tr("Steps"), &session))
{

    m_chart->header()->insertWidget(1, m_rank);
    m_table->setEmptyText(tr("No step lies in the selection."));
    content()->addWidget(m_figures);
    content()->addWidget(
        splitOf(Qt::Vertical, {{splitOf(Qt::Horizontal, {{m_chart, 3}, {m_phases, 2}}), 1}, {m_table, 1}}), 1);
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
    const auto find = [ranks = selection().shownRanks(), scope = selection().scope(),
                       rank = m_rank->rank()](const Job& job) {
        Found found{stepStats(ranks, scope, job), stepRows(*rank, {}), {}, {}};
        found.bars = found.charted.empty() ? wholeBars(found.selected.whole) : stepBars(found.charted);
        found.phases = phaseBars(found.charted);
        return found;
    };
    compute(find, [this](Found found) { display(std::move(found)); });
}

void StepsPage::display(Found found)
{
    m_charted = std::move(found.charted);
    if (m_charted.empty() && found.bars.series.empty()) {
        showMessage(
            tr("This profile has no steps and no device work"),
            tr("In PyTorch, call the profiler's step() after each iteration. MindSpore and msprof record a step trace."));
        return;
    }
    m_figures->setFigures(stepFigures(found.selected, session()));
    m_chart->setTitle(m_charted.empty() ? tr("Device time, from the first kernel to the last")
                                        : tr("Time of each step; click or drag to select steps"));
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
    m_table->setTitle(m_charted.empty() ? tr("No steps were recorded, so this is each rank's whole span")
                                        : tr("Steps"));
    m_table->setTable(m_charted.empty() ? wholeTable(std::move(found.selected.whole))
                                        : stepsTable(std::move(found.selected.rows)));
}

} // namespace stepscope::views
