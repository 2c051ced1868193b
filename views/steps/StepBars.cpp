#include "views/steps/StepBars.h"

#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

namespace stepscope::views {
namespace {

BarData emptyBreakdownBars(const Message& categoryTitle)
{
    return {.series = {{qs(msg("Compute")), colors::kCompute, {}},
                       {qs(msg("Overlap")), colors::kOverlap, {}},
                       {qs(msg("Exposed communication")), colors::kCommunication, {}},
                       {qs(msg("Idle")), colors::kIdle, {}},
                       {qs(msg("Not broken down")), colors::series(5), {}}},
            .categoryTitle = qs(categoryTitle),
            .markedTitle = qs(msg("Outlier"))};
}

void addBar(BarData& data, std::int64_t number, std::initializer_list<TimeNs> values)
{
    data.categories << QString::number(number);
    for (std::size_t index = 0; index < values.size(); ++index)
        data.series[index].values.push_back(static_cast<double>(std::max<TimeNs>(0, std::data(values)[index])));
}

void addBreakdownBar(BarData& data, std::int64_t number, TimeNs durationNs, const Breakdown& parts)
{
    const TimeNs computeNs = parts.computeNs.value_or(0);
    const TimeNs overlapNs = parts.overlapNs.value_or(0);
    const TimeNs exposedNs = parts.exposedCommunicationNs.value_or(0);
    const TimeNs restNs = parts.idleNs ? 0 : durationNs - saturatingAdd(computeNs, exposedNs);
    addBar(data, number, {computeNs - overlapNs, overlapNs, exposedNs, parts.idleNs.value_or(0), restNs});
}

} // namespace

BarData stepBars(const std::vector<StepRow>& rows)
{
    BarData data = emptyBreakdownBars(msg("Step"));
    for (const StepRow& row : rows) {
        if (row.isOutlier)
            data.marked.push_back(static_cast<int>(data.categories.size()));
        addBreakdownBar(data, row.step.number, row.step.range.durationNs(), row.parts);
    }
    return withoutEmptySeries(std::move(data));
}

BarData wholeBars(const std::vector<WholeRow>& rows)
{
    BarData data = emptyBreakdownBars(msg("Rank"));
    for (const WholeRow& row : rows)
        addBreakdownBar(data, row.rank, row.span ? row.span->durationNs() : 0, row.parts);
    return withoutEmptySeries(std::move(data));
}

BarData phaseBars(const std::vector<StepRow>& rows)
{
    BarData data{.series = {{qs(msg("Iteration interval")), colors::kIdle, {}},
                            {qs(msg("Forward and backward")), colors::kCompute, {}},
                            {qs(msg("Tail")), colors::kCommunication, {}}},
                 .categoryTitle = qs(msg("Step"))};
    for (const StepRow& row : rows) {
        const Step& step = row.step;
        addBar(data, step.number,
               {step.iterationIntervalNs.value_or(0), step.forwardBackwardNs.value_or(0), step.tailNs.value_or(0)});
    }
    return withoutEmptySeries(std::move(data));
}

std::vector<StepRow> rowsOfRank(const std::vector<StepRow>& rows, int rank)
{
    const auto found = std::ranges::equal_range(rows, rank, {}, &StepRow::rank);
    return {found.begin(), found.end()};
}

const StepRow& slowestOf(const std::vector<StepRow>& rows)
{
    return *std::ranges::max_element(rows, {}, [](const StepRow& row) { return row.step.range.durationNs(); });
}

Target targetOf(const StepRow& row)
{
    return {row.rank, row.step.range};
}

} // namespace stepscope::views
