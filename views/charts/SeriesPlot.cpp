#include "views/charts/SeriesPlot.h"

#include "core/analysis/resources/Pipeline.h"
#include "views/widgets/Theme.h"

namespace stepscope::views {

SeriesPlot::SeriesPlot(const Selection& selection, RankPtr rank, std::optional<TimeNs> offsetNs, CellKind unit)
    : m_rank(std::move(rank)), m_data{.xKind = offsetNs ? CellKind::Instant : CellKind::Duration, .unit = unit}
{
    if (offsetNs) {
        m_shiftNs = *offsetNs + selection.shiftNs(m_rank->number);
        m_data.originNs = selection.originNs();
    } else {
        m_data.xTitle = tr("Since the first sample (not on the timeline's clock)");
    }
}

void SeriesPlot::add(const QString& name, const Counter& counter, QColor color)
{
    add(name, std::shared_ptr<const Counter>(m_rank, &counter), color);
}

void SeriesPlot::add(const QString& name, std::shared_ptr<const Counter> counter, QColor color)
{
    if (counter->samples.empty())
        return;
    const TimeNs firstNs = counter->samples.front().timeNs;
    const TimeNs lastNs = counter->samples.back().timeNs;
    // The last value shows for as long as the others do on average.
    const TimeNs tailNs = (lastNs - firstNs) / std::max<TimeNs>(std::ssize(counter->samples) - 1, 4);
    const TimeRange own{firstNs, std::min(lastNs + tailNs, kMaxTimeNs) + 1};
    m_extent = m_extent.value_or(own).united(own);
    m_counters.emplace_back(name, color.isValid() ? color : colors::series(m_counters.size()), std::move(counter));
}

void SeriesPlot::mark(const QString& label, std::optional<TimeNs> timeNs, std::optional<double> value)
{
    m_data.markers.push_back({label, timeNs, value});
}

TimeNs SeriesPlot::shiftNs() const
{
    return m_shiftNs.value_or(-m_extent.value_or(TimeRange{}).startNs);
}

void SeriesPlot::showIn(LineChart& chart, TimeRange selected) const
{
    LineData data = m_data;
    const TimeRange extent = m_extent.value_or(TimeRange{});
    data.extent = extent.shifted(shiftNs());
    for (const auto& [name, color, counter] : m_counters)
        data.series.push_back(counterLine(name, color, counter, shiftNs()));
    for (LineMarker& marker : data.markers) {
        if (marker.x)
            *marker.x += shiftNs();
    }
    chart.setData(std::move(data));
    const TimeRange shaded = selected.intersected(extent);
    chart.setShaded(shaded == extent || shaded.empty() ? std::nullopt : std::optional(shaded.shifted(shiftNs())));
}

TimeRange selectedPipelineTime(const Rank& rank, const Scope& scope)
{
    const std::vector<TimeRange> ranges = pipelineRanges(rank, scope);
    return ranges.empty() ? TimeRange{} : ranges.front().united(ranges.back());
}

} // namespace stepscope::views
