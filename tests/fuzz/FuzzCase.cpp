#include "tests/fuzz/FuzzCase.h"

#include "core/analysis/Communication.h"
#include "core/analysis/Cpu.h"
#include "core/analysis/Events.h"
#include "core/analysis/Lifetimes.h"
#include "core/analysis/MemoryReport.h"
#include "core/analysis/Operators.h"
#include "core/analysis/Pipeline.h"
#include "core/analysis/Steps.h"
#include "core/analysis/Tensors.h"
#include "core/base/Text.h"
#include "core/import/Discovery.h"
#include "core/import/chrome/ChromeImporter.h"
#include "core/io/Archive.h"
#include "core/io/TextReader.h"
#include "core/table/TableText.h"

namespace stepscope::test {
namespace {

void require(bool holds, const char* contract)
{
    if (!holds)
        throw std::logic_error(contract);
}

void checkRank(const Rank& rank)
{
    for (const Track& track : rank.tracks) {
        require(std::ranges::is_sorted(track.slices, {}, &Slice::startNs), "Slices are in start order.");
        for (const Slice& slice : track.slices)
            require(slice.durationNs >= 0 && isValidTime(slice.startNs) && isValidTime(slice.endNs()),
                    "Times are in range.");
    }
    for (std::size_t index = 0; index < rank.strings.size(); ++index)
        require(isUtf8(rank.text(static_cast<StringId>(index))), "Strings are UTF-8.");
}

void analyse(const RankPtr& rank)
{
    const RankSet ranks({rank});
    const Job job;
    const TensorIndex tensors = tensorIndex(ranks, {}, {}, job);
    for (const TensorRow& row : tensors.rows)
        static_cast<void>(tensorHistogram(row, 8, job));
    for (const std::string& device : memoryDevices(*rank))
        static_cast<void>(allocationLifetimes(*rank, device, kAllTime, 50, job));
    for (const GraphMemory& graph : rank->resources.graphs)
        static_cast<void>(tensorLifetimes(*rank, graph, 50, job));
    for (const ThreadLoad& load : threadLoads(*rank, {}, job))
        static_cast<void>(threadLoadCurve(*rank, load, 8));

    std::string json;
    for (const Report& report :
         {eventsReport(ranks, {}, {.limit = 50}, job),
          operatorsReport(operatorStats(ranks, {}, GroupBy::Type, {}, job)), stepsReport(stepStats(ranks, {}, job)),
          communicationReport(communicationStats(ranks, {}, job)), memoryReport(ranks, {}, {}, job),
          cpuReport(ranks, {}, job), pipelineReport(ranks, {}, job), tensorsReport(tensors)})
        writeJson(report, [&](std::string_view piece) { json += piece; });
    require(isUtf8(json), "JSON output is UTF-8.");
}

void loadSource(const RankSource& source, CaseOutcome& outcome)
{
    RankBuilder builder(source.number, source.format);
    try {
        if (const auto imported = source.import(builder, {}); !imported) {
            outcome.errors.push_back(imported.error());
            return;
        }
        outcome.ranks.push_back(builder.finish());
    } catch (const LimitExceeded& limit) {
        outcome.errors.push_back(limit.error);
        return;
    }
    checkRank(*outcome.ranks.back());
    analyse(outcome.ranks.back());
}

CaseOutcome openProfile(const std::filesystem::path& path)
{
    CaseOutcome outcome;
    const auto runs = discoverRuns(path);
    if (!runs)
        outcome.errors.push_back(runs.error());
    constexpr std::size_t kMostRanks = 4;
    for (const Run& run : runs.value_or(std::vector<Run>())) {
        for (const RankSource& source : std::span(run.ranks).first(std::min(kMostRanks, run.ranks.size())))
            loadSource(source, outcome);
    }
    return outcome;
}

/// Small files are one chunk otherwise, and the seams between chunks would go untried.
void readInSmallChunks(const std::filesystem::path& file)
{
    CaseOutcome ignored;
    loadSource({.import =
                    [&](RankBuilder& builder, const Job& job) {
                        return importChromeTrace(file, builder, job, {.chunkBytes = 200, .workers = 1});
                    }},
               ignored);
}

} // namespace

std::string_view fuzzTargetOf(std::string_view file)
{
    if (file.ends_with("trace.json") || file.ends_with("trace_view.json") || contains(file, "timeline/"))
        return "trace";
    if (file.ends_with(".gz") || file.ends_with(".zip") || file.ends_with(".tar"))
        return "container";
    const bool isBinary = file.ends_with(".db") || file.ends_with(".sqlite") || file.ends_with(".pb") ||
                          file.ends_with(".npy") || contains(file, ".slice_");
    return isBinary ? "binary" : "text";
}

std::optional<CaseOutcome> CaseRunner::run(std::string_view fuzzCase)
{
    std::string_view line = takeUntil(fuzzCase, '\n');
    const auto profile = allSyntheticProfiles().find(std::string(takeUntil(line, '/')));
    const std::string file(line);
    if (profile == allSyntheticProfiles().end() || !profile->second.contains(file))
        return {};

    const std::filesystem::path folder = m_folder / profile->first;
    if (!exists(folder))
        writeFiles(profile->second, folder);
    writeFiles({{file, std::string(fuzzCase)}}, folder);
    CaseOutcome outcome = openProfile(profile->second.size() == 1 ? folder / file : folder);
    if (fuzzTargetOf(file) == "trace")
        readInSmallChunks(folder / file);
    if (isArchive(folder / file))
        remove_all(cacheFolder() / "archives");
    writeFiles({{file, profile->second.at(file)}}, folder);
    return outcome;
}

} // namespace stepscope::test
