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
};

GraphRow graphRow(const Rank& rank, const GraphMemory& graph)
{
    GraphRow row{rank.number,     graph.id,        {}, graph.staticBytes,
                 graph.peakBytes, peakNode(graph), {}, graph.capacityBytes};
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
        .build();
}

template <typename Row>
void appendRows(std::vector<Row>& all, std::vector<Row> more)
{
    std::ranges::move(more, std::back_inserter(all));
}

struct MemoryRows {
    std::vector<MemoryPeak> peaks;
    std::vector<LiveAllocation> alive;
    std::vector<GraphRow> graphs;
    std::vector<LiveTensor> tensors;
    std::vector<StepMemory> steps;
    std::vector<KeptMemory> kept;
    Diagnostics diagnostics;

    void addDevice(const Rank& rank, const std::string& device, const Scope& scope, std::optional<TimeNs> atNs,
                   const Job& job)
    {
        if (const auto peak = atNs ? std::nullopt : devicePeak(rank, device, scope))
            atNs = peak->atNs;
        if (atNs)
            appendRows(alive, aliveAt(rank, device, *atNs, job));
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
    return msg("Record it with profile_memory=True, in PyTorch's, torch_npu's or MindSpore's profiler.");
}

Table memoryPeaksTable(std::vector<MemoryPeak> rows)
{
    return TableOf(std::move(rows))
        .add("rank", msg("Rank"), CellKind::Number, &MemoryPeak::rank)
        .add("device", msg("Device"), CellKind::Text, [](const MemoryPeak& row) { return row.series.device; })
        .add("component", msg("Component"), CellKind::Text,
             [](const MemoryPeak& row) { return row.series.component.empty() ? Cell() : Cell(row.series.component); })
        .add("name", msg("Curve"), CellKind::Text, [](const MemoryPeak& row) { return row.series.name; })
        .add("samples", msg("Samples"), CellKind::Count, &MemoryPeak::samples)
        .add("peak_bytes", msg("Peak"), CellKind::Bytes, &MemoryPeak::bytes)
        .add("peak_at_ns", msg("At"), CellKind::Instant, &MemoryPeak::atNs)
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
    return TableOf(std::move(rows))
        .add("rank", msg("Rank"), CellKind::Number, &LiveAllocation::rank)
        .add("name", msg("Operator"), CellKind::Text,
             [](const LiveAllocation& row) { return row.name.empty() ? Cell() : Cell(row.name); })
        .add("bytes", msg("Size"), CellKind::Bytes, &LiveAllocation::bytes)
        .add("allocated_ns", msg("Allocated"), CellKind::Instant, &LiveAllocation::allocatedNs)
        .add("released_ns", msg("Released"), CellKind::Instant, &LiveAllocation::releasedNs)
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
             [](const KeptMemory& row) { return row.name.empty() ? Cell() : Cell(row.name); })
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
    ranks.forEach(job, [&](const RankPtr& rank) {
        appendRows(rows.peaks, memoryPeaks(*rank, scope));
        const std::vector<std::string> devices = memoryDevices(*rank);
        const auto device = question.device.empty() ? devices.begin() : std::ranges::find(devices, question.device);
        if (device != devices.end())
            rows.addDevice(*rank, *device, scope, question.atNs, job);
        else if (!question.device.empty())
            rows.diagnostics.warn(
                "no-such-device", {},
                msg("Rank %1 has no memory records of the device %2.", rank->number, question.device));
        rows.addGraphs(*rank);
    });
    if (rows.peaks.empty() && rows.alive.empty() && rows.graphs.empty())
        rows.diagnostics.info("no-memory", {}, msg("The profile has no memory records. %1", howToRecordMemory()));
    std::ranges::stable_sort(rows.alive, std::greater(), &LiveAllocation::bytes);

    const auto shownIf = [](bool any) { return any ? Audience::All : Audience::Scripts; };
    const Audience graphs = shownIf(!rows.graphs.empty());
    const Audience alive = shownIf(!rows.alive.empty() || question.atNs);
    const Audience steps = shownIf(!rows.steps.empty());
    const Audience kept = shownIf(!rows.kept.empty());
    return {{},
            {{"series", msg("Curves"), memoryPeaksTable(std::move(rows.peaks))},
             {"alive", question.atNs ? msg("Alive at that time") : msg("Alive at the peak"),
              liveAllocationsTable(std::move(rows.alive)), alive},
             {"graphs", msg("Graphs"), graphsTable(std::move(rows.graphs)), graphs},
             {"graph_alive", msg("Alive at the graphs' peak"), liveTensorsTable(std::move(rows.tensors)), graphs},
             {"steps", msg("After each step"), stepMemoryTable(std::move(rows.steps)), steps},
             {"never_released", msg("Never released"), keptMemoryTable(std::move(rows.kept)), kept}},
            rows.diagnostics.all()};
}

} // namespace stepscope
