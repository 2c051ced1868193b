#include "core/analysis/operators/Operators.h"

#include <fmt/format.h>

namespace stepscope {
namespace {

auto textOfRow(std::string OperatorRow::* member)
{
    return [member](const OperatorRow& row) { return textCell(row.*member); };
}

void addNameColumns(TableOf<OperatorRow>& table, GroupBy by)
{
    const std::array titles{msg("Type"),         msg("Name"),     msg("Shape"),    msg("Scope"),
                            msg("Track"),        msg("Operator"), msg("Operator"), msg("Module"),
                            msg("Module class"), msg("Class"),    msg("Phase")};
    const Message& title = titles[indexOf(by)];
    const bool hasShapes = by == GroupBy::Shape || by == GroupBy::OperatorShape;
    const bool hasTitles = by == GroupBy::Class || by == GroupBy::Phase;
    const CellKind kind = by == GroupBy::Type || by == GroupBy::Name ? CellKind::Name : CellKind::Text;
    table.add("name", title, kind, &OperatorRow::name, hasShapes || hasTitles ? Audience::Scripts : Audience::All);
    if (hasTitles)
        table.add(
            "title", title, CellKind::Text, [by](const OperatorRow& row) { return titleOfRow(row, by); },
            Audience::People);
    if (by == GroupBy::Shape || by == GroupBy::Name)
        table.add("type", msg("Type"), CellKind::Name, &OperatorRow::type,
                  hasShapes ? Audience::All : Audience::Scripts);
    if (by == GroupBy::OperatorShape)
        table.add("operator", title, CellKind::Text, &OperatorRow::type);
    if (hasShapes)
        table.add("input_shapes", msg("Input shapes"), CellKind::Text, textOfRow(&OperatorRow::inputShapes));

    if (by <= GroupBy::Shape || by == GroupBy::Operator || by == GroupBy::OperatorShape)
        table.add(
            "class_title", msg("Class"), CellKind::Text,
            [](const OperatorRow& row) {
                return row.workClass && row.workClass != WorkClass::Other ? toCell(classTitle(*row.workClass)) : Cell();
            },
            Audience::People);
}

void addPhaseColumns(TableOf<OperatorRow>& table, const OperatorStats& stats)
{
    for (const Phase phase : {Phase::Forward, Phase::Backward, Phase::Recompute, Phase::Optimizer}) {
        const auto timeOf = [phase](const OperatorRow& row) {
            return row.phasesNs[indexOf(phase)] > 0 ? Cell(row.phasesNs[indexOf(phase)]) : Cell();
        };
        const bool isWanted = stats.by >= GroupBy::Module && stats.by != GroupBy::Phase;
        table.add(fmt::format("{}_ns", phaseKey(phase)), phaseTitle(phase), CellKind::Duration, timeOf,
                  isWanted ? Audience::All : Audience::Scripts);
    }
}

Cell pipeOfRow(const OperatorRow& row)
{
    return textCell(limitingPipe([&](MetricIndex metric) { return row.metrics[metric]; }));
}

/// After the released columns, so that those keep their positions in CSV.
void addColumnsForScripts(TableOf<OperatorRow>& table)
{
    const auto classOf = [](const OperatorRow& row) {
        return row.workClass ? toCell(classKey(*row.workClass)) : Cell();
    };
    table.add("class", {}, CellKind::Text, classOf, Audience::Scripts)
        .add("limiting_pipe", {}, CellKind::Text, pipeOfRow, Audience::Scripts)
        .add("device_ns", {}, CellKind::Duration, &OperatorRow::deviceNs, Audience::Scripts);
}

void addMetricColumns(TableOf<OperatorRow>& table, Audience audience)
{
    for (MetricIndex index = 0; index < kMetrics.size(); ++index) {
        const Metric& metric = kMetrics[index];
        const auto value = [index](const OperatorRow& row) { return row.metrics[index]; };
        if (metric.unit == Metric::Unit::Ratio)
            table.add(std::string(metric.key), metric.title(), CellKind::Fraction, value, audience);
        else
            table.add(fmt::format("{}_per_second", metric.key), msg("%1/s", metric.title()), CellKind::FlopRate, value);
    }
}

} // namespace

std::string_view limitingPipe(const std::function<std::optional<double>(MetricIndex)>& valueOf)
{
    std::string_view pipe;
    double highest = 0;
    for (MetricIndex metric = 0; metric < kMetrics.size(); ++metric) {
        if (const auto value = kMetrics[metric].pipe.empty() ? std::nullopt : valueOf(metric); value > highest) {
            pipe = kMetrics[metric].pipe;
            highest = *value;
        }
    }
    return pipe;
}

Message titleOfRow(const OperatorRow& row, GroupBy by)
{
    for (std::size_t index = 0; by == GroupBy::Class && index < kWorkClassCount; ++index) {
        if (classKey(static_cast<WorkClass>(index)) == row.name)
            return classTitle(static_cast<WorkClass>(index));
    }
    std::size_t phase = 0;
    while (phase + 1 < kPhaseCount && phaseKey(static_cast<Phase>(phase)) != row.name)
        ++phase;
    return phaseTitle(static_cast<Phase>(phase));
}

Table operatorsTable(const OperatorStats& stats)
{
    // A row by origin mixes kernels of many kinds, whose spread tells people little.
    const bool byOrigin = isByOrigin(stats.by);
    const Audience ofKernels = byOrigin ? Audience::Scripts : Audience::All;
    TableOf table(stats.rows);
    addNameColumns(table, stats.by);
    table.add("core", msg("Core"), CellKind::Text, textOfRow(&OperatorRow::core), ofKernels);
    if (byOrigin)
        table.add("calls", msg("Calls"), CellKind::Count, &OperatorRow::operatorCalls);
    table.add("count", byOrigin ? msg("Tasks") : msg("Count"), CellKind::Count, &OperatorRow::count)
        .add("total_ns", msg("Total"), CellKind::Duration, &OperatorRow::totalNs)
        .add("percent", msg("Share"), CellKind::Percent, &OperatorRow::percent)
        .add("self_ns", msg("Self"), CellKind::Duration, &OperatorRow::selfNs, ofKernels)
        .add("launched", msg("Launched on the device"), CellKind::Duration, &OperatorRow::deviceNs, Audience::People)
        .add("avg_ns", msg("Average"), CellKind::Duration, &OperatorRow::averageNs, ofKernels)
        .add("min_ns", msg("Minimum"), CellKind::Duration, &OperatorRow::minimumNs, ofKernels)
        .add("p50_ns", msg("Median"), CellKind::Duration, &OperatorRow::medianNs, ofKernels)
        .add("p99_ns", msg("p99"), CellKind::Duration, &OperatorRow::p99Ns, ofKernels)
        .add("max_ns", msg("Maximum"), CellKind::Duration, &OperatorRow::maximumNs, ofKernels);
    if (byOrigin)
        addPhaseColumns(table, stats);
    if (stats.by < GroupBy::Module)
        table.add("pipe", msg("Busiest pipe"), CellKind::Text, pipeOfRow, Audience::People);
    addMetricColumns(table, ofKernels);
    addColumnsForScripts(table);
    if (byOrigin) {
        table.add("source_line", msg("Source line"), CellKind::Text, textOfRow(&OperatorRow::sourceLine))
            .add("path", msg("Within"), CellKind::Text, textOfRow(&OperatorRow::modulePath));
    }
    return table.leadsTo(&OperatorRow::longest).build();
}

Report operatorsReport(const OperatorStats& stats)
{
    return {{{{"count", msg("Calls"), CellKind::Count}, stats.count},
             {{"total_ns", msg("Total"), CellKind::Duration}, stats.totalNs}},
            {{"rows", msg("Operators"), operatorsTable(stats)}},
            stats.diagnostics};
}

} // namespace stepscope
