#include "core/base/Text.h"
#include "core/import/support/ImportSupport.h"
#include "core/import/xplane/XPlaneSlices.h"
#include "core/io/Decimal.h"

#include <fmt/format.h>

namespace stepscope::xplane {
namespace {

constexpr std::string_view kStreamPrefix = "Stream #";

bool isStream(const Line& line)
{
    return line.name.starts_with(kStreamPrefix);
}

/// Of `kind:device size:4096 dest:0`, or a memset's `num_bytes:4096`.
std::int64_t copiedBytes(std::string_view details)
{
    while (!details.empty()) {
        std::string_view value = takeWord(details);
        if (const std::string_view key = takeUntil(value, ':'); key == "size" || key == "num_bytes")
            return parseInteger(value).value_or(-1);
    }
    return -1;
}

void describeDevice(const Stats& stats, RankBuilder& builder)
{
    std::string name(stats.text("gpu_device_name"));
    if (name.empty())
        name = stats.text("device_type_string");
    if (const auto major = stats.integer("compute_cap_major"); major && name.empty())
        name = fmt::format("{} GPU {}.{}", stats.text("device_vendor"), *major,
                           stats.integer("compute_cap_minor").value_or(0));
    const auto memoryBytes = stats.integer("memory_size");
    builder.setDevice(trimmed(name), memoryBytes > 0 ? memoryBytes : std::nullopt);
    if (const auto cores = stats.integer("core_count"))
        builder.addFact(msg("Cores"), std::to_string(*cores));
    if (const auto kilohertz = stats.integer("clock_rate"))
        builder.addFact(msg("Clock rate"), fmt::format("{} MHz", *kilohertz / 1000));
}

class DevicePlane {
public:
    DevicePlane(const Plane& plane, const std::string& device, SliceWriter& writer)
        : m_plane(plane), m_device(device), m_writer(writer), m_builder(writer.builder())
    {
    }

    void readStream(const Line& line)
    {
        std::string_view rest = line.name.substr(kStreamPrefix.size());
        const TrackId track = streamTrack(m_builder, m_device, parseInteger(takeUntil(rest, '(')), line.name);
        m_writer.forEachEvent(m_plane, line, [&](const Event& event) {
            const Stat* copy = event.stats.find("memcpy_details");
            copy = copy != nullptr ? copy : event.stats.find("memset_details");
            if (copy != nullptr) {
                Slice slice = m_writer.sliceOf(event, labelOf(event.name, "gpu_memcpy", Role::Copy));
                slice.detail = m_builder.detail({.bytes = copiedBytes(event.stats.text(copy->name))});
                m_builder.addSlice(track, slice);
            } else if (event.stats.find("kernel_details") != nullptr || event.stats.find("cuda_graph_id") != nullptr) {
                m_builder.addSlice(track, m_writer.sliceOf(event, kernelLabel(event.name, event.stats)));
            } else {
                m_builder.addSlice(track, m_writer.sliceOf(event, labelOf(event.name, "xla", Role::Other)));
            }
        });
    }

    /// A TPU has no streams. Its instructions are its work, but for the loops and calls that hold others.
    void readInstructions(const Line& line)
    {
        const TrackId track = trackOf(line, false);
        m_writer.forEachEvent(m_plane, line, [&](const Event& event) {
            const std::span<Slice> before = m_builder.slicesOf(track);
            if (!before.empty() && event.range.endNs <= before.back().endNs() &&
                before.back().range().contains(event.range.startNs)) {
                Label holder = m_builder.rank().label(before.back());
                holder.role = Role::Annotation;
                before.back().label = m_builder.label(holder);
            }
            Label label = kernelLabel(event.displayName.empty() ? event.name : event.displayName, event.stats);
            label.core = StringId::Empty;
            m_builder.addSlice(track, m_writer.sliceOf(event, label));
        });
    }

    /// Such a line repeats the time of the device's work.
    void readSummary(const Line& line, std::vector<Step>& steps)
    {
        const TrackId track = trackOf(line, true);
        m_writer.forEachEvent(m_plane, line, [&](const Event& event) {
            m_builder.addSlice(track, m_writer.sliceOf(event, labelOf(event.name, "xla", Role::Summary)));
            if (line.name != "Steps")
                return;
            // Its name is `7`, or `train 7`.
            const auto named = parseInteger(event.name.substr(event.name.rfind(' ') + 1));
            steps.push_back({event.stats.integer("step_num").value_or(named.value_or(std::ssize(steps))), event.range});
        });
    }

private:
    TrackId trackOf(const Line& line, bool isCollapsed)
    {
        return m_builder.track({.process = m_device,
                                .name = std::string(line.name),
                                .side = Side::Device,
                                .collapsed = isCollapsed,
                                .order = isCollapsed ? kMaxTimeNs : 0});
    }

    Label labelOf(std::string_view name, std::string_view category, Role role)
    {
        return {.name = m_builder.intern(name),
                .category = m_builder.intern(category),
                .core = isDeviceWork(role) ? m_builder.intern(cores::kGpu) : StringId::Empty,
                .role = role};
    }

    Label kernelLabel(std::string_view name, const Stats& stats)
    {
        constexpr std::string_view kDescriptorEnding = ".kd"; // On AMD GPUs.
        if (name.ends_with(kDescriptorEnding))
            name.remove_suffix(kDescriptorEnding.size());
        Label label = labelOf(name, "kernel", Role::Kernel);
        const ScopedOperator origin = operatorOf(stats);
        label.type = m_builder.intern(origin.type);
        label.scope = m_builder.intern(origin.scope);
        return label;
    }

    const Plane& m_plane;
    const std::string& m_device;
    SliceWriter& m_writer;
    RankBuilder& m_builder;
};

} // namespace

std::vector<Step> readDevicePlane(const Plane& plane, const std::string& device, SliceWriter& writer)
{
    describeDevice(plane.stats(), writer.builder());
    const bool hasStreams = std::ranges::any_of(plane.lines(), isStream);
    DevicePlane reader(plane, device, writer);
    std::vector<Step> steps;
    for (const Line& line : plane.lines()) {
        if (isStream(line))
            reader.readStream(line);
        else if (!hasStreams && line.name == "XLA Ops")
            reader.readInstructions(line);
        else
            reader.readSummary(line, steps);
    }
    return steps;
}

} // namespace stepscope::xplane
