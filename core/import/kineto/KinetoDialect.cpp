#include "core/import/kineto/KinetoDialect.h"

#include "core/import/chrome/Relabelling.h"
#include "core/import/discovery/Search.h"
#include "core/import/kineto/KinetoDevices.h"
#include "core/import/kineto/KinetoGroups.h"
#include "core/import/kineto/KinetoMemory.h"
#include "core/import/vocabulary/Vocabulary.h"
#include "core/io/Decimal.h"
#include "core/io/Json.h"

namespace stepscope::chrome {
namespace {

constexpr std::string_view kDistributedInfo = "distributedInfo";

void readRank(std::string distributedInfo, ChromeHeader& header)
{
    const auto document = JsonDocument::parse(std::move(distributedInfo));
    if (!document)
        return;
    if (const auto rank = asRank(document->root()["rank"].integer()))
        header.ranks = {*rank};
    header.worldSize = asRank(document->root()["world_size"].integer());
}

bool readKinetoHeader(const Preview& preview, ChromeHeader& header)
{
    if (preview.envelope.has("schemaVersion") || preview.envelope.has("deviceProperties"))
        header.format = "kineto";
    readRank(preview.envelope.valueOf(kDistributedInfo), header);
    if (header.ranks.empty() && !preview.envelope.isBareArray())
        readRank(preview.valueAtEnd(kDistributedInfo), header);
    return header.format == "kineto";
}

void readDistributedInfo(Trace& trace, RankBuilder& builder)
{
    const auto document = JsonDocument::parse(trace.envelope.valueOf(kDistributedInfo));
    if (!document)
        return;
    const JsonValue info = document->root();
    builder.addFact(msg("Backend"), info["backend"].text());
    builder.addFact(msg("World size"), info["world_size"].text());
    readPlacement(info, builder);
    const auto named = asRank(info["rank"].integer());
    // A merged file has the header of one of its ranks.
    if (!named || !trace.devices.choice().own.empty())
        return;
    trace.devices.setIsOneRank();
    // Discovery does not decode a large file to its end.
    if (const int shown = builder.rank().number; *named != shown)
        builder.diagnostics().warn(
            "late-rank", builder.currentFile(),
            msg("It names rank %1 only after its events, and is shown as rank %2. As plain UTF-8, without gzip, it gets its number.",
                *named, shown));
}

/// It lists all of the host's devices; a device's process has its id.
void readDeviceProperties(const Trace& trace, RankBuilder& builder)
{
    const auto document = JsonDocument::parse(trace.envelope.valueOf("deviceProperties"));
    if (!document)
        return;
    const std::vector<TraceThread>& threads = trace.content.threads;
    const auto stream = std::ranges::find_if(
        threads, [](const TraceThread& thread) { return thread.isWanted && thread.hasDeviceCategory; });
    for (const JsonValue device : document->root()) {
        const bool isUsed = stream != threads.end() && device["id"].text() == stream->pid;
        if (!isUsed && (!builder.rank().deviceName.empty() || builder.chip().units))
            continue;
        builder.setDevice(device["name"].text(), device["totalGlobalMem"].integer());
        builder.chip().units = device["numSms"].integer();
        if (const std::string generation(device["computeMajor"].text()); !generation.empty())
            builder.chip().architecture = generation + "." + std::string(device["computeMinor"].text());
    }
}

/// The profiler's own span of the capture, and its marks at both ends.
void collapseMarks(TraceContent& content)
{
    constexpr std::uint32_t kMarks = roleBit(Role::Summary) | roleBit(Role::Instant);
    for (TraceThread& thread : content.threads)
        thread.info.collapsed = (thread.roles & ~kMarks) == 0;
}

void readCollectiveName(std::string_view name, Label& label, RankBuilder& /*builder*/)
{
    if (label.role == Role::Kernel && !name.empty())
        label.role = Role::Collective;
}

/// See kCollectiveCategory.
void setCollectiveRolesBySide(TraceContent& content, RankBuilder& builder)
{
    const Rank& rank = builder.rank();
    const auto hasTheCategory = [&](const Label& label) { return rank.text(label.category) == kCollectiveCategory; };
    if (std::ranges::none_of(rank.labels, hasTheCategory))
        return;
    for (TraceThread& thread : content.threads) {
        const Role role = thread.info.side == Side::Device ? Role::Collective : Role::RuntimeCall;
        Relabeller relabeller(builder, [&](Label& label) {
            if (hasTheCategory(label)) {
                label.role = role;
                thread.roles |= roleBit(role);
            }
        });
        for (Slice& slice : thread.slices)
            relabeller.apply(slice);
    }
}

void importKineto(Trace& trace, RankBuilder& builder, const Job& job)
{
    if (trace.content.hasKnownCategory) {
        collapseMarks(trace.content);
        setCollectiveRolesBySide(trace.content, builder);
        keepChosenDevice(trace, builder, job);
        sizeCollectiveRegions(trace.content, builder);
        if (builder.rank().format == "chrome")
            builder.setFormat("kineto");
    }
    if (const auto baseNs = parseInteger(trace.envelope.valueOf("baseTimeNanoseconds")); baseNs >= 0)
        builder.setBaseTime(baseNs);
    readDeviceProperties(trace, builder);
    readDistributedInfo(trace, builder);
    declareFlowKinds(builder);
    addMarkedSteps(trace.content, builder);
    moveIntoBuilder(trace, builder);
    addMemoryEvents(trace.content.memory, builder, true, job);
}

} // namespace

Dialect kinetoDialect()
{
    return {.readHeader = readKinetoHeader,
            .labelField = Field::CollectiveName,
            .refineLabel = readCollectiveName,
            .import = importKineto};
}

void declareFlowKinds(RankBuilder& builder)
{
    for (const std::string_view category : {"ac2g", "async_gpu", "HostToDevice"})
        builder.setFlowKind(category, FlowKind::Launch);
    builder.setFlowKind("async_npu", FlowKind::Operator);
    builder.setFlowKind("async_task_queue", FlowKind::Queue);
    builder.setFlowKind("fwdbwd", FlowKind::Backward);
}

void addMarkedSteps(const TraceContent& content, RankBuilder& builder)
{
    const Rank& rank = builder.rank();
    std::vector<std::optional<std::int64_t>> stepOfLabel;
    for (const Label& label : rank.labels) {
        // A device's annotation repeats the marker.
        const Category* category = categoryNamed(rank.text(label.category));
        const bool mayMark = label.role != Role::Instant && (category == nullptr || !category->isDevice);
        stepOfLabel.push_back(mayMark ? markedStep(rank.text(label.name)) : std::nullopt);
    }
    for (const TraceThread& thread : content.threads) {
        if (!thread.hasStepMarker || thread.info.side != Side::Host)
            continue;
        for (const Slice& slice : thread.slices) {
            if (const auto& number = stepOfLabel[indexOf(slice.label)])
                builder.addStep({*number, slice.range()});
        }
    }
}

} // namespace stepscope::chrome
