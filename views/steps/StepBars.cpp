#include "views/steps/StepBars.h"

#include "views/session/StepText.h"
#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

#include <array>

namespace stepscope::views {
namespace {

BarData emptyBreakdownBars(const QString& categoryTitle)
{
    return {.series = {{qs(msg("Compute")), colors::kCompute, {}},
                       {qs(msg("Overlap")), colors::kOverlap, {}},
                       {qs(msg("Exposed communication")), colors::kCommunication, {}},
                       {qs(msg("Idle")), colors::kIdle, {}},
                       {qs(msg("Not recorded")), colors::kUnrecorded, {}},
                       {qs(msg("Not broken down")), colors::series(5), {}}},
            .categoryTitle = categoryTitle,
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
    const TimeNs unrecordedNs = parts.unrecordedNs.value_or(0);
    addBar(
        data, number,
        {computeNs - overlapNs, overlapNs, exposedNs, parts.idleNs.value_or(0) - unrecordedNs, unrecordedNs, restNs});
}

void addKinds(BarData& data, const std::vector<StepRow>& rows)
{
    std::vector<StepKind> kinds;
    for (const StepRow& row : rows) {
        const StepKind kind = row.step.iteration.kind;
        if (std::ranges::count(kinds, kind) == 0) {
            kinds.push_back(kind);
            data.groups.push_back({qs(kindTitle(kind)), colorOfStepKind(kind)});
        }
        data.groupOfCategory.push_back(static_cast<std::uint8_t>(std::ranges::find(kinds, kind) - kinds.begin()));
    }
}

} // namespace

QColor colorOfStepKind(StepKind kind)
{
    const std::array all{colors::kIdle, colors::series(3), colors::series(7), colors::series(6)};
    return all[indexOf(kind)];
}

BarData stepBars(const std::vector<StepRow>& rows)
{
    BarData data = emptyBreakdownBars(areInferred(rows) ? StepText::tr("Inferred step") : qs(msg("Step")));
    for (const StepRow& row : rows) {
        if (row.isOutlier)
            data.marked.push_back(static_cast<int>(data.categories.size()));
        const TimeNs durationNs = row.step.range.durationNs();
        const Breakdown unrecorded{.idleNs = durationNs, .unrecordedNs = durationNs};
        addBreakdownBar(data, row.step.number, durationNs, row.step.lacksKernels ? unrecorded : row.parts);
    }
    if (std::ranges::any_of(rows, runsBehind, &StepRow::step)) {
        data.levels = BarSeries{StepText::tr("On the host"), colors::kMarker, {}};
        for (const StepRow& row : rows)
            data.levels->values.push_back(static_cast<double>(row.step.marker.durationNs()));
    }
    if (std::ranges::any_of(rows, [](const StepRow& row) { return row.step.iteration.kind != StepKind::None; }))
        addKinds(data, rows);
    return withoutEmptySeries(std::move(data));
}

BarData wholeBars(const std::vector<WholeRow>& rows)
{
    BarData data = emptyBreakdownBars(qs(msg("Rank")));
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
