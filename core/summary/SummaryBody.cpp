#include "core/summary/SummaryBody.h"

#include "core/analysis/operators/OperatorCalls.h"
#include "core/summary/Varints.h"

#include <tsl/robin_set.h>

namespace stepscope {
namespace {

// Users keep summaries, so these lists are frozen: a change needs a new kSummaryVersion and a reader for the old one.
template <typename Archive, typename RankType>
void transferTables(Archive& io, RankType& rank)
{
    const auto message = [&](auto& text) {
        io(text.pattern);
        io.list(text.values, [&](auto& value) { io(value); });
    };
    io(rank.deviceName, rank.deviceMemoryBytes, rank.baseTimeNs);
    io.list(rank.facts, [&](auto& fact) {
        message(fact.name);
        io(fact.value);
    });
    io.list(rank.clocks, [&](auto& clock) {
        io(clock.name, clock.offsetNs);
        message(clock.basis);
    });
    io.list(rank.diagnostics, [&](auto& each) {
        io(each.severity, each.code, each.file, each.count);
        message(each.message);
    });
    io.list(rank.steps, [&](auto& step) {
        io(step.number, step.range.startNs, step.range.endNs, step.iterationIntervalNs, step.forwardBackwardNs,
           step.tailNs, step.reduceNs);
    });
    io.list(rank.operatorTotals, [&](auto& total) {
        io(total.side, total.name, total.type, total.core, total.count, total.totalNs, total.minimumNs,
           total.maximumNs);
    });
    io.list(rank.stepTotals, [&](auto& total) {
        io(total.step, total.computeNs, total.exposedCommunicationNs, total.overlapNs, total.idleNs);
    });
    io.list(rank.collectiveRecords, [&](auto& each) {
        io(each.name, each.group, each.step, each.startNs, each.durationNs, each.waitNs, each.transitNs, each.bytes);
    });
    io.list(rank.linkRecords,
            [&](auto& link) { io(link.step, link.source, link.target, link.transport, link.bytes, link.transitNs); });
}

template <typename Archive, typename RankType>
void transferTablesOfVersion3(Archive& io, RankType& rank)
{
    io(rank.chip.architecture, rank.chip.units, rank.chip.clockMhz);
    io.list(rank.settings, [&](auto& setting) { io(setting.name, setting.value); });
    io(rank.placement.worldSize, rank.placement.stage);
    io.list(rank.placement.groups, [&](auto& group) {
        io(group.id, group.name, group.parallelism);
        io.list(group.ranks, [&](auto& member) { io(member); });
    });
    for (auto& link : rank.linkRecords)
        io(link.group, link.isGlobal);
    for (auto& total : rank.stepTotals)
        io(total.receiveNs);
}

template <typename Archive, typename Arguments>
void transferCollective(Archive& io, Arguments& each)
{
    io(each.kind, each.sequence, each.groupSize, each.peer, each.ownNumber, each.isShare, each.wasRetried);
}

/// What version 2 adds to each step. The window cannot be found again without the work that a summary leaves out.
void writeSettledSteps(VarintWriter& out, const std::vector<Step>& steps)
{
    for (const Step& step : steps) {
        out(step.marker.startNs, step.marker.endNs, sourceKey(step.source), kindKey(step.iteration.kind),
            step.iteration.requests, step.iteration.tokens, step.isCutShort);
    }
}

void readSettledSteps(VarintReader& in, std::vector<Step>& steps)
{
    for (Step& step : steps) {
        std::string source;
        std::string kind;
        in(step.marker.startNs, step.marker.endNs, source, kind, step.iteration.requests, step.iteration.tokens,
           step.isCutShort);
        step.source = sourceFromKey(source);
        step.iteration.kind = kindFromKey(kind);
        step.isSettled = true;
    }
}

/// Numbers ids in the order of their first use.
template <typename Id>
struct Renumbering {
    std::size_t operator()(Id id)
    {
        const auto [entry, isNew] = indexes.try_emplace(id, used.size());
        if (isNew)
            used.push_back(id);
        return entry->second;
    }

    tsl::robin_map<Id, std::size_t> indexes;
    std::vector<Id> used;
};

/// By their numbers in the file.
constexpr std::array kStoredFlowKinds{FlowKind::Launch, FlowKind::Operator, FlowKind::Backward};

/// Link ids give the same launch again, so only the other flows to device work are stored.
bool isStoredFlow(const Rank& rank, const Flow& flow)
{
    if (flow.kind == FlowKind::Backward)
        return true;
    if ((flow.kind != FlowKind::Operator && flow.kind != FlowKind::Launch) ||
        !isDeviceWork(rank.role(rank.slice(flow.to))))
        return false;
    const std::uint32_t link = rank.slice(flow.to).link;
    return flow.kind == FlowKind::Operator || link == 0 || link != rank.slice(flow.from).link;
}

class SummaryEncoder {
public:
    explicit SummaryEncoder(const Rank& rank) : m_rank(rank), m_hasRoles(hasRoles(rank)) {}

    std::string encode(const Job& job)
    {
        std::vector<const Flow*> flows;
        for (const Flow& flow : m_rank.flows) {
            if (isStoredFlow(m_rank, flow)) {
                flows.push_back(&flow);
                m_flowSources.insert(flow.from);
            }
            if (flow.kind == FlowKind::Launch && isDeviceWork(m_rank.role(m_rank.slice(flow.to))))
                m_usedLinks.insert(m_rank.slice(flow.to).link);
        }
        VarintWriter tracks;
        tracks(std::ranges::count(m_rank.tracks, TrackKind::Recorded, &Track::kind));
        for (const Track& track : m_rank.tracks) {
            job.check();
            if (!track.isDerived())
                writeTrack(tracks, track);
        }
        const auto derivedCount = static_cast<std::size_t>(std::ranges::count_if(m_rank.tracks, &Track::isDerived));
        TimeNs lastNs = 0;
        tracks.list(flows, [&](const Flow* flow) {
            tracks(std::ranges::find(kStoredFlowKinds, flow->kind) - kStoredFlowKinds.begin(),
                   indexOf(m_rank.trackIdOf(flow->from)) - derivedCount,
                   indexOf(m_rank.trackIdOf(flow->to)) - derivedCount, flow->toNs - std::exchange(lastNs, flow->toNs),
                   flow->toNs - flow->fromNs);
        });

        VarintWriter out;
        transferTables(out, m_rank);
        writeSettledSteps(out, m_rank.steps);
        transferTablesOfVersion3(out, m_rank);
        writeDictionaries(out);
        return out.bytes + tracks.bytes;
    }

private:
    [[nodiscard]] bool isKept(const Track& track, const Slice& slice) const
    {
        const auto isCall = [&](const Slice& each) {
            return isOperatorCall(m_rank.role(each), track.info.side, m_hasRoles);
        };
        if (m_rank.role(slice) == Role::SubTask) // Those that wait name the straggler.
            return m_rank.detail(slice).collective.peer >= 0;
        if (track.info.side == Side::Device || m_rank.role(slice) == Role::Instant)
            return isDeviceWork(m_rank.role(slice));
        // A call's children make its self time.
        return isCall(slice) || isDeviceWork(m_rank.role(slice)) || namesRegion(m_rank, slice) ||
               (slice.parent != kNoParent && isCall(track.slices[slice.parent])) ||
               m_flowSources.contains(track.idOf(slice));
    }

    /// Column after column, which compresses better than row after row.
    void writeTrack(VarintWriter& out, const Track& track)
    {
        const TrackInfo& info = track.info;
        out(info.process, info.name, info.side, info.collapsed, info.processOrder, info.order,
            m_rank.isAligned(info) ? 0 : indexOf(info.clock));
        std::vector<const Slice*> kept;
        for (const Slice& slice : track.slices) {
            if (isKept(track, slice))
                kept.push_back(&slice);
        }
        TimeNs lastNs = 0;
        std::int64_t lastLink = 0;
        out.list(kept, [&](const Slice* slice) { out(slice->startNs - std::exchange(lastNs, slice->startNs)); });
        for (const Slice* slice : kept)
            out(slice->durationNs);
        for (const Slice* slice : kept)
            out(m_labels(slice->label), m_details(slice->detail));
        for (const Slice* slice : kept) {
            const bool hasLink =
                slice->link != 0 && (m_rank.role(*slice) == Role::HostOperator || m_usedLinks.contains(slice->link));
            out(hasLink ? std::optional(slice->link - std::exchange(lastLink, slice->link)) : std::nullopt);
        }
    }

    void writeDictionaries(VarintWriter& out)
    {
        Renumbering<StringId> strings;
        VarintWriter records;
        records.list(m_labels.used, [&](LabelId id) {
            const Label& label = m_rank.label(id);
            records(strings(label.name), strings(label.category), strings(label.type), strings(label.scope),
                    strings(label.core), roleKey(label.role));
        });
        records(kMetrics.size());
        for (const Metric& metric : kMetrics)
            records(metric.key);
        records.list(m_details.used, [&](DetailId id) {
            const Detail& detail = m_rank.details[indexOf(id)];
            records(strings(detail.inputShapes), strings(detail.inputTypes), strings(detail.group), detail.bytes);
            for (MetricIndex metric = 0; metric < kMetrics.size(); ++metric)
                records(detail.metrics[metric]);
            records(strings(detail.attributes));
            transferCollective(records, detail.collective);
        });
        out.list(strings.used, [&](StringId id) { out(m_rank.text(id)); });
        out.bytes += records.bytes;
    }

    const Rank& m_rank;
    bool m_hasRoles;
    tsl::robin_set<SliceId> m_flowSources;
    tsl::robin_set<std::uint32_t> m_usedLinks;
    Renumbering<LabelId> m_labels;
    Renumbering<DetailId> m_details;
};

class SummaryDecoder {
public:
    SummaryDecoder(std::string_view bytes, std::int64_t version, RankBuilder& builder)
        : m_in(bytes), m_version(version), m_builder(builder)
    {
    }

    bool decode(const Job& job)
    {
        if (!readTables())
            return false;
        readDictionaries();
        std::vector<TrackId> tracks;
        m_in.list(tracks, [&](TrackId& track) {
            job.check();
            track = readTrack();
        });
        const std::vector flowKinds(kStoredFlowKinds.begin(), kStoredFlowKinds.end());
        TimeNs toNs = 0;
        for (std::size_t left = m_in.count(); left > 0; --left) {
            const FlowKind kind = m_in.among(flowKinds);
            const TrackId from = m_in.among(tracks);
            const TrackId to = m_in.among(tracks);
            toNs = saturatingAdd(toNs, m_in.number());
            m_builder.addFlow(kind, from, saturatingAdd(toNs, -m_in.number(-INT64_MAX)), to, toNs);
        }
        return m_in.atEnd();
    }

private:
    std::string text()
    {
        std::string value;
        m_in(value);
        return value;
    }

    bool readTables()
    {
        Rank stored;
        transferTables(m_in, stored);
        if (m_version >= 2)
            readSettledSteps(m_in, stored.steps);
        if (m_version >= 3)
            transferTablesOfVersion3(m_in, stored);
        if (stored.clocks.empty() || stored.clocks[0].offsetNs != 0 || !isValidTime(stored.baseTimeNs.value_or(0)))
            return false;
        m_builder.setDevice(stored.deviceName, stored.deviceMemoryBytes);
        m_builder.chip() = stored.chip;
        m_builder.settings() = stored.settings;
        m_builder.placement() = std::move(stored.placement);
        m_builder.setBaseTime(stored.baseTimeNs);
        for (const Fact& fact : stored.facts)
            m_builder.addFact(fact.name, fact.value);
        m_builder.setCommonClock(stored.clocks[0].name, stored.clocks[0].basis);
        for (const Clock& clock : std::span(stored.clocks).subspan(1))
            static_cast<void>(m_builder.addClock(clock));
        m_builder.diagnostics().add(stored.diagnostics);
        for (const Step& step : stored.steps)
            m_builder.addStep(step);
        m_builder.operatorTotals() = std::move(stored.operatorTotals);
        m_builder.stepTotals() = std::move(stored.stepTotals);
        m_builder.collectiveRecords() = std::move(stored.collectiveRecords);
        m_builder.linkRecords() = std::move(stored.linkRecords);
        return true;
    }

    /// Five fixed values, negative where they were not recorded.
    MetricValues readMetricsOfVersion1()
    {
        MetricValues values;
        values.set(metricNamed("flops"), static_cast<double>(m_in.number()));
        for (const MetricIndex metric : {metricNamed("cube_ratio"), metricNamed("vector_ratio"),
                                         metricNamed("scalar_ratio"), metricNamed("memory_ratio")}) {
            float ratio = 0;
            m_in(ratio);
            values.set(metric, ratio);
        }
        return values;
    }

    /// One that this Stepscope does not know is passed over.
    MetricValues readMetrics(const std::vector<std::optional<MetricIndex>>& stored)
    {
        MetricValues values;
        for (const std::optional<MetricIndex>& metric : stored) {
            std::optional<double> value;
            m_in(value);
            if (metric && value)
                values.set(*metric, *value);
        }
        return values;
    }

    void readDictionaries()
    {
        std::vector<StringId> strings;
        m_in.list(strings, [&](StringId& id) { id = m_builder.intern(text()); });
        m_in.list(m_labels, [&](LabelId& id) {
            id = m_builder.label({m_in.among(strings), m_in.among(strings), m_in.among(strings), m_in.among(strings),
                                  m_in.among(strings), roleFromKey(text()).value_or(Role::Other)});
        });
        std::vector<std::optional<MetricIndex>> metrics;
        if (m_version >= 2)
            m_in.list(metrics, [&](std::optional<MetricIndex>& metric) { metric = findMetric(text()); });
        m_in.list(m_details, [&](DetailId& id) {
            Detail detail{m_in.among(strings), m_in.among(strings), m_in.among(strings)};
            m_in(detail.bytes);
            detail.metrics = m_version >= 2 ? readMetrics(metrics) : readMetricsOfVersion1();
            if (m_version >= 3) {
                detail.attributes = m_in.among(strings);
                transferCollective(m_in, detail.collective);
            }
            id = m_builder.detail(detail);
        });
    }

    TrackId readTrack()
    {
        // Instants are stored on the common clock, so only an unaligned track keeps its own.
        TrackInfo info;
        m_in(info.process, info.name, info.side, info.collapsed, info.processOrder, info.order);
        const std::vector<Clock>& clocks = m_builder.rank().clocks;
        if (const Clock& clock = m_in.among(clocks); !clock.offsetNs)
            info.clock = static_cast<ClockId>(&clock - clocks.data());
        const TrackId track = m_builder.track(info);

        std::vector<Slice> slices;
        TimeNs startNs = 0;
        m_in.list(slices, [&](Slice& slice) { slice.startNs = startNs = saturatingAdd(startNs, m_in.number()); });
        for (Slice& slice : slices)
            slice.durationNs = m_in.number();
        for (Slice& slice : slices) {
            slice.label = m_in.among(m_labels);
            slice.detail = m_in.among(m_details);
        }
        std::uint32_t link = 0;
        for (Slice& slice : slices) {
            if (m_in.number() != 0)
                slice.link = link += static_cast<std::uint32_t>(m_in.number());
            m_builder.addSlice(track, slice);
        }
        return track;
    }

    VarintReader m_in;
    std::int64_t m_version;
    RankBuilder& m_builder;
    std::vector<LabelId> m_labels;
    std::vector<DetailId> m_details;
};

} // namespace

std::string encodeSummary(const Rank& rank, const Job& job)
{
    return SummaryEncoder(rank).encode(job);
}

bool decodeSummary(std::string_view bytes, std::int64_t version, RankBuilder& builder, const Job& job)
{
    try {
        return SummaryDecoder(bytes, version, builder).decode(job);
    } catch (const protozero::exception&) {
        return false;
    }
}

} // namespace stepscope
