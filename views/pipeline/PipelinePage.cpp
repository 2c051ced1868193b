#include "views/pipeline/PipelinePage.h"

#include "core/analysis/resources/Cpu.h"
#include "core/base/Units.h"
#include "views/charts/SeriesPlot.h"
#include "views/pipeline/PipelineDiagram.h"
#include "views/session/RankChoice.h"
#include "views/tables/TableView.h"
#include "views/widgets/FigureRow.h"
#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QSplitter>
#include <QTabWidget>

namespace stepscope::views {

struct PipelinePage::Answer {
    /// One queue's batches by their step.
    struct Curves {
        std::shared_ptr<Counter> sizes = std::make_shared<Counter>();
        std::shared_ptr<Counter> waits = std::make_shared<Counter>();
    };

    PipelineStats stats;
    Table batches;
    Curves host;
    Curves device;
    std::optional<StepRange> starved; ///< From the first step that found the host queue empty to the last.
    std::optional<double> busyPercent;

    Answer(const Rank& rank, Scope scope) : stats(pipelineStats(rank, scope))
    {
        for (const BatchRow& batch : stats.batches)
            addBatch(batch.record, batch.onDevice);
        for (const auto& curve : {host.sizes, host.waits, device.sizes, device.waits})
            curve->finish();
        batches = batchesTable(std::exchange(stats.batches, {}));
        scope.steps = starved ? starved : scope.steps;
        for (const CpuRow& row : cpuRows(rank, scope)) {
            if (row.scope == "machine" && row.metric == "idle_utilization" && row.average)
                busyPercent = 100 - *row.average;
        }
    }

    void addBatch(const QueueRecord& record, bool onDevice)
    {
        if (!isValidTime(record.step))
            return;
        const Curves& curves = onDevice ? device : host;
        // A step that takes several batches shows its emptiest queue and its whole wait.
        const auto valueAt = [&](Counter& curve, double initial) -> double& {
            if (curve.samples.empty() || curve.samples.back().timeNs != record.step)
                curve.samples.push_back({record.step, initial});
            return curve.samples.back().value;
        };
        double& size = valueAt(*curves.sizes, static_cast<double>(record.size));
        size = std::min(size, static_cast<double>(record.size));
        if (record.waitNs)
            valueAt(*curves.waits, 0) += static_cast<double>(*record.waitNs);
        if (!onDevice && record.size == 0) {
            const StepRange known = starved.value_or(StepRange{record.step, record.step});
            starved = {std::min(known.first, record.step), std::max(known.last, record.step)};
        }
    }
};

PipelinePage::PipelinePage(Session& session)
    : Page(session), m_rankChoice(new RankChoice(session.selection(), [this] { invalidate(); })),
      m_verdict(new Card({})), m_reason(plainLabel({})), m_figures(new FigureRow), m_diagram(new PipelineDiagram),
      m_operatorQueues(new LineChart(tr("Operator queues"))),
      m_batchQueues(new LineChart(tr("Host and device queues"))), m_waits(new LineChart(tr("Wait for each batch"))),
      m_operators(new TableView(tr("Operators"), &session)), m_batches(new TableView(tr("Batches"), &session))
{
    toolbar()->addWidget(m_rankChoice);
    toolbar()->addStretch();
    m_reason->setWordWrap(true);
    m_reason->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_verdict->body()->addWidget(m_reason);

    auto* charts = splitOf(Qt::Horizontal, {{m_operatorQueues, 4}, {m_batchQueues, 3}, {m_waits, 3}});
    auto* tabs = new QTabWidget;
    tabs->setDocumentMode(true);
    tabs->addTab(charts, tr("Queues over time"));
    for (TableView* table : {m_operators, m_batches}) {
        table->setHiddenColumns({"rank"});
        tabs->addTab(table, table->title());
    }
    content()->addWidget(m_verdict);
    content()->addWidget(m_figures);
    // Beside wrapped text a page is laid out at its widgets' wishes, which would push the charts out of view.
    QSplitter* lower = splitOf(Qt::Vertical, {{m_diagram, 1}, {tabs, 2}});
    lower->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    lower->setMinimumHeight(360);
    content()->addWidget(lower, 1);
    connect(m_diagram, &PipelineDiagram::clicked, this, [this, tabs](std::size_t row) {
        tabs->setCurrentWidget(m_operators);
        m_operators->selectRow(row);
    });
}

void PipelinePage::refresh()
{
    showCaveatsOfFiles();
    const RankPtr rank = m_rankChoice->rank();
    if (!hasPipeline(*rank)) {
        showMessage(tr("This profile has no record of the data pipeline"), qs(howToRecordPipeline()),
                    tr("Show the gaps"), [this] { session().navigator().openPage(QStringLiteral("gaps")); });
        return;
    }
    compute([rank, scope = selection().scope()](const Job&) { return Answer(*rank, scope); },
            [this, rank](const Answer& answer) {
                const PipelineVerdict& verdict = answer.stats.verdict;
                m_verdict->setTitle(qs(verdict.headline));
                m_reason->setText(qs(verdict.reason));
                m_diagram->setOperators(answer.stats.operators,
                                        verdict.slowest ? std::optional(verdict.slowest->id) : std::nullopt);
                m_operators->setTable(pipelineOperatorsTable(answer.stats.operators));
                m_batches->setTable(answer.batches);
                showFigures(answer);
                showCharts(rank, answer);
            });
}

void PipelinePage::showFigures(const Answer& answer)
{
    const QString none = QStringLiteral("–");
    const PipelineVerdict& verdict = answer.stats.verdict;
    std::vector<Figure> figures{{tr("Slowest operator"), verdict.slowest ? qs(verdict.slowest->type) : none}};
    if (verdict.slowest && verdict.slowest->workers)
        figures.back().note = tr("Workers: %1").arg(*verdict.slowest->workers);
    if (verdict.isInputBound())
        figures.back().color = colors::kAlert;

    std::optional<TimeNs> waitNs;
    for (const QueueRow& queue : answer.stats.queues) {
        figures.push_back({queue.name == "host" ? tr("Host queue empty") : tr("Device queue empty"),
                           tr("%1 of %2").arg(countText(queue.empty), countText(queue.samples)),
                           queue.full ? tr("Full: %1").arg(countText(*queue.full)) : QString()});
        waitNs = queue.waitNs ? queue.waitNs : waitNs;
    }
    figures.push_back({tr("Wait for input"), waitNs ? durationText(*waitNs) : none,
                       answer.device.waits->samples.empty() ? tr("On the host, in all") : tr("In GetNext, in all")});
    QString when = tr("In these steps");
    if (const std::optional<StepRange>& steps = answer.starved)
        when = steps->first == steps->last ? tr("In step %1").arg(steps->first)
                                           : tr("In steps %1 to %2").arg(steps->first).arg(steps->last);
    figures.push_back({tr("CPU use"), answer.busyPercent ? qs(formatPercent(*answer.busyPercent)) : none, when,
                       [this, starved = answer.starved] {
                           if (starved)
                               selection().setSteps(starved);
                           session().navigator().openPage(QStringLiteral("cpu"));
                       }});
    m_figures->setFigures(std::move(figures));
}

void PipelinePage::showCharts(const RankPtr& rank, const Answer& answer)
{
    const Pipeline& pipeline = rank->resources.pipeline;
    SeriesPlot queues(selection(), rank, pipeline.operatorsTimed ? pipeline.offsetNs : std::nullopt, CellKind::Count);
    for (const PipelineOperator& one : pipeline.operators)
        queues.add(qs(one.type) + u' ' + QString::number(one.id), one.queue);
    queues.showIn(*m_operatorQueues,
                  pipeline.operatorsTimed ? selectedPipelineTime(*rank, selection().scope()) : kAllTime);

    const auto plotBySteps = [&](LineChart& chart, std::shared_ptr<Counter> Answer::Curves::* member, CellKind unit) {
        LineData data{.xKind = CellKind::Number, .xTitle = tr("Step"), .unit = unit, .top = 4};
        for (const Answer::Curves* curves : {&answer.host, &answer.device}) {
            const auto& curve = curves->*member;
            if (curve->samples.empty())
                continue;
            const TimeRange steps{curve->samples.front().timeNs, curve->samples.back().timeNs + 1};
            data.extent = data.series.empty() ? steps : data.extent.united(steps);
            const bool isHost = curves == &answer.host;
            data.series.push_back(
                counterLine(isHost ? tr("Host") : tr("Device"), colors::series(isHost ? 0 : 1), curve));
        }
        chart.setData(std::move(data));
    };
    plotBySteps(*m_batchQueues, &Answer::Curves::sizes, CellKind::Count);
    plotBySteps(*m_waits, &Answer::Curves::waits, CellKind::Duration);
}

} // namespace stepscope::views
