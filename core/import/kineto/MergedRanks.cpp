#include "core/import/kineto/MergedRanks.h"

#include "core/base/Text.h"
#include "core/import/discovery/Search.h"

namespace stepscope::chrome {
namespace {

/// Where a slice's arguments lie grows with its position in the file.
std::uint64_t filePosition(const Slice& slice)
{
    return static_cast<std::uint64_t>(slice.args);
}

/// A process that calls a runtime.
struct MergedHost {
    std::string pid;
    std::uint64_t firstPosition = UINT64_MAX;
    std::uint64_t lastPosition = 0;
};

struct MergedDevice {
    std::string name;
    std::string pid;
    std::vector<const TraceThread*> threads;
    std::int64_t taskCount = 0;
    std::optional<std::size_t> host;
};

struct LinkedCall {
    std::uint32_t link = 0;
    std::size_t host = 0;
    const Slice* slice = nullptr;
};

std::vector<MergedHost> hostsIn(const TraceContent& content)
{
    std::set<std::string> pids;
    for (const TraceThread& thread : content.threads) {
        if (thread.device.empty() && (thread.roles & roleBit(Role::RuntimeCall)) != 0)
            pids.insert(thread.pid);
    }
    std::vector<MergedHost> hosts;
    hosts.reserve(pids.size());
    for (const std::string& pid : pids)
        hosts.push_back({.pid = pid});
    std::ranges::stable_sort(hosts, naturalLess, &MergedHost::pid);
    return hosts;
}

/// By link. It also finds where each host's events lie in the file.
std::vector<LinkedCall> linkedCalls(const TraceContent& content, std::span<MergedHost> hosts, const Rank& rank)
{
    std::vector<LinkedCall> calls;
    for (const TraceThread& thread : content.threads) {
        const auto host = std::ranges::find(hosts, thread.pid, &MergedHost::pid);
        if (host == hosts.end() || !thread.device.empty())
            continue;
        for (const Slice& slice : thread.slices) {
            if (slice.args != ArgsRef::None) {
                host->firstPosition = std::min(host->firstPosition, filePosition(slice));
                host->lastPosition = std::max(host->lastPosition, filePosition(slice));
            }
            if (slice.link != 0 && rank.role(slice) == Role::RuntimeCall)
                calls.push_back({slice.link, static_cast<std::size_t>(host - hosts.begin()), &slice});
        }
    }
    std::ranges::stable_sort(calls, {}, &LinkedCall::link);
    return calls;
}

bool repeatsALink(std::span<const LinkedCall> calls)
{
    const auto isRepeat = [](const LinkedCall& a, const LinkedCall& b) { return a.link == b.link && a.host != b.host; };
    return std::ranges::adjacent_find(calls, isRepeat) != calls.end();
}

/// Those with work.
std::vector<MergedDevice> devicesIn(const TraceContent& content, const Rank& rank)
{
    std::map<std::string, MergedDevice> byName;
    for (const TraceThread& thread : content.threads) {
        if (thread.device.empty())
            continue;
        MergedDevice& device = byName[thread.device];
        device.name = thread.device;
        device.pid = thread.pid;
        device.threads.push_back(&thread);
        device.taskCount +=
            std::ranges::count_if(thread.slices, [&](const Slice& slice) { return isDeviceWork(rank.role(slice)); });
    }
    std::vector<MergedDevice> devices;
    for (auto& [name, device] : byName) {
        if (device.taskCount > 0)
            devices.push_back(std::move(device));
    }
    std::ranges::stable_sort(devices, naturalLess, &MergedDevice::pid);
    return devices;
}

/// For each host, from 0 to 2: the share of a device's tasks that it has a call for which comes in time, plus the
/// share for which its call is the nearest in the file.
std::vector<double> fitOfHosts(const MergedDevice& device, std::span<const LinkedCall> calls, std::size_t hostCount)
{
    constexpr std::size_t kEnoughTasks = 1000;
    std::vector<const Slice*> tasks;
    for (const TraceThread* thread : device.threads) {
        for (const Slice& slice : thread->slices) {
            if (slice.link != 0 && tasks.size() < kEnoughTasks)
                tasks.push_back(&slice);
        }
    }
    std::vector<double> fits(hostCount);
    for (const Slice* task : tasks) {
        const auto distance = [&](const LinkedCall& call) {
            return std::max(filePosition(*call.slice), filePosition(*task)) -
                   std::min(filePosition(*call.slice), filePosition(*task));
        };
        std::span<const LinkedCall> alike = std::ranges::equal_range(calls, task->link, {}, &LinkedCall::link);
        alike = alike.first(std::min(alike.size(), 2 * hostCount));
        if (alike.empty())
            continue;
        std::set<std::size_t> inTime;
        for (const LinkedCall& call : alike) {
            if (call.slice->startNs <= task->startNs)
                inTime.insert(call.host);
        }
        const double share = 1 / static_cast<double>(tasks.size());
        for (const std::size_t host : inTime)
            fits[host] += share;
        fits[std::ranges::min_element(alike, {}, distance)->host] += share;
    }
    return fits;
}

/// The best pairs go first, and a host gets a second device only where that fits no other.
void pairWithHosts(std::span<MergedDevice> devices, std::span<const LinkedCall> calls, std::size_t hostCount,
                   const Job& job)
{
    struct Pair {
        double fit = 0;
        std::size_t device = 0;
        std::size_t host = 0;
    };
    constexpr double kLeastShareOfBest = 0.4;
    constexpr double kBonusForOrder = 0.01; // Ranks that run in step can fit each other's devices equally.
    std::vector<Pair> pairs;
    for (std::size_t device = 0; device < devices.size(); ++device) {
        job.check();
        const std::vector<double> fits = fitOfHosts(devices[device], calls, hostCount);
        const double leastFit = kLeastShareOfBest * std::ranges::max(fits);
        for (std::size_t host = 0; host < hostCount; ++host) {
            if (fits[host] > leastFit)
                pairs.push_back({fits[host] + (host == device ? kBonusForOrder : 0), device, host});
        }
    }
    std::ranges::stable_sort(pairs, std::greater(), &Pair::fit);
    std::set<std::size_t> taken;
    for (const Pair& pair : pairs) {
        if (!devices[pair.device].host && taken.insert(pair.host).second)
            devices[pair.device].host = pair.host;
    }
    for (const Pair& pair : pairs) {
        if (!devices[pair.device].host)
            devices[pair.device].host = pair.host;
    }
}

/// Whether the traces follow each other whole. `hosts` are in the order of the file.
bool isConcatenation(std::span<const MergedHost> hosts)
{
    const auto overlap = [](const MergedHost& a, const MergedHost& b) { return a.lastPosition >= b.firstPosition; };
    return std::ranges::adjacent_find(hosts, overlap) == hosts.end();
}

/// Gives the slices of each device's threads to a device of the host in whose part of the file they lie.
void divideByPosition(TraceContent& content, std::span<const MergedHost> hosts, RankBuilder& builder)
{
    // Link ids tie the work to its launches, while the points of flows have no position.
    const auto isOnDevice = [&](const FlowPoint& point) { return !content.threads[point.track].device.empty(); };
    content.flowPoints.resize(content.flowPoints.size() -
                              std::ranges::remove_if(content.flowPoints, isOnDevice).size());
    std::vector<TraceThread> parts;
    for (TraceThread& thread : content.threads) {
        if (thread.device.empty())
            continue;
        std::map<std::size_t, FlatVector<Slice>> slicesOfHost;
        std::size_t host = 0;
        for (const Slice& slice : std::exchange(thread.slices, {})) {
            while (host + 1 < hosts.size() && hosts[host + 1].firstPosition <= filePosition(slice))
                ++host;
            slicesOfHost[host].push_back(slice);
        }
        for (auto& [index, slices] : slicesOfHost) {
            TraceThread& part =
                parts.emplace_back(TraceThread{.pid = thread.pid,
                                               .tid = thread.tid,
                                               .slices = std::move(slices),
                                               .roles = thread.roles,
                                               .hasDeviceCategory = thread.hasDeviceCategory,
                                               .info = thread.info,
                                               .device = thread.device + " (" + hosts[index].pid + ")"});
            part.info.process = part.device;
        }
        builder.checkTrackCount(content.threads.size() + parts.size());
    }
    std::ranges::move(parts, std::back_inserter(content.threads));
}

/// The devices that divideByPosition() made, in the order of their hosts.
std::vector<MergedDevice> dividedDevices(const TraceContent& content, std::span<const MergedHost> hosts,
                                         const Rank& rank)
{
    std::vector<MergedDevice> devices = devicesIn(content, rank);
    for (MergedDevice& device : devices) {
        const auto host = std::ranges::find_if(
            hosts, [&](const MergedHost& each) { return device.name.ends_with(" (" + each.pid + ")"); });
        device.host = static_cast<std::size_t>(host - hosts.begin());
    }
    std::ranges::stable_sort(devices, {}, &MergedDevice::host);
    return devices;
}

std::optional<int> rankInProcessName(const std::string& pid, const TraceNames& names)
{
    for (const std::string& name : {pid, names.givenName(pid)}) {
        for (const std::string_view pattern : {"*rank#*", "*rank #*", "*rank_#*", "*rank-#*"}) {
            if (const auto number = matchName(name, pattern))
                return number;
        }
    }
    return {};
}

std::vector<LaunchedDevice> launchedDevices(std::span<const MergedDevice> devices, std::span<const MergedHost> hosts,
                                            const TraceNames& names)
{
    std::map<std::size_t, std::int64_t> mostTasksOfHost;
    for (const MergedDevice& device : devices) {
        if (device.host)
            mostTasksOfHost[*device.host] = std::max(mostTasksOfHost[*device.host], device.taskCount);
    }
    if (mostTasksOfHost.size() < 2)
        return {};
    std::vector<LaunchedDevice> launched;
    for (const MergedDevice& device : devices) {
        LaunchedDevice& each = launched.emplace_back(LaunchedDevice{.device = device.name});
        if (device.host) {
            each.hostPid = hosts[*device.host].pid;
            each.isStray = isStrayUse(device.taskCount, mostTasksOfHost[*device.host]);
            each.rank = rankInProcessName(each.hostPid, names);
        }
        if (!each.rank)
            each.rank = rankInProcessName(device.pid, names);
    }
    return launched;
}

} // namespace

std::vector<LaunchedDevice> findMergedRanks(Trace& trace, RankBuilder& builder, const Job& job)
{
    std::vector<MergedHost> hosts = hostsIn(trace.content);
    if (hosts.size() < 2 || hosts.size() > kMostDevicesInFile)
        return {};
    std::vector<MergedDevice> devices = devicesIn(trace.content, builder.rank());
    if (devices.empty() || devices.size() > kMostDevicesInFile)
        return {};
    const std::vector<LinkedCall> calls = linkedCalls(trace.content, hosts, builder.rank());

    std::vector<MergedHost> inFileOrder = hosts;
    std::ranges::stable_sort(inFileOrder, {}, &MergedHost::firstPosition);
    const bool shareDevices = devices.size() < hosts.size();
    if (shareDevices && isConcatenation(inFileOrder)) {
        divideByPosition(trace.content, inFileOrder, builder);
        return launchedDevices(dividedDevices(trace.content, inFileOrder, builder.rank()), inFileOrder, trace.names);
    }
    if (shareDevices && repeatsALink(calls)) {
        builder.diagnostics().warn(
            "shared-device", builder.currentFile(),
            msg("Several processes have one device, and their work cannot be told apart. Figures and links mix them. Open the traces that were merged."));
    }
    pairWithHosts(devices, calls, hosts.size(), job);
    return launchedDevices(devices, hosts, trace.names);
}

} // namespace stepscope::chrome
