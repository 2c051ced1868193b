#include "core/analysis/resources/MemoryReport.h"

#include "core/base/Units.h"

namespace stepscope {
namespace {

struct GraphRow {
    int rank = 0;
    std::optional<std::int64_t> id;
    std::optional<std::size_t> nodes;
    std::int64_t staticBytes = 0;
    std::int64_t peakBytes = 0;
    std::optional<std::int64_t> peakNode;
    std::optional<std::string> peakOperator;
    std::optional<std::int64_t> capacityBytes;
    std::optional<std::int64_t> forwardStart;
    std::optional<std::int64_t> backwardEnd;
};

GraphRow graphRow(const Rank& rank, const GraphMemory& graph)
{
    GraphRow row{rank.number,        graph.id,         {}, graph.staticBytes,
                 graph.peakBytes,    peakNode(graph),  {}, graph.capacityBytes,
                 graph.forwardStart, graph.backwardEnd};
    if (row.peakNode) {
        row.nodes = graph.nodes.size();
        row.peakOperator = rank.text(graph.nodes[static_cast<std::size_t>(*row.peakNode)]);
    }
    return row;
}

Table graphsTable(std::vector<GraphRow> rows)
{
    return TableOf(std::move(rows))
        .add("rank", msg("Rank"), CellKind::Number, &GraphRow::rank)
        .add("graph", msg("Graph"), CellKind::Number, &GraphRow::id)
        .add("nodes", msg("Nodes"), CellKind::Count, &GraphRow::nodes)
        .add("static_bytes", msg("Static"), CellKind::Bytes, &GraphRow::staticBytes)
        .add("peak_bytes", msg("Peak"), CellKind::Bytes, &GraphRow::peakBytes)
        .add("peak_node", msg("At node"), CellKind::Number, &GraphRow::peakNode)
        .add("peak_operator", msg("Operator"), CellKind::Text, &GraphRow::peakOperator)
        .add("capacity_bytes", msg("Capacity"), CellKind::Bytes, &GraphRow::capacityBytes)
        .add("forward_start_node", msg("Forward starts"), CellKind::Number, &GraphRow::forwardStart)
        .add("backward_end_node", msg("Backward ends"), CellKind::Number, &GraphRow::backwardEnd)
        .build();
}

template <typename Row>
void appendRows(std::vector<Row>& all, std::vector<Row> more)
{
    std::ranges::move(more, std::back_inserter(all));
}

std::string shownOperator(const std::string& name, bool isRecorded)
{
    if (!name.empty())
        return name;
    return std::string(isRecorded ? kHeldByNoOperator : kHeldFromBefore);
}

MemoryMoment momentOrEnd(const Rank& rank, const std::string& device, std::optional<TimeNs> atNs, const Scope& scope)
{
    return atNs ? MemoryMoment{device, *atNs} : lastMoment(rank, device, scope);
}

/// The rank of the same number, or else the only one. Null where there is none.
RankPtr counterpartOf(const Rank& rank, const RankSet& others, const Job& job)
{
    RankPtr found;
    const RankSet wanted = others.numbers().size() == 1 ? others : others.only({rank.number});
    wanted.forEach(job, [&](const RankPtr& other) { found = other; });
    return found;
}

struct MemoryRows {
    std::vector<MemoryPeak> peaks;
    std::vector<LiveAllocation> alive;
    std::vector<GraphRow> graphs;
    std::vector<LiveTensor> tensors;
    std::vector<StepMemory> steps;
    std::vector<KeptMemory> kept;
    std::vector<Holder> holders;
    std::vector<SegmentState> segments;
    std::vector<FailedRequest> failures;
    std::vector<Holder> failureHolders;
    std::vector<HolderChange> changes;
    Diagnostics diagnostics;

    void addHolders(const Rank& rank, const std::string& device, const Scope& scope, const MemoryQuestion& question,
                    const Job& job)
    {
        if (const auto moment =
                question.atNs ? MemoryMoment{device, *question.atNs} : peakMoment(rank, device, scope)) {
            appendRows(alive, aliveAt(rank, device, moment->timeNs, job));
            Holdings holdings = holdersAt(rank, *moment, question.holders, job);
            appendRows(holders, std::move(holdings.holders));
            diagnostics.add(holdings.caveats);
        }
        if (const std::vector<FailedRequest> failed = failedRequests(rank, device, scope, job); !failed.empty()) {
            appendRows(failureHolders, holdersAt(rank, failed.back().moment, question.holders, job).holders);
            diagnostics.add(describeFailure(failed.back()));
            appendRows(failures, failed);
        }
    }

    void addSegments(const Rank& rank, const Scope& scope, const MemoryQuestion& question, const Job& job)
    {
        for (const MemorySnapshot& snapshot : rank.resources.snapshots) {
            const std::string device(rank.text(snapshot.device));
            if (question.device.empty() || question.device == device)
                appendRows(segments, segmentsAt(rank, momentOrEnd(rank, device, question.atNs, scope), job).segments);
        }
    }

    void addChanges(const Rank& rank, const std::string& device, const Scope& scope, const MemoryQuestion& question,
                    const Job& job)
    {
        const RankPtr other = question.base ? counterpartOf(rank, *question.base, job) : nullptr;
        const Rank& base = other ? *other : rank;
        const std::optional<std::string> baseDevice = deviceLike(base, device);
        if ((question.base && !other) || !baseDevice) {
            diagnostics.warn("no-base", {},
                             msg("The base has no memory records to compare rank %1 with.", rank.number));
            return;
        }
        const MemoryMoment before = momentOrEnd(base, *baseDevice, question.baseAtNs, question.baseScope);
        const MemoryMoment after = momentOrEnd(rank, device, question.atNs, scope);
        appendRows(changes, changesOf(holdersAt(base, before, question.holders, job),
                                      holdersAt(rank, after, question.holders, job)));
    }

    void addGrowth(const Rank& rank, const std::string& device, const Scope& scope, const Job& job)
    {
        MemoryGrowth growth = memoryGrowth(rank, scope, job, device);
        if (growth.bytesPerStep) {
            diagnostics.info("memory-growth", {},
                             msg("On rank %1, the memory of %2 grows by %3 in each step.", rank.number, device,
                                 formatBytes(*growth.bytesPerStep)));
        }
        appendRows(steps, std::move(growth.steps));
        appendRows(kept, std::move(growth.kept));
    }

    void addGraphs(const Rank& rank)
    {
        for (const GraphMemory& graph : rank.resources.graphs)
            graphs.push_back(graphRow(rank, graph));
        const auto highest = std::ranges::max_element(rank.resources.graphs, {}, &GraphMemory::peakBytes);
        if (const auto node = highest != rank.resources.graphs.end() ? peakNode(*highest) : std::nullopt)
            appendRows(tensors, aliveAtNode(rank, *highest, *node));
    }
};

} // namespace

Message howToRecordMemory()
{
    return msg(
        "Record it with profile_memory=True, in PyTorch's, torch_npu's or MindSpore's profiler, or write a snapshot with torch.cuda.memory._dump_snapshot().");
}

Table memoryPeaksTable(std::vector<MemoryPeak> rows)
{
    const CellKind timeKind = timeKindOf(rows);
    return TableOf(std::move(rows))
        .add("rank", msg("Rank"), CellKind::Number, &MemoryPeak::rank)
        .add("device", msg("Device"), CellKind::Text, [](const MemoryPeak& row) { return row.series.device; })
        .add("component", msg("Component"), CellKind::Text,
             [](const MemoryPeak& row) { return row.series.component.empty() ? Cell() : Cell(row.series.component); })
        .add("name", msg("Curve"), CellKind::Text, [](const MemoryPeak& row) { return row.series.name; })
        .add("samples", msg("Samples"), CellKind::Count, &MemoryPeak::samples)
        .add("peak_bytes", msg("Peak"), CellKind::Bytes, &MemoryPeak::bytes)
        .add("peak_at_ns", msg("At"), timeKind, &MemoryPeak::atNs)
        .add(
            "axis", msg("Axis"), CellKind::Text,
            [](const MemoryPeak& row) { return row.isNumbered ? "event" : "time"; }, Audience::Scripts)
        .add("capacity_bytes", msg("Capacity"), CellKind::Bytes,
             [](const MemoryPeak& row) { return row.series.capacityBytes; })
        .leadsTo([](const MemoryPeak& row) {
            return row.atNs && row.isAligned ? std::optional(Target{row.rank, {*row.atNs, *row.atNs + 1}})
                                             : std::nullopt;
        })
        .build();
}

Table liveAllocationsTable(std::vector<LiveAllocation> rows)
{
    const CellKind timeKind = timeKindOf(rows);
    return TableOf(std::move(rows))
        .add("rank", msg("Rank"), CellKind::Number, &LiveAllocation::rank)
        .add("name", msg("Operator"), CellKind::Text,
             [](const LiveAllocation& row) { return shownOperator(row.name, row.allocatedNs.has_value()); })
        .add("bytes", msg("Size"), CellKind::Bytes, &LiveAllocation::bytes)
        .add("allocated_ns", msg("Allocated"), timeKind, &LiveAllocation::allocatedNs)
        .add("released_ns", msg("Released"), timeKind, &LiveAllocation::releasedNs)
        .add("device", msg("Device"), CellKind::Text, &LiveAllocation::device)
        .leadsTo(&LiveAllocation::origin)
        .build();
}

Table liveTensorsTable(std::vector<LiveTensor> rows)
{
    return TableOf(std::move(rows))
        .add("rank", msg("Rank"), CellKind::Number, &LiveTensor::rank)
        .add("graph", msg("Graph"), CellKind::Number, &LiveTensor::graph)
        .add("name", msg("Operator"), CellKind::Text, &LiveTensor::name)
        .add("bytes", msg("Size"), CellKind::Bytes, &LiveTensor::bytes)
        .add("type", msg("Type"), CellKind::Text, &LiveTensor::type)
        .add("first_node", msg("First node"), CellKind::Number, &LiveTensor::firstNode)
        .add("last_node", msg("Last node"), CellKind::Number, &LiveTensor::lastNode)
        .leadsTo(&LiveTensor::origin)
        .build();
}

Table keptMemoryTable(std::vector<KeptMemory> rows)
{
    return TableOf(std::move(rows))
        .add("rank", msg("Rank"), CellKind::Number, &KeptMemory::rank)
        .add("name", msg("Operator"), CellKind::Text,
             [](const KeptMemory& row) { return shownOperator(row.name, true); })
        .add("bytes", msg("Size"), CellKind::Bytes, &KeptMemory::bytes)
        .add("count", msg("Count"), CellKind::Count, &KeptMemory::count)
        .add("steps", msg("In steps"), CellKind::Count, &KeptMemory::steps)
        .leadsTo(&KeptMemory::origin)
        .build();
}

Table stepMemoryTable(std::vector<StepMemory> rows)
{
    return TableOf(std::move(rows))
        .add("rank", msg("Rank"), CellKind::Number, &StepMemory::rank)
        .add("step", msg("Step"), CellKind::Number, [](const StepMemory& row) { return row.step.number; })
        .add("end_bytes", msg("At its end"), CellKind::Bytes, &StepMemory::endBytes)
        .add("change_bytes", msg("Change"), CellKind::Bytes, &StepMemory::changeBytes)
        .leadsTo([](const StepMemory& row) { return Target{row.rank, row.step.marker}; })
        .build();
}

Report memoryReport(const RankSet& ranks, const Scope& scope, const MemoryQuestion& question, const Job& job)
{
    MemoryRows rows;
    const bool compares = question.base || question.baseAtNs;
    ranks.forEach(job, [&](const RankPtr& rank) {
        appendRows(rows.peaks, memoryPeaks(*rank, scope));
        const std::vector<std::string> devices = memoryDevices(*rank);
        const auto device = question.device.empty() ? devices.begin() : std::ranges::find(devices, question.device);
        if (device != devices.end()) {
            rows.addHolders(*rank, *device, scope, question, job);
            rows.addGrowth(*rank, *device, scope, job);
            if (compares)
                rows.addChanges(*rank, *device, scope, question, job);
        } else if (!question.device.empty()) {
            rows.diagnostics.warn(
                "no-such-device", {},
                msg("Rank %1 has no memory records of the device %2.", rank->number, question.device));
        }
        rows.addSegments(*rank, scope, question, job);
        rows.addGraphs(*rank);
    });
    if (rows.peaks.empty() && rows.alive.empty() && rows.graphs.empty())
        rows.diagnostics.info("no-memory", {}, msg("The profile has no memory records. %1", howToRecordMemory()));
    std::ranges::stable_sort(rows.alive, std::greater(), &LiveAllocation::bytes);

    Report report{.diagnostics = rows.diagnostics.all()};
    // People see a table without rows only where they asked for it.
    const auto add = [&](std::string key, Message title, Table table, bool isAsked = false) {
        const Audience audience = table.rowCount > 0 || isAsked ? Audience::All : Audience::Scripts;
        report.sections.push_back({std::move(key), std::move(title), std::move(table), audience});
    };
    const bool hasInstant = question.atNs.has_value();
    add("series", msg("Curves"), memoryPeaksTable(std::move(rows.peaks)), true);
    add("changes", msg("Changes by holder"), holderChangesTable(std::move(rows.changes)), compares);
    add("out_of_memory", msg("Out of memory"), failedRequestsTable(std::move(rows.failures)));
    add("out_of_memory_holders", msg("Holders when memory ran out"), holdersTable(std::move(rows.failureHolders)));
    add("holders", hasInstant ? msg("Holders at that time") : msg("Holders at the peak"),
        holdersTable(std::move(rows.holders)));
    add("segments", hasInstant ? msg("Segments at that time") : msg("Segments at the end"),
        segmentsTable(std::move(rows.segments)));
    add("alive", hasInstant ? msg("Alive at that time") : msg("Alive at the peak"),
        liveAllocationsTable(std::move(rows.alive)), hasInstant);
    add("graphs", msg("Graphs"), graphsTable(std::move(rows.graphs)));
    add("graph_alive", msg("Alive at the graphs' peak"), liveTensorsTable(std::move(rows.tensors)));
    add("steps", msg("After each step"), stepMemoryTable(std::move(rows.steps)));
    add("never_released", msg("Never released"), keptMemoryTable(std::move(rows.kept)));
    return report;
}

} // namespace stepscope
