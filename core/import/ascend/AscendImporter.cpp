#include "core/import/ascend/AscendFiles.h"

#include "core/import/ascend/AscendDialect.h"
#include "core/import/ascend/AscendGroups.h"
#include "core/import/ascend/AscendMetadata.h"
#include "core/import/ascend/AscendReaders.h"
#include "core/import/ascend/AscendSystem.h"
#include "core/import/ascend/CollectiveDrivers.h"
#include "core/import/chrome/ChromeImporter.h"
#include "core/import/exported/ExportDialect.h"
#include "core/import/kineto/KinetoDialect.h"
#include "core/io/Decimal.h"
#include "core/io/Json.h"

namespace stepscope {
namespace {

Result<> readAscendTimeline(DeviceTracks& devices, const std::filesystem::path& file, RankBuilder& builder,
                            const Job& job)
{
    return chrome::importTrace(file, std::array{chrome::ascendPartDialect(), chrome::kinetoDialect()}, builder, job,
                               {.devices = &devices});
}

Result<> readAscendProfilerInfo(const std::filesystem::path& file, RankBuilder& builder, const Job& job)
{
    const auto document = JsonDocument::read(file, job);
    if (!document)
        return failure(document.error());
    const JsonValue info = document->root();
    const JsonValue options = info["config"]["experimental_config"];
    builder.addFact(msg("Profiler level"), options["_profiler_level"].text());
    builder.addFact(msg("AI Core metrics"), options["_aic_metrics"].text());
    builder.addFact(msg("torch_npu version"), info["torch_npu_version"].text());
    builder.addFact(msg("CANN version"), info["cann_version"].text());
    return {};
}

Result<> readAscendMetadata(const std::filesystem::path& file, RankBuilder& builder, const Job& job)
{
    return JsonDocument::read(file, job).map([&](const JsonDocument& document) {
        for (const JsonValue entry : document.root())
            readAscendMetadataEntry(entry.key(), entry, builder);
    });
}

Result<> readMsprofStart(const std::filesystem::path& file, RankBuilder& builder, const Job&)
{
    if (builder.rank().tracks.empty() || hasEpochTimes(builder.rank()))
        return {};
    return readEpochOfMonotonicClock(file).map([&](TimeNs epochNs) {
        builder.setBaseTime(epochNs);
        builder.setCommonClock(
            "monotonic",
            msg("msprof wrote host and device events on the host's monotonic clock, which %1 ties to the epoch.",
                file.filename()));
    });
}

} // namespace

Result<TimeNs> readEpochOfMonotonicClock(const std::filesystem::path& file)
{
    const auto document = JsonDocument::read(file);
    if (!document)
        return failure(document.error());
    const auto epochNs = document->root()["collectionTimeBegin"].integer(kFromUs);
    const auto monotonicNs = document->root()["clockMonotonicRaw"].integer();
    if (!epochNs || !monotonicNs || !isValidTime(*epochNs - *monotonicNs))
        return failure(file, msg("It lacks the key “%1”.", epochNs ? "clockMonotonicRaw" : "collectionTimeBegin"));
    return *epochNs - *monotonicNs;
}

bool isForeignTrace(const std::filesystem::path& file)
{
    const auto header = chrome::peekTrace(file, std::array{chrome::exportDialect(), chrome::kinetoDialect()});
    return header && header->format != "chrome";
}

bool hasEpochTimes(const Rank& rank)
{
    constexpr TimeNs kYear2001Ns = 1'000'000'000'000'000'000;
    return std::ranges::any_of(rank.tracks, [](const Track& track) {
        return !track.slices.empty() && track.slices.back().startNs > kYear2001Ns;
    });
}

Result<> importAscend(const AscendFiles& files, const DeviceTracks& named, const DeviceChoice& choice,
                      RankBuilder& builder, const Job& job)
{
    using enum AscendFile;
    FileSequence sequence(builder, job);
    DeviceTracks devices = named;
    devices.choose(choice);
    sequence.read(files[Timeline], std::bind_front(readAscendTimeline, std::ref(devices)));
    sequence.read(files[PartTimeline], std::bind_front(readAscendTimeline, std::ref(devices)));
    sequence.read(files[Database], std::bind_front(readAscendDatabase, std::ref(devices)));
    sequence.read(files[StepTrace], std::bind_front(readMsprofSteps, std::cref(devices)));
    readAscendTasks(files[Tasks], devices, sequence);
    markCollectiveDrivers(builder);
    devices.settle(builder, files.all().front());

    const Rank& rank = builder.rank();
    if (!hasRole(rank, Role::Kernel)) {
        const TotalsLayout layout{.type = "OP Type", .total = "Total Time", .unit = "us", .count = "Count"};
        sequence.read(files[TypeTotals], std::bind_front(readOperatorTotals, layout));
    }
    if (!hasRole(rank, Role::HostOperator)) {
        const TotalsLayout layout{
            .side = Side::Host, .name = "Name", .type = "Name", .total = "Host Total Duration", .unit = "us"};
        sequence.read(files[HostOperators], std::bind_front(readOperatorTotals, layout));
    }
    if (!hasRole(rank, Role::RuntimeCall)) {
        const TotalsLayout layout{.side = Side::Host,
                                  .name = "API Name",
                                  .type = "API Name",
                                  .total = "Time",
                                  .unit = "us",
                                  .count = "Count"};
        sequence.read(files[RuntimeTotals], std::bind_front(readOperatorTotals, layout));
    }
    listUnreadFiles(files, builder);
    sequence.read(files[StepTotals], readAscendStepTotals);
    sequence.read(files[Collectives], readAscendCollectives);
    sequence.read(files[Links], readAscendLinks);
    sequence.read(files[AnalysisDatabase], readAscendAnalysis);
    sequence.read(files[MemoryCurves], readAscendMemoryCurves);
    sequence.read(files[ModuleMemory], readAscendModuleMemory);
    sequence.read(files[Allocations], readAscendAllocations);
    dropMemoryOfOtherRanks(devices, builder);
    sequence.consult(files[ProfilerInfo], readAscendProfilerInfo);
    sequence.consult(files[Metadata], readAscendMetadata);
    sequence.consult(files[StartInfo], readMsprofStart);
    settleAscendGroups(builder);
    if (rank.deviceName.empty())
        builder.setDevice("Ascend NPU");
    return sequence.outcome();
}

} // namespace stepscope
