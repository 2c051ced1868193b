#include "tests/fuzz/RankChecks.h"

#include "core/analysis/advice/Advice.h"
#include "core/analysis/advice/Compare.h"
#include "core/analysis/causes/PathReport.h"
#include "core/analysis/communication/Communication.h"
#include "core/analysis/efficiency/Efficiency.h"
#include "core/analysis/inspect/AreaSummary.h"
#include "core/analysis/inspect/Events.h"
#include "core/analysis/inspect/Info.h"
#include "core/analysis/inspect/Search.h"
#include "core/analysis/inspect/SliceFacts.h"
#include "core/analysis/operators/Kernels.h"
#include "core/analysis/operators/OperatorTree.h"
#include "core/analysis/resources/Cpu.h"
#include "core/analysis/resources/Lifetimes.h"
#include "core/analysis/resources/MemoryReport.h"
#include "core/analysis/resources/Pipeline.h"
#include "core/analysis/resources/Tensors.h"
#include "core/analysis/steps/Steps.h"
#include "core/base/Text.h"
#include "core/export/ChromeExport.h"
#include "core/import/vocabulary/Vocabulary.h"
#include "core/profile/ChromeTraces.h"
#include "core/query/Query.h"
#include "core/store/RankImage.h"
#include "core/summary/SummaryBody.h"
#include "core/summary/SummaryFile.h"
#include "core/table/TableText.h"

#include <sqlite3.h>

namespace stepscope::test {
namespace {

/// By SQLite's strict parser, which shares nothing with ours and takes numbers of any size.
bool isStrictJson(const std::string& text)
{
    static sqlite3_stmt* const kStatement = [] {
        sqlite3* database = nullptr;
        sqlite3_stmt* statement = nullptr;
        sqlite3_open(":memory:", &database);
        sqlite3_prepare_v2(database, "SELECT json_valid(?)", -1, &statement, nullptr);
        return statement;
    }();
    sqlite3_bind_text(kStatement, 1, text.data(), static_cast<int>(text.size()), nullptr);
    const bool isValid = sqlite3_step(kStatement) == SQLITE_ROW && sqlite3_column_int(kStatement, 0) == 1;
    sqlite3_reset(kStatement);
    return isValid && isUtf8(text);
}

void checkOutput(const Report& report)
{
    std::string json;
    writeJson(report, [&](std::string_view piece) { json += piece; });
    require(isStrictJson(json), "JSON output is valid.");
    writeText(report, [](std::string_view piece) { require(!contains(piece, "\x1b"), "Text has no escape codes."); });
}

void tryStatistics(const Trial& trial)
{
    const RankSet ranks({trial.rank});
    Report info = infoReport(rankInfos(ranks, {}, {}));
    info.diagnostics = trial.rank->diagnostics;
    checkOutput(info);
    checkOutput(stepsReport(stepStats(ranks, {}, {})));
    checkOutput(operatorsReport(operatorStats(ranks, {}, GroupBy::Shape, {}, {})));
    checkOutput(operatorsReport(operatorStats(ranks, {.steps = StepRange{1, 7}}, GroupBy::Scope, {Side::Host}, {})));
    for (const GroupBy by : {GroupBy::OperatorShape, GroupBy::Module, GroupBy::ModuleClass})
        checkOutput(operatorsReport(operatorStats(ranks, {}, by, {}, {})));
    checkOutput(kernelsReport(ranks, {}, {}, {.sortKey = "name", .limit = 30}, {}));
    checkOutput(efficiencyReport(efficiencyOf(ranks, {}, {}, {})));
    static_cast<void>(operatorTree(ranks, {}, TreeBy::HostStack, {}, {}));
    const OperatorCalls calls = operatorCalls(ranks, {}, {}, {});
    static_cast<void>(durationHistogram(calls, 8));
    static_cast<void>(timeInSteps(calls));
}

void trySlices(const Trial& trial)
{
    constexpr std::size_t kMostSlices = 30;
    const Rank& rank = *trial.rank;
    checkOutput(eventsReport(RankSet({trial.rank}), {}, {.limit = kMostSlices}, {}));
    static_cast<void>(searchSlices({trial.rank}, partMatcher("m"), true));
    static_cast<void>(summarizeArea({trial.rank}, {}));
    for (const Track& track : rank.tracks) {
        static_cast<void>(factsOf(rank, track.idOf(track.slices.back())));
        static_cast<void>(otherCallsOf(rank, track.firstSlice));
    }
}

void tryResources(const Trial& trial)
{
    const Rank& rank = *trial.rank;
    const RankSet ranks({trial.rank});
    const TensorIndex tensors = tensorIndex(ranks, {}, {}, {});
    for (const TensorRow& row : tensors.rows)
        static_cast<void>(tensorHistogram(row, 8, {}));
    for (const std::string& device : memoryDevices(rank)) {
        static_cast<void>(allocationLifetimes(rank, device, kAllTime, 50, {}));
        const MemoryMoment moment = peakMoment(rank, device, {}).value_or(lastMoment(rank, device, {}));
        for (const HolderKind kind : {HolderKind::Module, HolderKind::Stack, HolderKind::Phase})
            checkOutput({.sections = {{"holders", {}, holdersTable(holdersAt(rank, moment, kind, {}).holders)}}});
        for (const SegmentState& segment : segmentsAt(rank, moment, {}).segments) {
            std::int64_t nextBytes = 0;
            for (const SegmentBlock& block : segment.blocks)
                nextBytes = block.offsetBytes == nextBytes && block.bytes >= 0 ? nextBytes + block.bytes : -1;
            require(nextBytes == segment.bytes, "Blocks tile their segment.");
        }
    }
    for (const GraphMemory& graph : rank.resources.graphs)
        static_cast<void>(tensorLifetimes(rank, graph, 50, {}));
    for (const ThreadLoad& load : threadLoads(rank, {}, {}))
        static_cast<void>(threadLoadCurve(rank, load, 8));
    for (const Report& report : {memoryReport(ranks, {}, {}, {}), cpuReport(ranks, {}, {}),
                                 pipelineReport(ranks, {}, {}), tensorsReport(tensors)})
        checkOutput(report);
}

void tryCauses(const Trial& trial)
{
    const RankSet ranks({trial.rank, trial.peer});
    checkOutput(communicationReport(communicationStats(ranks, {}, {})));
    checkOutput(gapsReport(gapStats(RankSet({trial.rank}), {}, true, {}), true));
    checkOutput(pathReport(criticalPaths(ranks, {}, {{"compute", 2}}, {})));
}

void tryAdvice(const Trial& trial)
{
    checkOutput(adviceReport(advise(RankSet({trial.rank, trial.peer}), {}, {})));
    checkOutput(comparisonReport(compare({RankSet({trial.peer})}, {RankSet({trial.rank})}, GroupBy::Type, {}, {})));
}

void tryExport(const Trial& trial)
{
    const std::filesystem::path file = trial.folder / "export.json";
    const auto counts = exportChromeTrace(RankSet({trial.rank}), file, {.separateOverlaps = true}, {});
    require(counts || trial.rank->sliceCount() == 0, "A rank with slices can be exported.");
    if (!counts)
        return;
    require(isStrictJson(readFile(file).value()), "An export is valid JSON.");
    RankBuilder builder(trial.rank->number, "stepscope");
    const bool isRead = importChromeTrace(file, builder, {}, {.chunkBytes = 1 << 14, .workers = 1}).has_value();
    require((isRead ? finishRank(builder)->sliceCount() : 0) == trial.rank->sliceCount(), "An export has all slices.");
}

void tryStoring(const Trial& trial)
{
    const std::string summary = encodeSummary(*trial.rank, {});
    RankBuilder builder(trial.rank->number, "summary");
    require(decodeSummary(summary, kSummaryVersion, builder, {}), "A summary can be read back.");
    checkModel(*finishRank(builder));

    const auto image = AtomicFile::create(trial.folder / "image").value();
    writeRankImage(*trial.rank, "key", *image, {});
    require(image->commit(AtomicFile::Durability::Disposable).has_value(), "An image can be written.");
    const RankPtr mapped = mapRankImage(*InputFile::open(trial.folder / "image").value(), "key", {});
    require(mapped && encodeSummary(*mapped, {}) == summary, "An image gives the same rank.");
}

void trySql(const Trial& trial)
{
    for (const char* table : {"slices", "steps", "flows", "counters", "allocations"}) {
        const auto result = runQuery(RankSet({trial.rank}), {}, std::string("SELECT * FROM ") + table, {}, 8);
        require(result.has_value(), "Every table can be queried.");
        checkOutput(queryReport(*result));
    }
}

} // namespace

void require(bool holds, const char* contract)
{
    if (!holds)
        throw std::logic_error(contract);
}

void checkModel(const Rank& rank)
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

std::span<void (*const)(const Trial&)> rankTrials()
{
    static constexpr std::array kTrials{tryStatistics, trySlices, tryResources, tryCauses,
                                        tryAdvice,     tryExport, tryStoring,   trySql};
    return kTrials;
}

} // namespace stepscope::test
