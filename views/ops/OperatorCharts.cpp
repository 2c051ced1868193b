#include "views/ops/OperatorCharts.h"

#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

namespace stepscope::views {
namespace {

void addHistogram(CallCharts& charts, const OperatorCalls& calls)
{
    constexpr int kBins = 30;
    if (calls.calls.size() == 1) {
        charts.onlyCallNs = calls.calls.front().range.durationNs();
        return;
    }
    const std::vector<DurationBin> bins = durationHistogram(calls, kBins);
    if (bins.empty())
        return;
    std::vector<double> edges{static_cast<double>(bins.front().fromNs)};
    std::vector<double> counts;
    for (const DurationBin& bin : bins) {
        edges.push_back(static_cast<double>(bin.toNs));
        counts.push_back(static_cast<double>(bin.count));
        const auto longer = [&](const OperatorCall& call) { return call.range.durationNs() >= bin.toNs; };
        const OperatorCall& call = *std::min(std::ranges::partition_point(calls.calls, longer), calls.calls.end() - 1);
        charts.longestInBin.push_back({call.rank, call.range, call.slice});
    }
    charts.histogram = histogramData(edges, counts, CellKind::Duration, qs(msg("Duration")), qs(msg("Calls")));
}

void addTimeInSteps(CallCharts& charts, const OperatorCalls& calls)
{
    constexpr std::size_t kMostRanks = 8;
    const std::vector<TimeInStep> times = timeInSteps(calls);
    std::map<std::int64_t, int> bars;
    std::map<int, std::size_t> seriesOfRank;
    std::map<std::pair<std::int64_t, std::string>, int> shapeUses;
    for (const TimeInStep& time : times) {
        bars.emplace(time.step, 0);
        seriesOfRank.emplace(time.rank, std::min(seriesOfRank.size(), kMostRanks));
        ++shapeUses[{time.shapeCount, time.inputShapes}];
    }
    BarData& data = charts.steps;
    data = {.categoryTitle = qs(msg("Step")), .stacked = false, .markedTitle = qs(msg("Other shapes"))};
    for (auto& [step, bar] : bars) {
        bar = static_cast<int>(data.categories.size());
        data.categories << QString::number(step);
        charts.stepNumbers.push_back(step);
    }
    for (const auto& [rank, index] : seriesOfRank) {
        if (index < kMostRanks) {
            data.series.push_back({qs(seriesOfRank.size() > 1 ? msg("Rank %1", rank) : msg("Total")),
                                   colors::series(index), std::vector<double>(bars.size())});
        }
    }
    const auto usual = std::ranges::max_element(shapeUses, {}, [](const auto& uses) { return uses.second; });
    for (const TimeInStep& time : times) {
        if (const std::size_t index = seriesOfRank[time.rank]; index < kMostRanks)
            data.series[index].values[bars[time.step]] = static_cast<double>(time.totalNs);
        const bool isOnlyLongestChange = time.shapeCount > 1 && time.shapeCount == usual->first.first;
        if (usual->first != std::pair(time.shapeCount, time.inputShapes) && !isOnlyLongestChange)
            data.marked.push_back(bars[time.step]);
    }
}

} // namespace

QString labelOf(const OperatorRow& row, GroupBy by)
{
    if (by == GroupBy::Shape)
        return row.inputShapes.empty() ? shortName(row.type) : qs(row.inputShapes).left(160);
    if (by == GroupBy::Class || by == GroupBy::Phase)
        return qs(titleOfRow(row, by));
    if (by == GroupBy::OperatorShape)
        return qs(row.name).left(160);
    return by == GroupBy::Type || by == GroupBy::Name ? shortName(row.name) : nameText(row.name).right(160);
}

BarData costliestBars(const OperatorStats& stats)
{
    constexpr std::size_t kBars = 10;
    BarData data{.series = {{qs(msg("Total time")), colors::kCompute, {}}}, .horizontal = true};
    for (const OperatorRow& row : std::span(stats.rows).first(std::min(kBars, stats.rows.size()))) {
        data.categories << labelOf(row, stats.by);
        data.series.front().values.push_back(static_cast<double>(row.totalNs));
    }
    return data;
}

CallCharts callCharts(const OperatorCalls& calls)
{
    CallCharts charts;
    addHistogram(charts, calls);
    addTimeInSteps(charts, calls);
    return charts;
}

} // namespace stepscope::views
