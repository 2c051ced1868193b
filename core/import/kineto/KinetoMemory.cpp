#include "core/import/kineto/KinetoMemory.h"

#include "core/args/ArgsReader.h"
#include "core/base/AdaptiveSort.h"
#include "core/import/support/AllocationLog.h"
#include "core/import/support/ImportSupport.h"
#include "core/io/Decimal.h"

namespace stepscope::chrome {
namespace {

struct MemoryDevice {
    MemoryDevice(RankBuilder& builder, std::string deviceName) : name(std::move(deviceName)), log(builder, name) {}

    std::string name;
    AllocationLog log;
    std::optional<CounterId> allocated;
    std::optional<CounterId> reserved;
};

/// PyTorch has one type for all outside backends. It is torch_npu's unless the trace shows another's calls.
std::string_view outsideBackendOf(const Rank& rank)
{
    for (const Label& label : rank.labels) {
        const std::string_view category = rank.text(label.category);
        if (category.starts_with("musa_"))
            return "MUSA";
        if (category.starts_with("gcu_"))
            return "GCU";
        if (category.starts_with("privateuse1_"))
            return "PrivateUse1";
    }
    return "NPU";
}

/// The numbers are those of PyTorch's `DeviceType`.
std::string deviceNameOf(const MemoryEvent& event, std::string_view outsideBackend)
{
    const std::string number = ':' + std::to_string(event.deviceId);
    switch (event.deviceType) {
    case 0:
        return "CPU";
    case 12:
        return "XPU" + number;
    case 15:
        return "HPU" + number;
    case 19:
        return "MTIA" + number;
    case 20:
        return std::string(outsideBackend) + number;
    default:
        return "GPU" + number;
    }
}

/// These are rare, so their arguments are read back from the file.
void addFailedRequests(RankBuilder& builder)
{
    constexpr std::size_t kMostRequests = 1000;
    const Rank& rank = builder.rank();
    const auto isFailure = [&](const Label& label) { return rank.text(label.name) == "[OutOfMemory]"; };
    if (std::ranges::none_of(rank.labels, isFailure))
        return;
    const std::string_view outsideBackend = outsideBackendOf(rank);
    FlatVector<OutOfMemory>& failures = builder.resources().outOfMemory;
    ArgsReader reader(rank);
    for (const Track& track : rank.tracks) {
        for (const Slice& slice : track.slices) {
            if (failures.size() == kMostRequests || !isFailure(rank.label(slice)))
                continue;
            std::map<std::string, std::int64_t> numbers;
            for (const Argument& argument : reader.list(slice.args).value_or(std::vector<Argument>()))
                numbers[argument.key] = parseInteger(argument.value).value_or(0);
            const MemoryEvent event{.deviceType = static_cast<std::int32_t>(numbers["Device Type"]),
                                    .deviceId = static_cast<std::int32_t>(numbers["Device Id"])};
            if (numbers["Bytes"] > 0) {
                failures.push_back({.device = builder.intern(deviceNameOf(event, outsideBackend)),
                                    .timeNs = slice.startNs,
                                    .requestedBytes = numbers["Bytes"]});
            }
        }
    }
    std::ranges::stable_sort(failures, {}, &OutOfMemory::timeNs);
}

} // namespace

void addMemoryEvents(std::span<MemoryEvent> events, RankBuilder& builder, bool withCurves, const Job& job)
{
    adaptiveSort(events, [](const MemoryEvent& a, const MemoryEvent& b) { return a.timeNs < b.timeNs; }, job);
    const std::string_view outsideBackend = events.empty() ? "" : outsideBackendOf(builder.rank());
    std::map<std::pair<int, int>, MemoryDevice> devices;
    for (const MemoryEvent& event : events) {
        job.check();
        const std::pair<int, int> key{event.deviceType, event.deviceType == 0 ? 0 : event.deviceId};
        if (!devices.contains(key))
            devices.try_emplace(key, builder, deviceNameOf(event, outsideBackend));
        MemoryDevice& device = devices.at(key);
        const auto addSample = [&](std::optional<CounterId>& curve, std::string_view name, std::int64_t bytes) {
            if (!curve)
                curve = memoryCurve(builder, device.name, {}, name);
            builder.addSample(*curve, event.timeNs, static_cast<double>(bytes));
        };
        if (withCurves && event.totalAllocated >= 0)
            addSample(device.allocated, "allocated", event.totalAllocated);
        // The host's allocator reserves nothing, and reports 0.
        if (withCurves && (event.totalReserved > 0 || (event.totalReserved == 0 && event.deviceType != 0)))
            addSample(device.reserved, "reserved", event.totalReserved);

        if (event.bytes > 0)
            device.log.allocate(event.timeNs, event.address, event.bytes);
        else if (event.bytes < 0)
            device.log.release(event.timeNs, event.address, -event.bytes);
    }
    addFailedRequests(builder);
    for (MemorySeries& series : builder.resources().memory) {
        if (series.device != "CPU" && !series.capacityBytes)
            series.capacityBytes = builder.rank().deviceMemoryBytes;
    }
}

} // namespace stepscope::chrome
