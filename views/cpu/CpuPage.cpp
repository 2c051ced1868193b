#include "views/cpu/CpuPage.h"

#include "core/base/Units.h"
#include "views/charts/SeriesPlot.h"
#include "views/session/RankChoice.h"
#include "views/tables/TableView.h"
#include "views/widgets/FigureRow.h"
#include "views/widgets/QtText.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>
#include <QSplitter>

namespace stepscope::views {
namespace {

QString metricTitle(std::string_view metric)
{
    const std::pair<std::string_view, QString> titles[] = {
        {"user_utilization", CpuPage::tr("User")},
        {"sys_utilization", CpuPage::tr("System")},
        {"io_utilization", CpuPage::tr("I/O")},
        {"idle_utilization", CpuPage::tr("Idle")},
        {"runable_processes", CpuPage::tr("Runnable processes")},
        {"context_switch_count", CpuPage::tr("Context switches")},
    };
    const auto* found = std::ranges::find(titles, metric, [](const auto& entry) { return entry.first; });
    return found == std::end(titles) ? qs(metric) : found->second;
}

QString seriesTitle(const CpuRow& row)
{
    if (row.operatorId)
        return CpuPage::tr("%1 %2: %3")
            .arg(row.operatorType ? qs(*row.operatorType) : CpuPage::tr("Operator"), QString::number(*row.operatorId),
                 metricTitle(row.metric));
    return row.scope == "process" ? CpuPage::tr("Process: %1").arg(metricTitle(row.metric)) : metricTitle(row.metric);
}

} // namespace

struct CpuPage::Threads {
    std::vector<ThreadLoad> loads;
    std::vector<std::shared_ptr<const Counter>> curves; ///< Of the busiest.

    Threads(const Rank& rank, const Scope& scope, const Job& job) : loads(threadLoads(rank, scope, job))
    {
        constexpr std::size_t kMostCurves = 5;
        constexpr int kParts = 120;
        for (const ThreadLoad& load : std::span(loads).first(std::min(kMostCurves, loads.size())))
            curves.push_back(std::make_shared<Counter>(threadLoadCurve(rank, load, kParts)));
    }
};

CpuPage::CpuPage(Session& session)
    : Page(session), m_rankChoice(new RankChoice(session.selection(), [this] { invalidate(); })),
      m_stepFilter(makeStepFilter()), m_figures(new FigureRow), m_machine(new LineChart(tr("Machine"))),
      m_operators(new LineChart(tr("Process and operators"))), m_scheduler(new LineChart(tr("Scheduler"))),
      m_table(new TableView(tr("Averages"), &session))
{
    toolbar()->addWidget(m_rankChoice);
    toolbar()->addWidget(m_stepFilter);
    m_during = filterField(tr("During the operator"));
    toolbar()->addWidget(m_during);
    connect(m_during, &QLineEdit::textChanged, this, [this] { invalidate(); });
    toolbar()->addStretch();
    m_table->setHiddenColumns({"rank", "samples"});
    content()->addWidget(m_figures);
    content()->addWidget(splitOf(Qt::Vertical, {{splitOf(Qt::Horizontal, {{m_machine, 1}, {m_operators, 1}}), 1},
                                                {splitOf(Qt::Horizontal, {{m_scheduler, 2}, {m_table, 3}}), 1}}),
                         1);
    for (LineChart* moved : {m_machine, m_operators, m_scheduler}) {
        for (LineChart* other : {m_machine, m_operators, m_scheduler}) {
            if (other != moved)
                connect(moved, &LineChart::viewChanged, other, &LineChart::setView);
        }
    }
}

QWidget* CpuPage::makeStepFilter()
{
    auto* filter = new QWidget;
    auto* row = new QHBoxLayout(filter);
    row->setContentsMargins({});
    for (const auto& [box, label] : {std::pair(&m_firstStep, tr("From step")), {&m_lastStep, tr("To step")}}) {
        *box = new QSpinBox;
        (*box)->setAccessibleName(label);
        (*box)->setKeyboardTracking(false);
        row->addWidget(plainLabel(label, TextStyle::Muted));
        row->addWidget(*box);
        connect(*box, &QSpinBox::valueChanged, this, [this] {
            const auto [first, last] = std::minmax({m_firstStep->value(), m_lastStep->value()});
            const bool isAll = first == m_firstStep->minimum() && last == m_lastStep->maximum();
            selection().setSteps(isAll ? std::nullopt : std::optional(StepRange{first, last}));
        });
    }
    filter->hide();
    return filter;
}

void CpuPage::showStepFilter(const Rank& rank)
{
    // The queue counts steps that the timeline may not have, and samples before its first are step 0.
    const FlatVector<QueueRecord>& records = rank.resources.pipeline.hostQueue;
    const bool hasSteps = !rank.resources.cpuSeries.empty() && !records.empty() && records.back().timeNs;
    m_stepFilter->setVisible(hasSteps);
    const auto bounded = [](std::int64_t step) { return static_cast<int>(std::clamp<std::int64_t>(step, 0, INT_MAX)); };
    const int lastStep = hasSteps ? bounded(records.back().step) : 0;
    const StepRange chosen = selection().steps().value_or(StepRange{0, lastStep});
    for (const auto& [box, step] : {std::pair(m_firstStep, chosen.first), {m_lastStep, chosen.last}}) {
        const QSignalBlocker quiet(box);
        box->setRange(0, lastStep);
        box->setValue(bounded(step));
    }
}

void CpuPage::refresh()
{
    showCaveatsOfFiles();
    const RankPtr rank = m_rankChoice->rank();
    const Scope scope = selection().scope();
    const bool isSampled = !rank->resources.cpuSeries.empty();
    showStepFilter(*rank);
    m_operators->setVisible(isSampled);
    m_scheduler->setVisible(isSampled);
    m_during->setVisible(isSampled);
    const std::string during = m_during->text().trimmed().toStdString();
    if (isSampled)
        compute(
            [rank, scope, during](const Job& job) {
                return during.empty() ? cpuRows(*rank, scope) : cpuRowsDuring(*rank, scope, during, job);
            },
            [this, rank, during](const auto& rows) {
                showSamples(rank, rows);
                if (const auto cause = during.empty() ? std::nullopt : whyNoAverages(rows, during))
                    showRemarks({*cause});
            });
    else
        compute([rank, scope](const Job& job) { return Threads(*rank, scope, job); },
                [this, rank](const Threads& threads) { showThreads(rank, threads); });
}

void CpuPage::showSamples(const RankPtr& rank, const std::vector<CpuRow>& rows)
{
    const Resources& resources = rank->resources;
    const auto plotIn = [&](CellKind unit) {
        return SeriesPlot(selection(), rank, rank->resources.pipeline.offsetNs, unit);
    };
    SeriesPlot machine = plotIn(CellKind::Percent);
    SeriesPlot operators = plotIn(CellKind::Percent);
    SeriesPlot scheduler = plotIn(CellKind::Real);
    machine.setTop(100);

    // A legend holds only so many: the busiest operator series are drawn, and the table has all.
    constexpr std::size_t kMostOperatorLines = 4;
    std::vector<const CpuRow*> busiest;
    std::vector<Figure> figures;
    for (const CpuRow& row : rows) {
        const Counter& values = resources.cpuSeries[static_cast<std::size_t>(&row - rows.data())].values;
        if (row.operatorId)
            busiest.push_back(&row);
        else
            (values.unit != CounterUnit::Percent ? scheduler
             : row.scope == "machine"            ? machine
                                                 : operators)
                .add(seriesTitle(row), values);
        if (row.scope == "machine" && values.unit == CounterUnit::Percent)
            figures.push_back({seriesTitle(row), row.average ? qs(formatPercent(*row.average)) : QStringLiteral("–"),
                               tr("Samples: %1").arg(countText(row.samples))});
    }
    std::ranges::stable_sort(busiest, std::greater(), &CpuRow::average);
    for (const CpuRow* row : std::span(busiest).first(std::min(kMostOperatorLines, busiest.size())))
        operators.add(seriesTitle(*row), resources.cpuSeries[static_cast<std::size_t>(row - rows.data())].values);
    figures.resize(std::min<std::size_t>(figures.size(), 4));
    figures.push_back({tr("Processors"),
                       resources.cpuProcessors ? countText(*resources.cpuProcessors) : QStringLiteral("–"),
                       resources.cpuIntervalMs ? tr("Sampled every %1 ms").arg(*resources.cpuIntervalMs) : QString()});
    m_figures->setFigures(std::move(figures));

    const TimeRange selected = selectedPipelineTime(*rank, selection().scope());
    m_machine->setTitle(tr("Machine"));
    machine.showIn(*m_machine, selected);
    operators.showIn(*m_operators, selected);
    scheduler.showIn(*m_scheduler, selected);
    m_table->setTitle(tr("Averages"));
    m_table->setTable(cpuTable(rows));
}

void CpuPage::showThreads(const RankPtr& rank, const Threads& threads)
{
    if (threads.loads.empty()) {
        showMessage(tr("There are no CPU samples and no host events here"), qs(howToRecordCpu()));
        return;
    }
    const auto titleOf = [](const ThreadLoad& load) { return qs(load.process) + QStringLiteral(": ") + qs(load.name); };
    const ThreadLoad& busiest = threads.loads.front();
    const bool isAligned = rank->isAligned(rank->track(busiest.track).info);
    SeriesPlot plot(selection(), rank, isAligned ? std::optional<TimeNs>(0) : std::nullopt, CellKind::Percent);
    plot.setTop(100);
    for (std::size_t index = 0; index < threads.curves.size(); ++index)
        plot.add(titleOf(threads.loads[index]), threads.curves[index]);
    m_machine->setTitle(tr("Busy share over time (derived from host events)"));
    plot.showIn(*m_machine);
    m_figures->setFigures(
        {{tr("Busiest thread (derived)"), qs(formatPercent(busiest.percent())), titleOf(busiest)},
         {tr("Threads with events"), countText(std::ssize(threads.loads)), tr("A call that blocks counts as busy")},
         {tr("CPU samples"), tr("None"), tr("MindSpore records them with data_process=True")}});
    m_table->setTitle(tr("Threads (derived)"));
    m_table->setTable(threadLoadsTable(threads.loads));
}

} // namespace stepscope::views
