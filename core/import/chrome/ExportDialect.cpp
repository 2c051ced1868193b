#include "core/import/chrome/ExportDialect.h"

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
        Rank& rank = m_builder.rank();
        rank.deviceName = args["device"].text();
        rank.deviceMemoryBytes = args["device_memory_bytes"].integer();
        rank.baseTimeNs = args["base_time_ns"].integer();
        for (const JsonValue kind : args["flow_kinds"]) {
            const std::int64_t number = kind.integer().value_or(0);
            if (number >= 0 && number <= static_cast<int>(FlowKind::Backward))
                m_builder.setFlowKind(kind.key(), static_cast<FlowKind>(number));
        }
    }

    void readStep(JsonValue args)
    {
        const auto number = args["step"].integer();
        const auto startNs = args["start_ns"].integer();
        const auto endNs = args["end_ns"].integer();
        if (number && startNs && endNs) {
            m_builder.addStep({*number,
                               {*startNs, *endNs},
                               args["iteration_interval_ns"].integer(),
                               args["fp_bp_ns"].integer(),
                               args["tail_ns"].integer(),
                               args["reduce_ns"].integer()});
        }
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
        if (const auto found = m_threads.find({event.pid, event.tid}); found != m_threads.end()) {
            found->second->isWanted = true;
            found->second->info = infoOf(args);
            found->second->kind = args["notes"].text() == "true" ? TrackKind::Notes : TrackKind::Recorded;
        }
    }

    void readCounter(const ParsedMetadata& event, JsonValue args)
    {
        const auto found =
            m_series.find({event.pid, std::string(args["event"].text()), std::string(args["key"].text())});
        if (found == m_series.end())
            return;
        const std::string_view unit = args["unit"].text();
        const CounterId id = m_builder.counter(infoOf(args),
                                               unit == "bytes"     ? CounterUnit::Bytes
                                               : unit == "percent" ? CounterUnit::Percent
                                                                   : CounterUnit::Plain,
                                               args["derived"].text() == "true");
        Counter& counter = m_builder.rank().counters[indexOf(id)];
        counter.eventName = found->second->eventName;
        counter.key = found->second->key;
        counter.samples.append(std::exchange(found->second->samples, {}));
        if (const JsonValue memory = args["memory"]; memory.isObject()) {
            m_builder.rank().resources.memory.push_back(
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

} // namespace

void readExportedLabel(RankBuilder& builder, std::string_view json, Label& label)
{
    if (const auto document = JsonDocument::parse(std::string(json))) {
        const JsonValue parts = document->root();
        label.role = roleFromKey(parts.at(0).text()).value_or(Role::Other);
        label.core = builder.intern(parts.at(1).text());
        label.type = builder.intern(parts.at(2).text());
        label.scope = builder.intern(parts.at(3).text());
    }
}

Detail readExportedDetail(RankBuilder& builder, std::string_view json)
{
    const auto document = JsonDocument::parse(std::string(json));
    if (!document)
        return {};
    const JsonValue parts = document->root();
    const auto ratio = [&](std::string_view key) {
        return static_cast<float>(std::clamp(parts[key].real().value_or(-1), -1.0, 1e9));
    };
    return {builder.intern(parts["shapes"].text()),
            builder.intern(parts["types"].text()),
            builder.intern(parts["group"].text()),
            static_cast<std::uint32_t>(parts["waits_on"].integer().value_or(0)),
            parts["size"].integer().value_or(-1),
            parts["flops"].integer().value_or(-1),
            ratio("cube"),
            ratio("vector"),
            ratio("scalar"),
            ratio("memory")};
}

void applyExportDialect(TraceContent& content, RankBuilder& builder)
{
    ExportReader(content, builder).read();
}

} // namespace stepscope::chrome
