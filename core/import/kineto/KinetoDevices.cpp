#include "core/import/kineto/KinetoDevices.h"

#include "core/import/kineto/MergedRanks.h"
#include "core/io/Decimal.h"

namespace stepscope::chrome {
namespace {

template <typename Predicate>
void dropMemoryEvents(TraceContent& content, Predicate isForeign)
{
    content.memory.resize(content.memory.size() - std::ranges::remove_if(content.memory, isForeign).size());
}

/// Only the streams go, since a host thread may have a device's pid.
void dropOtherDevices(Trace& trace)
{
    std::set<std::string> pids;
    std::set<std::optional<std::int64_t>> numbers;
    for (TraceThread& thread : trace.content.threads) {
        if (thread.device.empty() || trace.devices.isWanted(thread.device))
            continue;
        thread.isWanted = false;
        thread.slices = {};
        pids.insert(thread.pid);
        numbers.insert(parseInteger(thread.pid));
    }
    if (pids.empty())
        return;
    std::erase_if(trace.content.series, [&](const TraceSeries& series) { return pids.contains(series.pid); });
    for (const TraceThread& thread : trace.content.threads) {
        if (thread.device == trace.devices.choice().own)
            numbers.erase(parseInteger(thread.pid));
    }
    dropMemoryEvents(trace.content, [&](const MemoryEvent& event) {
        return event.deviceType != 0 && numbers.contains(event.deviceId);
    });
}

void dropOtherHosts(TraceContent& content, std::span<const LaunchedDevice> launched, const std::string& ownDevice,
                    const Rank& rank)
{
    std::set<std::string> pids;
    for (const LaunchedDevice& each : launched)
        pids.insert(each.hostPid);
    if (const auto own = std::ranges::find(launched, ownDevice, &LaunchedDevice::device); own != launched.end())
        pids.erase(own->hostPid);

    // A memory event has no process, but is also an instant of its thread.
    std::vector<TimeNs> ownInstants;
    for (TraceThread& thread : content.threads) {
        if (thread.device.empty() && pids.contains(thread.pid)) {
            thread.isWanted = false;
            thread.slices = {};
        }
        for (const Slice& slice : thread.slices) {
            if (rank.role(slice) == Role::Instant)
                ownInstants.push_back(slice.startNs);
        }
    }
    std::erase_if(content.series, [&](const TraceSeries& series) { return pids.contains(series.pid); });
    std::ranges::sort(ownInstants);
    dropMemoryEvents(content,
                     [&](const MemoryEvent& event) { return !std::ranges::binary_search(ownInstants, event.timeNs); });
}

void chooseFirstRank(Trace& trace, std::span<const LaunchedDevice> launched, RankBuilder& builder)
{
    std::vector<std::string> devices;
    std::map<std::string, int> named;
    for (const LaunchedDevice& each : launched) {
        if (each.isStray)
            continue;
        devices.push_back(each.device);
        if (each.rank)
            named[each.device] = *each.rank;
    }
    const std::vector<DeviceRank> ranks = numberedDevices(devices, named);
    noteDeviceRanks(ranks, builder);
    std::erase(devices, ranks.front().device);
    trace.devices.choose({.own = ranks.front().device, .others = devices});
    builder.diagnostics().warn(
        "merged-ranks", builder.currentFile(),
        msg("It holds %1 ranks, and only the first is read. Open it alone to see them all.", ranks.size()));
}

/// The stray work of another process is no part of this rank at all.
void unwantForeignStrays(DeviceTracks& devices, std::span<const LaunchedDevice> launched)
{
    DeviceChoice choice = devices.choice();
    const auto own = std::ranges::find(launched, choice.own, &LaunchedDevice::device);
    for (const LaunchedDevice& each : launched) {
        if (each.isStray && own != launched.end() && each.hostPid != own->hostPid)
            choice.others.push_back(each.device);
    }
    devices.choose(std::move(choice));
}

} // namespace

void keepChosenDevice(Trace& trace, RankBuilder& builder, const Job& job)
{
    for (TraceThread& thread : trace.content.threads) {
        if (thread.info.side == Side::Device)
            thread.device = thread.info.process;
    }
    const std::vector<LaunchedDevice> launched = findMergedRanks(trace, builder, job);
    if (!launched.empty()) {
        if (trace.devices.choice().own.empty())
            chooseFirstRank(trace, launched, builder);
        unwantForeignStrays(trace.devices, launched);
        dropOtherHosts(trace.content, launched, trace.devices.choice().own, builder.rank());
    }
    dropOtherDevices(trace);
}

} // namespace stepscope::chrome
