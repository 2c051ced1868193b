#include "core/import/kineto/KinetoMemory.h"

#include "core/base/AdaptiveSort.h"
#include "core/import/support/ImportSupport.h"

#include <unordered_map>

namespace stepscope::chrome {
namespace {

struct MemoryDevice {
    void hold(const MemoryEvent& event, std::size_t allocation)
    {
        if (event.address != 0)
            alive[event.address] = allocation;
        else
            aliveBySize[event.bytes].push_back(allocation);
    }

    std::optional<std::size_t> release(const MemoryEvent& event)
    {
        if (event.address != 0) {
            const auto node = alive.extract(event.address);
            return node ? std::optional(node.mapped()) : std::nullopt;
        }
        std::vector<std::size_t>& alike = aliveBySize[-event.bytes];
        if (alike.empty())
            return {};
        const std::size_t last = alike.back();
        alike.pop_back();
        return last;
    }

    StringId name{};
    std::optional<CounterId> allocated;
    std::optional<CounterId> reserved;
    std::unordered_map<std::uint64_t, std::size_t> alive; ///< From an address to its allocation.
    /// The first versions of PyTorch's profiler give no address, so a release is taken for the last of its size.
    std::unordered_map<std::int64_t, std::vector<std::size_t>> aliveBySize;
};

std::string deviceNameOf(const MemoryEvent& event)
{
    constexpr int kPrivateUse = 20; // PyTorch's slot for an outside backend, which torch_npu takes.
    if (event.deviceType == 0)
        return "CPU";
    return (event.deviceType == kPrivateUse ? "NPU:" : "GPU:") + std::to_string(event.deviceId);
}

} // namespace

void addMemoryEvents(std::span<MemoryEvent> events, RankBuilder& builder, bool withCurves, const Job& job)
{
    adaptiveSort(events, [](const MemoryEvent& a, const MemoryEvent& b) { return a.timeNs < b.timeNs; }, job);
    FlatVector<Allocation>& allocations = builder.resources().allocations;
    std::map<std::pair<int, int>, MemoryDevice> devices;
    for (const MemoryEvent& event : events) {
        job.check();
        MemoryDevice& device = devices[{event.deviceType, event.deviceType == 0 ? 0 : event.deviceId}];
        if (device.name == StringId::Empty)
            device.name = builder.intern(deviceNameOf(event));
        const auto addSample = [&](std::optional<CounterId>& curve, std::string_view name, std::int64_t bytes) {
            if (!curve)
                curve = memoryCurve(builder, deviceNameOf(event), {}, name);
            builder.addSample(*curve, event.timeNs, static_cast<double>(bytes));
        };
        if (withCurves && event.totalAllocated >= 0)
            addSample(device.allocated, "allocated", event.totalAllocated);
        // The host's allocator reserves nothing, and reports 0.
        if (withCurves && (event.totalReserved > 0 || (event.totalReserved == 0 && event.deviceType != 0)))
            addSample(device.reserved, "reserved", event.totalReserved);

        if (event.bytes > 0) {
            device.hold(event, allocations.size());
            allocations.push_back({.device = device.name, .bytes = event.bytes, .allocatedNs = event.timeNs});
        } else if (const auto allocation = device.release(event)) {
            allocations[*allocation].releasedNs = event.timeNs;
        } else if (event.bytes < 0) {
            allocations.push_back({.device = device.name, .bytes = -event.bytes, .releasedNs = event.timeNs});
        }
    }
    for (MemorySeries& series : builder.resources().memory) {
        if (series.device != "CPU" && !series.capacityBytes)
            series.capacityBytes = builder.rank().deviceMemoryBytes;
    }
}

} // namespace stepscope::chrome
