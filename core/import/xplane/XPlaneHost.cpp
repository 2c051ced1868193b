#include "core/base/Text.h"
#include "core/import/discovery/Search.h"
#include "core/import/support/AllocationLog.h"
#include "core/import/support/ImportSupport.h"
#include "core/import/xplane/LaunchLines.h"
#include "core/import/xplane/XPlaneSlices.h"

#include <fmt/format.h>

namespace stepscope::xplane {
namespace {

/// `$train.py:12 main` as other profilers write it, `train.py(12): main`.
std::string frameName(std::string_view name)
{
    name.remove_prefix(1);
    const std::size_t space = name.rfind(' ');
    const std::size_t colon = name.rfind(':', space);
    if (space == std::string_view::npos || colon == std::string_view::npos)
        return fmt::format("<built-in {}>", name);
    return fmt::format("{}({}): {}", name.substr(0, colon), name.substr(colon + 1, space - colon - 1),
                       name.substr(space + 1));
}

Label hostLabel(const Event& event, RankBuilder& builder)
{
    const auto plain = [&](std::string_view name, std::string_view category, Role role) {
        return Label{.name = builder.intern(name), .category = builder.intern(category), .role = role};
    };
    if (event.stats.find("correlation_id") != nullptr)
        return plain(event.name, "runtime", Role::RuntimeCall);
    if (event.name.starts_with('$'))
        return plain(frameName(event.name), "python_function", Role::Annotation);
    if (const auto step = event.stats.integer("step_num"))
        return plain(fmt::format("{} {}", event.name, *step), "user_annotation", Role::Annotation);
    if (event.range.empty())
        return plain(event.name, "xla", Role::Instant);

    // Without an accelerator, the compiled instructions run on the host's threads.
    const ScopedOperator origin = event.stats.find("hlo_op") != nullptr
                                      ? operatorOf(event.stats)
                                      : tensorFlowOperator(event.name).value_or(ScopedOperator{});
    if (origin.type.empty()) // The runtime's own ranges cannot be told from a user's.
        return plain(event.name, "xla", Role::Other);
    Label label = plain(event.name, "cpu_op", Role::HostOperator);
    label.type = builder.intern(origin.type);
    label.scope = builder.intern(origin.scope);
    return label;
}

struct AllocatorEvent {
    TimeNs timeNs = 0;
    std::uint64_t address = 0;
    std::int64_t bytes = 0;
    bool isRelease = false;
    StringId holder{};
    std::optional<std::int64_t> allocatedBytes;
};

/// Gathers the allocators' events from all threads, to pair them in the order of time.
class Allocators {
public:
    Allocators(std::optional<int> ownDevice, RankBuilder& builder) : m_ownDevice(ownDevice), m_builder(builder) {}

    /// False for the event of a device that is another rank.
    bool add(const Event& event)
    {
        const std::string_view name = event.stats.text("allocator_name");
        const auto device = matchName(name, "*_#_bfc");
        if (device && m_ownDevice && device != m_ownDevice)
            return false;
        const std::int64_t bytes = event.stats.integer("allocation_bytes").value_or(0);
        if (bytes <= 0 || !isValidTime(event.range.startNs))
            return true;
        Allocator& allocator = m_all[matchName(name, "gpu_#_bfc") ? fmt::format("GPU:{}", *device) : std::string(name)];
        const auto allocatedBytes = event.stats.integer("bytes_allocated");
        if (const auto freeBytes = event.stats.integer("bytes_available"); freeBytes && allocatedBytes)
            allocator.capacityBytes = saturatingAdd(*freeBytes, *allocatedBytes);
        const std::string_view holder = event.stats.text("tf_op");
        if (m_building.contains(event.range.startNs))
            m_built.emplace_back(&allocator, allocator.events.size());
        allocator.events.push_back({.timeNs = event.range.startNs,
                                    .address = static_cast<std::uint64_t>(event.stats.integer("addr").value_or(0)),
                                    .bytes = bytes,
                                    .isRelease = event.name == "MemoryDeallocation",
                                    .holder = m_builder.intern(holder == "(null)" ? "" : holder),
                                    .allocatedBytes = allocatedBytes});
        return true;
    }

    /// XLA gets a program's buffers in a range of its own, and names the program only when it then runs it.
    void noteOther(const Event& event)
    {
        if (event.name == "Build buffer allocations") {
            m_building = event.range;
            m_built.clear();
        } else if (const std::string_view program = event.stats.text("module_name"); !program.empty()) {
            for (const auto& [allocator, index] : std::exchange(m_built, {}))
                allocator->events[index].holder = m_builder.intern(program);
        }
    }

    void startThread()
    {
        m_building = {};
        m_built.clear();
    }

    void store()
    {
        for (auto& [device, allocator] : m_all) {
            std::ranges::stable_sort(allocator.events, {}, &AllocatorEvent::timeNs);
            const CounterId curve = memoryCurve(m_builder, device, {}, "allocated");
            m_builder.resources().memory.back().capacityBytes = allocator.capacityBytes;
            AllocationLog log(m_builder, device);
            for (const AllocatorEvent& event : allocator.events) {
                if (event.isRelease)
                    log.release(event.timeNs, event.address, event.bytes);
                else
                    log.allocate(event.timeNs, event.address, event.bytes, event.holder);
                if (event.allocatedBytes)
                    m_builder.addSample(curve, event.timeNs, static_cast<double>(*event.allocatedBytes));
            }
        }
    }

private:
    struct Allocator {
        std::vector<AllocatorEvent> events;
        std::optional<std::int64_t> capacityBytes; ///< Of its pool, which is a part of the device's memory.
    };

    std::optional<int> m_ownDevice;
    RankBuilder& m_builder;
    std::map<std::string, Allocator> m_all;
    TimeRange m_building;
    std::vector<std::pair<Allocator*, std::size_t>> m_built; ///< The events within m_building.
};

} // namespace

void readHostPlane(const Plane& plane, std::string_view name, std::optional<int> ownDevice, SliceWriter& writer)
{
    RankBuilder& builder = writer.builder();
    Allocators allocators(ownDevice, builder);
    std::map<std::string_view, int> nameCounts;
    for (const Line& line : plane.lines())
        ++nameCounts[line.name];
    const auto trackOf = [&](const Line& line) {
        const bool isClear = !line.name.empty() && nameCounts[line.name] == 1;
        return builder.track(
            {.process = std::string(name),
             .name = isClear ? std::string(line.name) : std::string(trimmed(fmt::format("{} {}", line.name, line.id))),
             .order = line.name.starts_with("python") ? 0 : 1});
    };
    const std::map<std::size_t, std::size_t> threads = threadsOfLaunchLines(plane, writer.job());
    for (std::size_t index = 0; index < plane.lines().size(); ++index) {
        const Line& line = plane.lines()[index];
        const TrackId track = trackOf(threads.contains(index) ? plane.lines()[threads.at(index)] : line);
        allocators.startThread();
        writer.forEachEvent(plane, line, [&](const Event& event) {
            const bool isOfMemory = event.name == "MemoryAllocation" || event.name == "MemoryDeallocation";
            if (!isOfMemory)
                allocators.noteOther(event);
            else if (!allocators.add(event))
                return;
            builder.addSlice(track, writer.sliceOf(event, hostLabel(event, builder)));
            if (const auto step = event.stats.integer("step_num"); step && !event.range.empty())
                builder.addStep({*step, event.range});
        });
    }
    allocators.store();
}

} // namespace stepscope::xplane
