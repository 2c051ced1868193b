#include "core/import/mindspore/MindSporeReaders.h"

#include "core/base/Text.h"
#include "core/import/chrome/ChromeImporter.h"
#include "core/import/kineto/KinetoDialect.h"
#include "core/import/mindspore/DisplayDialect.h"
#include "core/import/mindspore/StepPoints.h"
#include "core/import/support/PipelineCounters.h"
#include "core/io/Json.h"

#include <fmt/format.h>

namespace stepscope {
namespace {

/// Reads a small JSON file whose values become facts.
FileSequence::Reader factsReader(std::function<void(JsonValue, RankBuilder&)> use)
{
    return [use = std::move(use)](const std::filesystem::path& file, RankBuilder& builder, const Job& job) {
        return JsonDocument::read(file, job).map([&](const JsonDocument& document) { use(document.root(), builder); });
    };
}

void addRunFacts(JsonValue info, RankBuilder& builder)
{
    builder.addFact(msg("Execution mode"), info["context_mode"].text());
    builder.addFact(msg("Parallel mode"), info["parallel_mode"].text());
    builder.addFact(msg("Ranks in the job"), info["rank_size"].text());
    builder.addFact(msg("Pipeline stages"), info["stage_num"].text());
    builder.addFact(msg("MindSpore version"), info["ms_version"].text());
    std::vector<std::string_view> graphs;
    for (const JsonValue id : info["graph_ids"])
        graphs.push_back(id.text());
    builder.addFact(msg("Graphs"), fmt::format("{}", fmt::join(graphs, ", ")));
}

void addFlopsFacts(JsonValue summary, RankBuilder& builder)
{
    builder.addFact(msg("Operations in a step (millions)"), summary["FLOPs"].text());
    builder.addFact(msg("GFLOP/s"), summary["FLOPS"].text());
    builder.addFact(msg("Share of peak FLOP/s (%)"), summary["FLOPS_Utilization"].text());
    builder.addFact(msg("Cube GFLOP/s"), summary["cube_FLOPS"].text());
    builder.addFact(msg("Vector GFLOP/s"), summary["vec_FLOPS"].text());
}

void readCatalog(const MindSporeFiles& files, OperatorCatalog& catalog, FileSequence& sequence, const Job& job)
{
    using enum MindSporeFile;
    const auto reader = [&](auto read) {
        return [&catalog, read](const auto& file, auto&, const Job& work) { return (catalog.*read)(file, work); };
    };
    // The table is made from the slices, but has one shape for all steps.
    readFrameworkSlices(files[FrameworkSlices], catalog, job);
    sequence.consult(files[FrameworkTable], reader(&OperatorCatalog::readTable));
    sequence.consult(files[FrameworkLines], reader(&OperatorCatalog::readRunLines));
    sequence.consult(files[Flops], reader(&OperatorCatalog::readFlops));
}

Result<> readDisplayTimeline(const std::filesystem::path& file, RankBuilder& builder, const Job& job)
{
    // Among MindSpore's own files it needs no further sign, though one that is cut short may have none.
    chrome::Dialect display = chrome::displayDialect();
    display.recognizes = [](const chrome::Trace& trace) { return !trace.content.hasKnownCategory; };
    return chrome::importTrace(file, std::array{display, chrome::kinetoDialect()}, builder, job);
}

std::string_view deviceNameOf(const MindSporeFiles& files)
{
    using enum MindSporeFile;
    const auto hasAny = [&](std::initializer_list<MindSporeFile> kinds) {
        return std::ranges::any_of(kinds, [&](MindSporeFile kind) { return files.has(kind); });
    };
    if (hasAny({GpuKernels, GpuOperators, GpuTypes, StepLines, GpuQueue}))
        return "GPU";
    if (hasAny({AiCoreTasks, AiCpuTasks, AiCoreTypes, FrameworkTable, HcclTable, HcclTraces, MemoryPlan, AscendQueue}))
        return "Ascend NPU";
    return hasAny({HostOperators, CpuTypes}) ? "CPU" : "";
}

} // namespace

Result<> importMindSpore(const MindSporeRank& source, RankBuilder& builder, const Job& job)
{
    using enum MindSporeFile;
    const MindSporeFiles& files = source.files;
    FileSequence sequence(builder, job);
    bool isPyNative = false;
    sequence.consult(files[ProfilerInfo], factsReader([&](JsonValue info, RankBuilder&) {
                         addRunFacts(info, builder);
                         isPyNative = lowered(info["context_mode"].text()) == "pynative";
                     }));
    std::vector<GraphPoints> points;
    sequence.consult(files[StepPoints],
                     factsReader([&](JsonValue root, RankBuilder&) { points = readStepPoints(root, builder); }));
    sequence.read(files[FlopsSummary], factsReader(addFlopsFacts));
    builder.setDevice(deviceNameOf(files));

    OperatorCatalog catalog(builder);
    readCatalog(files, catalog, sequence, job);
    if (source.ascend)
        sequence.read({source.ascend->files.front()},
                      [&](auto&, auto&, auto&) { return source.ascend->import(builder, job); });
    sequence.read(files[Display], readDisplayTimeline);
    readMindSporeGpuTasks(files, catalog, sequence);
    readMindSporeAscendTasks(files, catalog, sequence);
    readMindSporeSteps(files, catalog, sequence);
    if (files.has(HostStartLog) && !source.ascend && !files.has(AiCoreTasks) && !files.has(Display) &&
        !files.has(AiCoreTypes)) {
        builder.diagnostics().warn(
            "not-analysed", files[HostStartLog].front().parent_path(),
            msg("The device's raw data was never exported. Call the profiler's analyse() at the end of training."));
    }

    const ClockId hostClock = addMindSporeHostClock(files, isPyNative, sequence);
    sequence.read(files[HostOperators], OperatorLines{catalog, hostClock});
    readMindSporeTotals(files, catalog, sequence);
    readMindSporeMemory(files, hostClock, sequence);
    markStepPoints(points, builder);
    readMindData(files, sequence);
    addPipelineCounters(hostClock, builder);
    return sequence.outcome();
}

} // namespace stepscope
