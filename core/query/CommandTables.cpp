#include "core/query/CommandTables.h"

#include "core/analysis/advice/Advice.h"
#include "core/analysis/causes/PathReport.h"
#include "core/analysis/communication/CommunicationTables.h"
#include "core/analysis/efficiency/Efficiency.h"
#include "core/analysis/inspect/Events.h"
#include "core/analysis/inspect/Info.h"
#include "core/analysis/operators/Kernels.h"
#include "core/analysis/operators/Operators.h"
#include "core/analysis/ranks/RankTables.h"
#include "core/analysis/resources/Cpu.h"
#include "core/analysis/resources/MemoryReport.h"
#include "core/analysis/resources/Pipeline.h"
#include "core/analysis/resources/Tensors.h"
#include "core/query/VirtualTables.h"

namespace stepscope {
namespace {

struct TabledCommand {
    std::string name;
    std::function<Report(const SqlSource&)> run;
    bool hasOnlyRows = false; ///< Its other tables repeat those of another.
};

Report stepsWithBubbles(const SqlSource& from)
{
    StepStats stats = stepStats(from.ranks, from.scope, from.job);
    addBubbles(stats, from.ranks, from.scope, from.job);
    return stepsReport(stats);
}

TabledCommand operatorsAs(std::string name, GroupBy by, Side side)
{
    const auto run = [by, side](const SqlSource& from) {
        return operatorsReport(operatorStats(from.ranks, from.scope, by, {side}, from.job));
    };
    return {std::move(name), run, by != GroupBy::Type || side != Side::Device};
}

std::vector<TabledCommand> tabledCommands()
{
    using From = const SqlSource&;
    std::vector<TabledCommand> all{
        {"info", [](From from) { return infoReport(rankInfos(from.ranks, from.scope, from.job)); }},
        {"events", [](From from) { return eventsReport(from.ranks, from.scope, {}, from.job); }},
        {"steps", stepsWithBubbles},
        {"kernels", [](From from) { return kernelsReport(from.ranks, from.scope, {}, {}, from.job); }},
        {"efficiency", [](From from) { return efficiencyReport(efficiencyOf(from.ranks, from.scope, {}, from.job)); }},
        {"memory", [](From from) { return memoryReport(from.ranks, from.scope, {}, from.job); }},
        {"cpu", [](From from) { return cpuReport(from.ranks, from.scope, from.job); }},
        {"pipeline", [](From from) { return pipelineReport(from.ranks, from.scope, from.job); }},
        {"tensors", [](From from) { return tensorsReport(tensorIndex(from.ranks, from.scope, {}, from.job)); }},
        {"comm", [](From from) { return communicationReport(communicationStats(from.ranks, from.scope, from.job)); }},
        {"ranks", [](From from) { return ranksReport(compareRanks(from.ranks, from.scope, from.job)); }},
        {"gaps", [](From from) { return gapsReport(gapStats(from.ranks, from.scope, true, from.job), true); }},
        {"path", [](From from) { return pathReport(criticalPaths(from.ranks, from.scope, {}, from.job)); }},
        {"advise", [](From from) { return adviceReport(advise(from.ranks, from.scope, from.job)); }},
        operatorsAs("ops", GroupBy::Type, Side::Device),
        operatorsAs("ops_on_host", GroupBy::Type, Side::Host)};
    for (std::size_t index = 1; index < groupByKeys().size(); ++index) {
        std::string name = "ops_by_" + std::string(groupByKeys()[index]);
        std::ranges::replace(name, '-', '_');
        all.push_back(operatorsAs(std::move(name), static_cast<GroupBy>(index), Side::Device));
    }
    return all;
}

SqlTable tableOfCommand(const TabledCommand& command, const Report::Section& blank)
{
    SqlTable table{blank.key == "rows" ? command.name : command.name + "_" + blank.key, sqlColumnsOf(blank.table)};
    table.allRows = [command, key = blank.key, columns = table.columns](SqlSource& source) {
        if (!source.reports.contains(command.name))
            source.reports[command.name] = command.run(source);
        const std::vector<Report::Section>& sections = source.reports[command.name].sections;
        const auto section = std::ranges::find(sections, key, &Report::Section::key);
        return section == sections.end() ? RankRows() : sqlRowsOf(section->table, columns);
    };
    return table;
}

} // namespace

std::vector<SqlTable> commandTables()
{
    std::vector<SqlTable> tables;
    for (const TabledCommand& command : tabledCommands()) {
        // With no ranks, a command gives its columns.
        const Report blank = command.run({});
        for (const Report::Section& section : blank.sections) {
            if (section.audience != Audience::People && (section.key == "rows" || !command.hasOnlyRows))
                tables.push_back(tableOfCommand(command, section));
        }
    }
    return tables;
}

SqlColumns sqlColumnsOf(const Table& table)
{
    SqlColumns columns;
    for (const Column& column : table.columns) {
        if (column.audience != Audience::People)
            columns.emplace_back(column.key, column.kind);
    }
    return columns;
}

RankRows sqlRowsOf(Table table, const SqlColumns& columns)
{
    std::vector<std::optional<std::size_t>> places;
    for (const auto& [key, kind] : columns) {
        const auto isIt = [&wanted = key](const Column& each) {
            return each.key == wanted && each.audience != Audience::People;
        };
        const auto column = std::ranges::find_if(table.columns, isIt);
        places.push_back(column == table.columns.end() ? std::nullopt
                                                       : std::optional<std::size_t>(column - table.columns.begin()));
    }
    return {table.rowCount, {}, [cell = std::move(table.cell), places](std::size_t row, std::size_t column) {
                return places[column] ? cell(row, *places[column]) : Cell();
            }};
}

} // namespace stepscope
