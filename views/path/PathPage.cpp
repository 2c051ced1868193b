#include "views/path/PathPage.h"

#include "core/base/Units.h"
#include "views/charts/BarChart.h"
#include "views/steps/StepFigures.h"
#include "views/tables/TableView.h"
#include "views/widgets/FigureRow.h"
#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QPushButton>
#include <QSplitter>
#include <QToolButton>

namespace stepscope::views {
namespace {

BarData pathBars(const CriticalPaths& paths, const Job& job)
{
    BarData data{.categoryTitle = PathPage::tr("Step")};
    for (const PathStep& step : paths.steps)
        data.categories << (step.step ? QString::number(*step.step) : PathPage::tr("whole run"));
    std::map<PieceKind, std::vector<double>> byKind;
    for (const PathPiece& piece : paths.pieces) {
        job.check();
        std::vector<double>& values = byKind[piece.work.kind];
        values.resize(paths.steps.size());
        values[static_cast<std::size_t>(&paths.stepOf(piece) - paths.steps.data())] +=
            static_cast<double>(piece.range.durationNs());
    }
    for (auto& [kind, values] : byKind) {
        const std::map<std::string_view, std::size_t> usual{{"kernel", 0},  {"communication", 1}, {"copy", 2},
                                                            {"runtime", 3}, {"launch", 5},        {"host", 6}};
        const auto color = usual.find(pieceKey(kind));
        data.series.push_back({qs(pieceTitle(kind)),
                               color == usual.end() ? colors::kIdle : colors::series(color->second),
                               std::move(values)});
    }
    return data;
}

std::shared_ptr<const std::vector<Target>> sliceTargets(const CriticalPaths& paths, const Job& job)
{
    auto targets = std::make_shared<std::vector<Target>>();
    for (const PathPiece& piece : paths.pieces) {
        job.check();
        if (piece.work.slice.id != SliceId::None)
            targets->push_back(paths.targetOf(piece));
    }
    return freedOnWorker(std::move(targets));
}

/// Of the steps that count in means, as on the other pages.
struct PathMeans {
    double recordedNs = 0;
    double estimatedNs = 0;
    std::int64_t count = 0;
    std::int64_t hostLimitedCount = 0;
    StepKind kind = StepKind::None;
};

PathMeans pathMeans(const CriticalPaths& paths, const Scope& scope)
{
    PathMeans means;
    if (paths.steps.empty())
        return means;
    std::set<std::int64_t> typical;
    const Rank& rank = *paths.ranks.at(paths.steps.front().rank).rank;
    for (const StepRow& row : soundSteps(rowsOfLeadingKind(stepRows(rank, scope)))) {
        typical.insert(row.step.number);
        means.kind = row.step.iteration.kind;
    }
    for (const PathStep& step : paths.steps) {
        if (step.step && !typical.contains(*step.step))
            continue;
        ++means.count;
        means.hostLimitedCount += step.isHostLimited ? 1 : 0;
        means.recordedNs += static_cast<double>(step.range.durationNs());
        means.estimatedNs += static_cast<double>(step.estimatedNs);
    }
    means.recordedNs /= static_cast<double>(std::max<std::int64_t>(1, means.count));
    means.estimatedNs /= static_cast<double>(std::max<std::int64_t>(1, means.count));
    return means;
}

std::vector<Figure> meanFigures(const PathMeans& means, bool isScaled)
{
    const QString over = means.kind == StepKind::None
                             ? PathPage::tr("mean")
                             : PathPage::tr("mean of the %1 steps").arg(qs(kindTitle(means.kind)));
    const Figure recorded{PathPage::tr("Recorded step"), valueText(means.recordedNs, CellKind::Duration), over};
    if (!isScaled)
        return {recorded,
                {PathPage::tr("Estimated step"), QStringLiteral("–"), PathPage::tr("choose what to scale above")}};
    const double percent = 100 * (means.estimatedNs - means.recordedNs) / std::max(1.0, means.recordedNs);
    const QString change = means.hostLimitedCount == means.count ? PathPage::tr("%1; the host sets the pace")
                                                                 : PathPage::tr("a change of %1");
    return {recorded,
            {PathPage::tr("Estimated step"), valueText(means.estimatedNs, CellKind::Duration),
             change.arg(qs(formatPercent(percent)))}};
}

} // namespace

struct PathPage::Found {
    std::vector<PathStep> steps;
    std::vector<PathTotal> totals;
    std::shared_ptr<const std::vector<Target>> targets;
    BarData bars;
    Table pieces;
    std::vector<Diagnostic> diagnostics;
    PathMeans means;
};

PathPage::PathPage(Session& session)
    : Page(session), m_figures(new FigureRow), m_chart(new BarChart(tr("What the path is spent on"))),
      m_totals(new TableView(tr("By operator"), &session)),
      m_pieces(new TableView(tr("The path, in time order"), &session)),
      m_scalesChip(clearingChip(tr("Undo the scaling")))
{
    addWhatIfControls();
    auto* highlight = new QPushButton(tr("Highlight on the timeline"));
    highlight->setObjectName(QStringLiteral("highlightPath"));
    connect(highlight, &QPushButton::clicked, this, &PathPage::showOnTimeline);
    toolbar()->addStretch();
    toolbar()->addWidget(highlight);
    content()->addWidget(m_figures);
    content()->addWidget(
        splitOf(Qt::Vertical, {{splitOf(Qt::Horizontal, {{m_chart, 1}, {m_totals, 1}}), 6}, {m_pieces, 4}}), 1);
    setFocusProxy(m_totals);
}

void PathPage::addWhatIfControls()
{
    m_subject = addChoice(toolbar(), tr("What if"), {}, [] {});
    m_subject->setFixedWidth(230);
    m_factor = new QDoubleSpinBox;
    m_factor->setAccessibleName(tr("Factor for its durations"));
    m_factor->setPrefix(QStringLiteral("× "));
    m_factor->setRange(0, 100);
    m_factor->setSingleStep(0.1);
    m_factor->setValue(0.5);
    auto* estimate = new QPushButton(tr("Estimate"));
    estimate->setAccessibleName(estimate->text());
    toolbar()->addWidget(m_factor);
    toolbar()->addWidget(estimate);
    toolbar()->addWidget(m_scalesChip);
    connect(estimate, &QPushButton::clicked, this, &PathPage::scale);
    connect(m_scalesChip, &QToolButton::clicked, this, [this] {
        m_scales.clear();
        invalidate();
    });
}

void PathPage::scale()
{
    if (m_subject->currentIndex() >= 0) {
        m_scales[m_subject->currentData().toString().toStdString()] = m_factor->value();
        invalidate();
    }
}

void PathPage::refresh()
{
    QStringList scales;
    for (const auto& [name, factor] : m_scales)
        scales << shortName(name) + QStringLiteral(" × ") + QString::number(factor);
    setChipText(m_scalesChip, scales.join(QStringLiteral(", ")));
    const auto find = [ranks = selection().shownRanks(), scope = selection().scope(),
                       factors = m_scales](const Job& job) {
        CriticalPaths paths = criticalPaths(ranks, scope, factors, job);
        Found found{paths.steps, pathTotals(paths, job),       sliceTargets(paths, job), pathBars(paths, job),
                    {},          std::move(paths.diagnostics), pathMeans(paths, scope)};
        found.pieces = pathPiecesTable(std::move(paths));
        return found;
    };
    compute(find, [this](Found found) { display(std::move(found)); });
}

void PathPage::display(Found found)
{
    constexpr int kMostSubjects = 40;
    m_slowestStep.reset();
    if (found.steps.empty()) {
        showMessage(tr("There is no critical path to show"), textOf(found.diagnostics));
        return;
    }
    showRemarks(found.diagnostics);
    for (const PathStep& step : found.steps) {
        if (!m_slowestStep || step.range.durationNs() > m_slowestStep->range.durationNs())
            m_slowestStep = {step.rank, step.range};
    }
    std::vector<Figure> figures = meanFigures(found.means, !m_scales.empty());
    const QVariant earlier = m_subject->currentData();
    m_subject->clear();
    for (const char* key : {"communication", "compute", "host"})
        m_subject->addItem(qs(key), qs(key));
    m_subject->setItemText(0, tr("All communication"));
    m_subject->setItemText(1, tr("All compute"));
    m_subject->setItemText(2, tr("All host work"));
    for (const PathTotal& total : found.totals) {
        if (figures.size() < 4) {
            figures.push_back({total.type.empty() ? qs(titleOfTotal(total)) : shortName(total.type),
                               qs(formatPercent(total.percent)), tr("of the path"),
                               [this, target = total.longest] { session().navigator().showOnTimeline(target); }});
        }
        if (!total.type.empty() && m_subject->count() < kMostSubjects)
            m_subject->addItem(shortName(total.type).left(60), qs(total.type));
    }
    m_subject->setCurrentIndex(std::max(0, m_subject->findData(earlier)));
    m_figures->setFigures(std::move(figures));
    m_targets = std::move(found.targets);
    m_chart->setData(std::move(found.bars));
    m_totals->setTable(pathTotalsTable(std::move(found.totals)));
    m_pieces->setTable(std::move(found.pieces));
}

void PathPage::showOnTimeline()
{
    if (m_slowestStep) {
        session().overlays().setHighlight(tr("Critical path"), m_targets);
        session().navigator().showOnTimeline(*m_slowestStep);
    }
}

} // namespace stepscope::views
