#include "views/gaps/GapsPage.h"

#include "core/analysis/causes/Gaps.h"
#include "core/base/Units.h"
#include "views/charts/BarChart.h"
#include "views/tables/TableView.h"
#include "views/widgets/FigureRow.h"
#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

#include <QBoxLayout>
#include <QSplitter>

#include <numeric>

namespace stepscope::views {
namespace {

std::vector<OverlayTrack::Kind> causeKinds()
{
    std::vector<OverlayTrack::Kind> kinds;
    kinds.reserve(kGapCauseCount);
    for (std::size_t cause = 0; cause < kGapCauseCount; ++cause)
        kinds.push_back({qs(causeTitle(static_cast<GapCause>(cause))), colors::series(cause)});
    // The commonest cause gets a colour that dark text reads well on.
    std::swap(kinds[indexOf(GapCause::Host)].color, kinds[indexOf(GapCause::Dependency)].color);
    kinds[indexOf(GapCause::Unrecorded)].color = colors::kUnrecorded;
    return kinds;
}

BarData causeBars(const std::vector<GapTotal>& totals)
{
    BarData data{.categoryTitle = GapsPage::tr("Step")};
    for (const OverlayTrack::Kind& kind : causeKinds())
        data.series.push_back({kind.label, kind.color, {}});
    std::map<std::optional<std::int64_t>, std::size_t> bars;
    for (const GapTotal& total : totals)
        bars.emplace(total.step, 0);
    for (auto& [step, bar] : bars) {
        bar = data.categories.size();
        data.categories << (step ? QString::number(*step) : GapsPage::tr("whole run"));
    }
    for (BarSeries& series : data.series)
        series.values.resize(bars.size());
    for (const GapTotal& total : totals)
        data.series[indexOf(total.cause)].values[bars[total.step]] += static_cast<double>(total.totalNs);
    return withoutEmptySeries(std::move(data));
}

std::vector<OverlayTrack> causeTracks(const std::vector<GapRow>& gaps)
{
    std::vector<OverlayTrack> tracks;
    for (const GapRow& gap : gaps) {
        if (tracks.empty() || tracks.back().rank != gap.target.rank)
            tracks.push_back({gap.target.rank, GapsPage::tr("Idle by cause"), causeKinds(), {}});
        tracks.back().add({gap.target.range, static_cast<std::uint32_t>(gap.cause), gap.target.slice});
    }
    return tracks;
}

std::vector<Figure> causeFigures(const BarData& bars)
{
    constexpr std::size_t kCausesNamed = 4;
    std::vector<std::pair<double, const BarSeries*>> causes;
    double idle = 0;
    for (const BarSeries& series : bars.series)
        idle += causes.emplace_back(std::reduce(series.values.begin(), series.values.end()), &series).first;
    std::ranges::sort(causes, std::greater());
    causes.resize(std::min(causes.size(), kCausesNamed));
    const bool hasUnrecorded = std::ranges::count(bars.series, colors::kUnrecorded, &BarSeries::color) > 0;
    std::vector<Figure> figures{{hasUnrecorded ? GapsPage::tr("Idle or unrecorded") : GapsPage::tr("Idle"),
                                 valueText(idle, CellKind::Duration), GapsPage::tr("in all")}};
    for (const auto& [total, series] : causes) {
        const QString share = qs(formatPercent(100 * total / idle));
        QString note =
            (hasUnrecorded ? GapsPage::tr("%1 of all gaps") : GapsPage::tr("%1 of the idle time")).arg(share);
        if (series->color == colors::kUnrecorded)
            note = GapsPage::tr("%1; the device may have been busy").arg(share);
        figures.push_back({series->name, valueText(total, CellKind::Duration), note, {}, series->color});
    }
    return figures;
}

} // namespace

struct GapsPage::Found {
    BarData bars;
    std::vector<OverlayTrack> tracks;
    Table totals;
    Table gaps;
    std::vector<Diagnostic> diagnostics;
};

GapsPage::GapsPage(Session& session)
    : Page(session), m_figures(new FigureRow), m_chart(new BarChart(tr("Idle time by cause"))),
      m_totals(new TableView(tr("Causes in each step"), &session)),
      m_gaps(new TableView(tr("Gaps; double-click one to see it on the timeline"), &session))
{
    m_gaps->model()->sortBy("duration_ns", Qt::DescendingOrder);
    content()->addWidget(m_figures);
    content()->addWidget(
        splitOf(Qt::Vertical, {{splitOf(Qt::Horizontal, {{m_chart, 2}, {m_totals, 3}}), 1}, {m_gaps, 1}}), 1);
    setFocusProxy(m_gaps);
}

void GapsPage::refresh()
{
    const auto find = [ranks = selection().shownRanks(), scope = selection().scope()](const Job& job) {
        GapStats stats = gapStats(ranks, scope, true, job);
        return Found{causeBars(stats.totals), causeTracks(stats.gaps), gapTotalsTable(std::move(stats.totals)),
                     gapsTable(std::move(stats.gaps), std::move(stats.names)), std::move(stats.diagnostics)};
    };
    compute(find, [this](Found found) { display(std::move(found)); });
}

void GapsPage::display(Found found)
{
    session().overlays().setOverlayTracks(QStringLiteral("gaps"), std::move(found.tracks));
    if (found.totals.rowCount == 0) {
        showMessage(tr("No idle gap was found"), textOf(found.diagnostics));
        return;
    }
    showRemarks(found.diagnostics);
    m_figures->setFigures(causeFigures(found.bars));
    m_chart->setData(std::move(found.bars));
    for (TableView* table : {m_totals, m_gaps})
        table->setHiddenColumns({selection().ranks().size() == 1 ? "rank" : ""});
    m_totals->setTable(std::move(found.totals));
    m_gaps->setTable(std::move(found.gaps));
}

} // namespace stepscope::views
