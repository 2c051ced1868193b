#include "app/cli/Command.h"
#include "app/cli/Diagnosis.h"
#include "app/cli/OperatorCommands.h"
#include "app/cli/Picture.h"
#include "app/cli/ReportCommand.h"
#include "app/cli/ResourceCommands.h"

#include "core/analysis/communication/CommunicationTables.h"
#include "core/analysis/communication/StepWaits.h"
#include "core/analysis/inspect/Events.h"
#include "core/analysis/inspect/Info.h"
#include "core/analysis/ranks/RankTables.h"
#include "core/analysis/steps/Steps.h"
#include "core/export/ChromeExport.h"
#include "core/profile/OutputGuard.h"
#include "core/store/Cache.h"

namespace stepscope::cli {
namespace {

using Kind = Option::Kind;

Report runInfo(Call& call)
{
    const std::string path = call.options.text("PATH");
    const std::vector<Run>& runs = call.runsAt(path);
    if (runs.size() == 1 || call.options.has("--run"))
        return infoReport(rankInfos(call.input().ranks, call.input().scope, call.job));

    using Row = std::pair<std::size_t, Run>;
    std::vector<Row> rows;
    rows.reserve(runs.size());
    for (const Run& run : runs)
        rows.emplace_back(rows.size() + 1, run);
    const Table table =
        TableOf(std::move(rows))
            .add("run", msg("Run"), CellKind::Number, &Row::first)
            .add("name", msg("Name"), CellKind::Text, [](const Row& row) { return row.second.name; })
            .add("format", msg("Format"), CellKind::Text, [](const Row& row) { return row.second.ranks[0].format; })
            .add("ranks", msg("Ranks"), CellKind::Count, [](const Row& row) { return row.second.ranks.size(); })
            .add("path", msg("Path"), CellKind::Text, [](const Row& row) { return row.second.path; })
            .build();
    Diagnostics diagnostics;
    diagnostics.add(runs[0].diagnostics);
    diagnostics.warn("several-runs", path,
                     msg("It holds %1 runs. Name the path of one, or pick it with --run N.", runs.size()));
    return {{}, {{"runs", msg("Runs"), table}, {"ranks", msg("Ranks"), ranksTable({})}}, diagnostics.all()};
}

Report runEvents(Call& call)
{
    const Arguments& options = call.options;
    const EventFilter filter{options.text("--name"), options.text("--track"), options.text("--process"),
                             options.has("--derived"), options.integer("--limit", 0)};
    return eventsReport(call.input().ranks, call.input().scope, filter, call.job);
}

Report runSteps(Call& call)
{
    const Input& input = call.input();
    StepStats stats = stepStats(input.ranks, input.scope, call.job);
    addBubbles(stats, input.ranks, input.scope, call.job);
    return stepsReport(stats);
}

Report runCommunication(Call& call)
{
    CommunicationStats stats = communicationStats(call.input().ranks, call.input().scope, call.job);
    if (call.options.has("--group")) {
        const std::string name = call.options.text("--group");
        std::set<std::string> known;
        for (const GroupRow& row : groupRows(stats))
            known.insert(row.group.name.empty() ? row.group.id : row.group.name);
        known.erase("");
        if (!keepGroup(stats, name)) {
            call.requireLoaded();
            throw CommandError(WrongCall, msg("No group is named “%1”. The profile has these:", name).text(),
                               {known.begin(), known.end()});
        }
    }
    return communicationReport(std::move(stats));
}

Report runRanks(Call& call)
{
    return ranksReport(compareRanks(call.input().ranks, call.input().scope, call.job));
}

Report runExport(Call& call)
{
    const Input& input = call.input();
    ExportOptions options{input.scope, call.options.has("--start-at-zero"), call.options.has("--separate-overlaps")};
    const std::string path = call.options.text("--output");
    valueOf(checkOutputPath(path, inputFilesOf(call.runsAt(call.options.text("PATH")))));
    if (call.options.has("--align-ranks")) {
        for (const auto& [rank, skew] : estimateSkews(input.ranks, call.job))
            options.shiftsNs[rank] = skew.shiftNs();
    }
    const auto exported = exportChromeTrace(input.ranks, path, options, call.job);
    static_cast<void>(call.diagnostics()); // Input that cannot be loaded is the better cause to name.
    const ExportCounts counts = valueOf(exported);
    return {{{{"file", msg("File")}, path},
             {{"slices", msg("Slices"), CellKind::Count}, counts.slices},
             {{"counter_samples", msg("Counter samples"), CellKind::Count}, counts.samples},
             {{"flows", msg("Flows"), CellKind::Count}, counts.flows}}};
}

Report runCache(Call& call)
{
    const Cache cache;
    if (call.options.has("--clear"))
        valueOf(cache.clear());
    const std::vector<Cache::Entry> entries = cache.entries();
    std::int64_t bytes = 0;
    for (const Cache::Entry& entry : entries)
        bytes += entry.sizeBytes;
    return {{{{"folder", msg("Folder")}, pathText(cache.folder())},
             {{"entries", msg("Entries"), CellKind::Count}, std::ssize(entries)},
             {{"size_bytes", msg("Size"), CellKind::Bytes}, bytes},
             {{"cap_bytes", msg("Size cap"), CellKind::Bytes}, cache.capBytes()}}};
}

} // namespace

const std::vector<Command>& commands()
{
    static const std::vector<Command> kCommands{
        {"info", "What was found: ranks, tracks, counts, clocks and diagnostics", {}, runInfo},
        {"events",
         "Slices in start order",
         {{"--name", Kind::Value, "Only slices whose name holds TEXT", "TEXT"},
          {"--track", Kind::Value, "Only tracks whose name holds TEXT", "TEXT"},
          {"--process", Kind::Value, "Only processes whose name holds TEXT", "TEXT"},
          {"--derived", Kind::Flag, "Also the slices of derived tracks"},
          {"--limit", Kind::Value, "At most N rows", "N"}},
         runEvents},
        operatorsCommand(),
        kernelsCommand(),
        efficiencyCommand(),
        {"steps", "Where each step's time went", {}, runSteps},
        memoryCommand(),
        cpuCommand(),
        pipelineCommand(),
        tensorsCommand(),
        {"comm",
         "Collectives, groups, links and stragglers",
         {{"--group", Kind::Value, "Only the collectives and links of the groups with this name or id, such as tp",
           "NAME"}},
         runCommunication},
        {"ranks",
         "All ranks side by side: outliers, the one that is waited for, and a pipeline's stages",
         {},
         runRanks},
        gapsCommand(),
        pathCommand(),
        adviseCommand(),
        compareCommand(),
        summarizeCommand(),
        queryCommand(),
        {"export",
         "Write Chrome-trace JSON",
         {{"-o,--output", Kind::RequiredValue, "The file to write; gzip where it ends in .gz", "FILE"},
          {"--start-at-zero", Kind::Flag, "Count time from the first event, for viewers that round epoch times"},
          {"--separate-overlaps", Kind::Flag, "Move partly overlapping slices to threads of their own"},
          {"--align-ranks", Kind::Flag, "Put all ranks on the lowest rank's clock"}},
         runExport,
         {"PATH"},
         Command::Answer::Figures},
        reportCommand(),
        snapshotCommand(),
        {"cache",
         "The cache's folder and size",
         {{"--clear", Kind::Flag, "Empty the cache"}},
         runCache,
         {},
         Command::Answer::Figures},
    };
    return kCommands;
}

} // namespace stepscope::cli
