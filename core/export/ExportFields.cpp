#include "core/export/ExportFields.h"

#include "core/base/Text.h"

#include <fmt/format.h>

namespace stepscope {

std::string labelFields(const Rank& rank, const Label& label)
{
    std::vector<std::string_view> parts{roleKey(label.role), rank.text(label.core),
                                        label.type == label.name ? "" : rank.text(label.type), rank.text(label.scope)};
    while (parts.back().empty())
        parts.pop_back();
    std::string fields = "\"name\":" + jsonString(rank.text(label.name));
    if (label.category != StringId::Empty)
        fields += ",\"cat\":" + jsonString(rank.text(label.category));
    for (std::size_t i = 0; i < parts.size(); ++i)
        fields.append(i == 0 ? ",\"x-label\":[" : ",").append(jsonString(parts[i]));
    return fields + ']';
}

std::string flowFields(std::string_view name, std::string_view category)
{
    return fmt::format(R"(,"name":{},"cat":{})", jsonString(name), jsonString(category));
}

std::string detailJson(const Rank& rank, const Detail& detail)
{
    const auto recorded = [](std::int64_t value) { return value >= 0 ? std::optional(value) : std::nullopt; };
    JsonObject object;
    object.text("shapes", rank.text(detail.inputShapes))
        .text("types", rank.text(detail.inputTypes))
        .text("attributes", rank.text(detail.attributes))
        .text("group", rank.text(detail.group))
        .number("waits_on", detail.waitsOn != 0 ? std::optional(detail.waitsOn) : std::nullopt)
        .number("size", recorded(detail.bytes))
        .text("kind", detail.collective.kind == CollectiveKind::Other ? "" : collectiveKey(detail.collective.kind))
        .number("sequence", recorded(detail.collective.sequence))
        .number("group_size", recorded(detail.collective.groupSize))
        .number("peer", recorded(detail.collective.peer))
        .number("own_number", recorded(detail.collective.ownNumber))
        .number("is_share", detail.collective.isShare ? std::optional(1) : std::nullopt)
        .number("retried", detail.collective.wasRetried ? std::optional(1) : std::nullopt);
    for (MetricIndex index = 0; index < kMetrics.size(); ++index) {
        const Metric& metric = kMetrics[index];
        const auto value = detail.metrics[index];
        if (value && metric.unit == Metric::Unit::Ratio)
            object.raw(metric.exportKey, fmt::format("{}", static_cast<float>(*value)));
        else if (value)
            object.number(metric.exportKey, roundToInteger(*value));
    }
    return object.json();
}

JsonObject rankArguments(const Rank& rank)
{
    std::map<StringId, FlowKind> kinds;
    for (const Flow& flow : rank.flows)
        kinds[rank.label(flow.label).category] = flow.kind;
    JsonObject flowKinds;
    for (const auto& [category, kind] : kinds)
        flowKinds.number(rank.text(category), static_cast<int>(kind));
    JsonObject settings;
    for (const Setting& setting : rank.settings)
        settings.text(setting.name, setting.value);
    std::vector<std::string> groups;
    groups.reserve(rank.placement.groups.size());
    for (const GroupRecord& group : rank.placement.groups) {
        const std::string members = fmt::format("[{}]", fmt::join(group.ranks, ","));
        groups.push_back(JsonObject().text("id", group.id).text("name", group.name).raw("ranks", members).json());
    }
    return JsonObject()
        .number("rank", rank.number)
        .number("world_size", rank.placement.worldSize)
        .number("stage", rank.placement.stage)
        .raw("groups", fmt::format("[{}]", fmt::join(groups, ",")))
        .text("device", rank.deviceName)
        .number("device_memory_bytes", rank.deviceMemoryBytes)
        .text("device_architecture", rank.chip.architecture)
        .number("device_units", rank.chip.units)
        .number("device_clock_mhz", rank.chip.clockMhz)
        .raw("settings", settings.json())
        .raw("flow_kinds", flowKinds.json());
}

JsonObject stepArguments(const Rank& rank, const Step& step, TimeNs shiftNs)
{
    return JsonObject()
        .number("rank", rank.number)
        .number("step", step.number)
        .number("start_ns", saturatingAdd(step.range.startNs, shiftNs))
        .number("end_ns", saturatingAdd(step.range.endNs, shiftNs))
        .number("iteration_interval_ns", step.iterationIntervalNs)
        .number("fp_bp_ns", step.forwardBackwardNs)
        .number("tail_ns", step.tailNs)
        .number("reduce_ns", step.reduceNs)
        .number("host_start_ns", saturatingAdd(step.marker.startNs, shiftNs))
        .number("host_end_ns", saturatingAdd(step.marker.endNs, shiftNs))
        .text("source", sourceKey(step.source))
        .text("kind", kindKey(step.iteration.kind))
        .number("requests", step.iteration.requests)
        .number("tokens", step.iteration.tokens)
        .flag("cut_short", step.isCutShort);
}

JsonObject trackArguments(const Rank& rank, const TrackInfo& info)
{
    return JsonObject()
        .number("rank", rank.number)
        .text("process", info.process)
        .text("track", info.name)
        .text("side", sideKey(info.side))
        .flag("collapsed", info.collapsed)
        .number("process_order", info.processOrder)
        .number("order", info.order)
        .text("unaligned_clock", rank.isAligned(info) ? "" : rank.clocks[indexOf(info.clock)].name);
}

JsonObject counterArguments(const Rank& rank, const Counter& counter)
{
    JsonObject object = trackArguments(rank, counter.info);
    object
        .text("unit", counter.unit == CounterUnit::Bytes     ? "bytes"
                      : counter.unit == CounterUnit::Percent ? "percent"
                                                             : "")
        .flag("derived", counter.derived);
    for (const MemorySeries& series : rank.resources.memory) {
        if (&rank.counter(series.counter) == &counter) {
            object.raw("memory", JsonObject()
                                     .text("device", series.device)
                                     .text("component", series.component)
                                     .text("name", series.name)
                                     .number("capacity_bytes", series.capacityBytes)
                                     .json());
        }
    }
    return object;
}

} // namespace stepscope
