#include "core/import/exported/ExportDialect.h"

#include "core/import/discovery/Search.h"
#include "core/import/kineto/KinetoDialect.h"
#include "core/import/kineto/KinetoMemory.h"
#include "core/import/vocabulary/CollectiveTerms.h"
#include "core/io/Json.h"

namespace stepscope::chrome {
namespace {

class ExportReader {
public:
    ExportReader(TraceContent& content, RankBuilder& builder) : m_content(content), m_builder(builder)
    {
        for (TraceThread& thread : content.threads) {
            thread.isWanted = false;
            m_threads[{thread.pid, thread.tid}] = &thread;
        }
        for (TraceSeries& series : content.series)
            m_series[{series.pid, series.eventName, series.key}] = &series;
    }

    void read()
    {
        for (const ParsedMetadata& event : m_content.metadata) {
            const auto document = JsonDocument::parse(event.args);
            if (!document || document->root()["rank"].integer() != m_builder.rank().number)
                continue;
            if (event.name == "stepscope_rank")
                readRank(document->root());
            else if (event.name == "stepscope_step")
                readStep(document->root());
            else if (event.name == "stepscope_track")
                readTrack(event, document->root());
            else if (event.name == "stepscope_counter")
                readCounter(event, document->root());
        }
        m_content.series.clear();
    }

private:
    void readRank(JsonValue args)
    {
        m_builder.setDevice(args["device"].text(), args["device_memory_bytes"].integer());
        m_builder.chip() = {std::string(args["device_architecture"].text()), args["device_units"].integer(),
                            args["device_clock_mhz"].integer()};
        for (const JsonValue setting : args["settings"])
            m_builder.settings().push_back({std::string(setting.key()), std::string(setting.text())});
        readPlace(args);
        m_builder.setBaseTime(args["base_time_ns"].integer());
        for (const JsonValue kind : args["flow_kinds"]) {
            const std::int64_t number = kind.integer().value_or(0);
            if (number >= 0 && number <= static_cast<int>(FlowKind::Backward))
                m_builder.setFlowKind(kind.key(), static_cast<FlowKind>(number));
        }
    }

    void readPlace(JsonValue args)
    {
        Placement& placement = m_builder.placement();
        placement.worldSize = asRank(args["world_size"].integer());
        placement.stage = asRank(args["stage"].integer());
        for (const JsonValue entry : args["groups"]) {
            GroupRecord group = vocabulary::describedGroup(entry["id"].text(), entry["name"].text());
            for (const JsonValue rank : entry["ranks"]) {
                if (const auto number = asRank(rank.integer()))
                    group.ranks.push_back(*number);
            }
            placement.addGroup(std::move(group));
        }
    }

    void readStep(JsonValue args)
    {
        const auto number = args["step"].integer();
        const auto startNs = args["start_ns"].integer();
        const auto endNs = args["end_ns"].integer();
        if (!number || !startNs || !endNs)
            return;
        const auto hostStartNs = args["host_start_ns"].integer();
        const auto hostEndNs = args["host_end_ns"].integer();
        // Without those two, the range is the marker.
        m_builder.addStep(
            {.number = *number,
             .range = {*startNs, *endNs},
             .iterationIntervalNs = args["iteration_interval_ns"].integer(),
             .forwardBackwardNs = args["fp_bp_ns"].integer(),
             .tailNs = args["tail_ns"].integer(),
             .reduceNs = args["reduce_ns"].integer(),
             .isSettled = hostStartNs && hostEndNs,
             .marker = {hostStartNs.value_or(*startNs), hostEndNs.value_or(*endNs)},
             .source = sourceFromKey(args["source"].text()),
             .iteration = {kindFromKey(args["kind"].text()), args["requests"].integer(), args["tokens"].integer()},
             .isCutShort = args["cut_short"].text() == "true"});
    }

    TrackInfo infoOf(JsonValue args)
    {
        TrackInfo info{.process = std::string(args["process"].text()),
                       .name = std::string(args["track"].text()),
                       .side = args["side"].text() == sideKey(Side::Device) ? Side::Device : Side::Host,
                       .collapsed = args["collapsed"].text() == "true",
                       .processOrder = args["process_order"].integer().value_or(0),
                       .order = args["order"].integer().value_or(0)};
        if (const std::string name(args["unaligned_clock"].text()); !name.empty()) {
            if (!m_clocks.contains(name))
                m_clocks[name] = m_builder.addClock({name, {}, msg("It was unaligned when it was exported.")});
            info.clock = m_clocks[name];
        }
        return info;
    }

    void readTrack(const ParsedMetadata& event, JsonValue args)
    {
        if (const auto thread = m_threads.find({event.pid, event.tid}); thread != m_threads.end()) {
            thread->second->isWanted = true;
            thread->second->info = infoOf(args);
            thread->second->kind = args["notes"].text() == "true" ? TrackKind::Notes : TrackKind::Recorded;
        }
    }

    void readCounter(const ParsedMetadata& event, JsonValue args)
    {
        const auto series =
            m_series.find({event.pid, std::string(args["event"].text()), std::string(args["key"].text())});
        if (series == m_series.end())
            return;
        const std::string_view unit = args["unit"].text();
        const CounterId id = m_builder.counter(infoOf(args),
                                               unit == "bytes"     ? CounterUnit::Bytes
                                               : unit == "percent" ? CounterUnit::Percent
                                                                   : CounterUnit::Plain,
                                               args["derived"].text() == "true");
        Counter& counter = m_builder.counterAt(id);
        counter.eventName = series->second->eventName;
        counter.key = series->second->key;
        counter.samples.append(std::exchange(series->second->samples, {}));
        if (const JsonValue memory = args["memory"]; memory.isObject()) {
            m_builder.resources().memory.push_back(
                {std::string(memory["device"].text()), std::string(memory["component"].text()),
                 std::string(memory["name"].text()), id, memory["capacity_bytes"].integer()});
        }
    }

    TraceContent& m_content;
    RankBuilder& m_builder;
    std::map<std::pair<std::string, std::string>, TraceThread*> m_threads;
    std::map<std::array<std::string, 3>, TraceSeries*> m_series;
    std::map<std::string, ClockId> m_clocks;
};

void readExportedLabel(std::string_view json, Label& label, RankBuilder& builder)
{
    if (const auto document = JsonDocument::parse(std::string(json))) {
        const JsonValue parts = document->root();
        label.role = roleFromKey(parts.at(0).text()).value_or(Role::Other);
        label.core = builder.intern(parts.at(1).text());
        label.type = builder.intern(parts.at(2).text());
        label.scope = builder.intern(parts.at(3).text());
    }
}

Detail readExportedDetail(std::string_view json, RankBuilder& builder)
{
    const auto document = JsonDocument::parse(std::string(json));
    if (!document)
        return {};
    const JsonValue parts = document->root();
    Detail detail{.inputShapes = builder.intern(parts["shapes"].text()),
                  .inputTypes = builder.intern(parts["types"].text()),
                  .group = builder.intern(parts["group"].text()),
                  .waitsOn = static_cast<std::uint32_t>(parts["waits_on"].integer().value_or(0)),
                  .bytes = parts["size"].integer().value_or(-1),
                  .attributes = builder.intern(parts["attributes"].text())};
    const auto numberOf = [&](std::string_view key) { return asRank(parts[key].integer()).value_or(-1); };
    detail.collective = {.sequence = numberOf("sequence"),
                         .groupSize = numberOf("group_size"),
                         .peer = numberOf("peer"),
                         .ownNumber = numberOf("own_number"),
                         .kind = collectiveFromKey(parts["kind"].text()),
                         .isShare = numberOf("is_share") > 0,
                         .wasRetried = numberOf("retried") > 0};
    for (MetricIndex metric = 0; metric < kMetrics.size(); ++metric) {
        if (const auto value = parts[kMetrics[metric].exportKey].real())
            detail.metrics.set(metric, *value);
    }
    return detail;
}

/// Memory events carry no thread, so in an export of several ranks only those of wanted instants are this rank's.
void keepOwnMemoryEvents(TraceContent& content, const Rank& rank)
{
    std::vector<TimeNs> times;
    for (const TraceThread& thread : content.threads) {
        if (!thread.isWanted)
            continue;
        for (const Slice& slice : thread.slices) {
            if (rank.role(slice) == Role::Instant)
                times.push_back(slice.startNs);
        }
    }
    std::ranges::sort(times);
    const auto isForeign = [&](const MemoryEvent& event) { return !std::ranges::binary_search(times, event.timeNs); };
    content.memory.resize(content.memory.size() - std::ranges::remove_if(content.memory, isForeign).size());
}

void dropFlowsOfLinks(FlatVector<FlowPoint>& points, const Rank& rank)
{
    const auto isOfLink = [&](const FlowPoint& point) {
        return rank.text(rank.label(point.label).category) == kExportedLinkCategory;
    };
    points.resize(points.size() - std::ranges::remove_if(points, isOfLink).size());
}

bool readExportHeader(const Preview& preview, ChromeHeader& header)
{
    const auto document = JsonDocument::parse(preview.envelope.valueOf("stepscope"));
    if (!document)
        return false;
    header.format = "stepscope";
    for (const JsonValue rank : document->root()["ranks"]) {
        const auto number = asRank(rank.integer());
        if (number && (header.ranks.empty() || *number > header.ranks.back()))
            header.ranks.push_back(*number);
    }
    return true;
}

void importExport(Trace& trace, RankBuilder& builder, const Job& job)
{
    declareFlowKinds(builder);
    ExportReader(trace.content, builder).read();
    keepOwnMemoryEvents(trace.content, builder.rank());
    dropFlowsOfLinks(trace.content.flowPoints, builder.rank());
    moveIntoBuilder(trace, builder);
    addMemoryEvents(trace.content.memory, builder, false, job);
}

} // namespace

Dialect exportDialect()
{
    return {.readHeader = readExportHeader,
            .labelField = Field::ExportedLabel,
            .refineLabel = readExportedLabel,
            .detailField = Field::ExportedDetail,
            .readDetail = readExportedDetail,
            .recognizes = [](const Trace& trace) { return trace.envelope.has("stepscope"); },
            .import = importExport};
}

} // namespace stepscope::chrome
