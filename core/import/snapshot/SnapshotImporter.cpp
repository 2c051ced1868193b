#include "core/import/snapshot/SnapshotImporter.h"

#include "core/import/snapshot/SnapshotRecords.h"
#include "core/import/support/UserRanges.h"

#include <fmt/format.h>

#include <numeric>

namespace stepscope {
namespace {

using namespace snapshot;

/// The allocator's settings name its environment variable, and so its kind of device.
std::string_view readSettings(const Pickle& pickle, RankBuilder& builder)
{
    constexpr std::pair<std::string_view, std::string_view> kVariables[] = {
        {"PYTORCH_CUDA_ALLOC_CONF", "GPU"}, {"PYTORCH_HIP_ALLOC_CONF", "GPU"}, {"PYTORCH_NPU_ALLOC_CONF", "NPU"}};
    const PickleValue settings = pickle.at(pickle.root(), "allocator_settings");
    for (const auto& [variable, deviceKind] : kVariables) {
        if (const PickleValue value = pickle.at(settings, variable); value != PickleValue::None) {
            builder.addFact(verbatim(variable), pickle.text(value));
            return deviceKind;
        }
    }
    return {};
}

/// The ranges of `record_function`, which a trace has too.
void readAnnotations(const Pickle& pickle, RankBuilder& builder, const Job& job)
{
    constexpr std::size_t kMostKeys = 16;
    constexpr std::size_t kLongestName = 1024;
    std::map<PickleValue, std::vector<TimeNs>> startsByName;
    for (const PickleValue record : pickle.items(pickle.at(pickle.root(), "external_annotations"))) {
        job.check();
        if (pickle.keys(record).size() > kMostKeys)
            continue;
        const auto timeNs = epochTimeOf(pickle, pickle.at(record, "time_us"));
        const PickleValue name = pickle.at(record, "name");
        const std::string_view stage = pickle.text(pickle.at(record, "stage"));
        std::vector<TimeNs>& starts = startsByName[name];
        if (timeNs && stage == "START") {
            starts.push_back(*timeNs);
        } else if (timeNs && stage == "END" && !starts.empty()) {
            addUserRange(builder, builder.track({.process = "Snapshot", .name = "Annotations"}),
                         {.startNs = starts.back(), .durationNs = *timeNs - starts.back()},
                         pickle.text(name).substr(0, kLongestName), "user_annotation");
            starts.pop_back();
        }
    }
}

/// When the slices of a trace lie, since the epoch. Empty without a trace.
std::optional<TimeRange> epochSpanOfTrace(const Rank& rank)
{
    std::optional<TimeRange> span;
    for (const Track& track : rank.tracks) {
        for (const Slice& slice : track.slices) {
            if (track.info.clock == ClockId::Common && slice.startNs > 0)
                span = span.value_or(slice.range()).united(slice.range());
        }
    }
    const TimeNs baseNs = rank.baseTimeNs.value_or(0);
    return span ? std::optional(TimeRange{saturatingAdd(span->startNs, baseNs), saturatingAdd(span->endNs, baseNs)})
                : std::nullopt;
}

/// Moves the events to the trace's clock, or gives them one of their own.
ClockId settleClock(AllocatorHistory& history, const std::optional<TimeRange>& trace, RankBuilder& builder)
{
    Diagnostics& diagnostics = builder.diagnostics();
    const std::filesystem::path& file = builder.currentFile();
    if (history.events.empty()) {
        diagnostics.info(
            "no-history", file,
            msg("It holds only the last state. To record what led to it, and the stacks, call _record_memory_history() first."));
    } else if (!history.isTimed) {
        diagnostics.info("numbered-events", file,
                         msg("Its events have no times, so the number of an event stands for its time."));
    } else if (!trace || trace->overlaps({history.events.front().timeNs, history.events.back().timeNs + 1})) {
        for (AllocatorEvent& event : history.events)
            event.timeNs -= builder.rank().baseTimeNs.value_or(0);
        return ClockId::Common;
    } else {
        diagnostics.info("unaligned-snapshot", file,
                         msg("Its events lie outside the time of the trace, so the two are not shown on one axis."));
    }
    return builder.addClock({.name = "snapshot", .basis = msg("Nothing ties the snapshot's events to a clock.")});
}

std::int64_t reservedBytesOf(const AllocatorHistory& history)
{
    const auto add = [](std::int64_t bytes, const Segment& segment) { return saturatingAdd(bytes, segment.bytes); };
    return std::accumulate(history.segments.begin(), history.segments.end(), std::int64_t{0}, add);
}

} // namespace

Result<> importMemorySnapshot(const std::filesystem::path& file, RankBuilder& builder, const Job& job)
{
    builder.setCurrentFile(file);
    const std::optional<TimeRange> trace = epochSpanOfTrace(builder.rank());
    // A trace's own memory events stay apart, since they repeat a part of the snapshot.
    const bool hasOtherMemory = !builder.resources().memory.empty() || !builder.resources().allocations.empty();
    SnapshotRecords records;
    {
        const Result<Pickle> pickle = Pickle::read(file, job);
        if (!pickle)
            return failure(pickle.error());
        records = readRecords(*pickle, builder, job);
        if (records.devices.empty())
            return failure(file, msg("The snapshot has no segments and no events. No memory of a device was in use."));
        if (const std::string_view kind = readSettings(*pickle, builder); !kind.empty())
            records.deviceKind = kind;
        if (!trace) {
            builder.setCommonClock("host", msg("The allocator wrote the host's time of each event."));
            readAnnotations(*pickle, builder, job);
        }
    }

    // A process may touch other devices beside its own, so the one that has most comes first.
    std::multimap<std::pair<std::size_t, std::int64_t>, std::int64_t, std::greater<>> byUse;
    for (const auto& [number, history] : records.devices)
        byUse.emplace(std::pair(history.events.size(), reservedBytesOf(history)), number);
    for (const auto& [use, number] : byUse) {
        AllocatorHistory& history = records.devices[number];
        const std::string device = fmt::format("{}:{}{}", records.deviceKind.empty() ? "Device" : records.deviceKind,
                                               number, hasOtherMemory ? " (snapshot)" : "");
        const ClockId clock = settleClock(history, trace, builder);
        undoHistory(history, device, clock, builder, job);
        history = {};
    }
    return {};
}

} // namespace stepscope
