#include "core/import/mindspore/MindSporeReaders.h"

#include "core/io/Decimal.h"
#include "core/io/Json.h"

namespace stepscope {
namespace {

Result<> readHostMemory(ClockId clock, const std::filesystem::path& file, RankBuilder& builder, const Job& job)
{
    auto table = TableReader::open(file, {"Timestamp", "Total Allocated"}, builder.diagnostics(), job);
    if (!table)
        return failure(table.error());
    const Field time = table->field("Timestamp", "ns");
    std::vector<std::pair<Field, CounterId>> curves;
    for (const std::string name : {"allocated", "reserved", "active"}) {
        if (const Field field = table->field("Total " + name, "b"))
            curves.emplace_back(field, memoryCurve(builder, "CPU", {}, name, clock));
    }
    return table->forEachRow([&] {
        const auto timeNs = table->instant(time);
        for (const auto& [field, counter] : curves) {
            if (const auto bytes = timeNs ? table->bytes(field) : std::nullopt)
                builder.addSample(counter, *timeNs, static_cast<double>(*bytes));
        }
        return timeNs.has_value();
    });
}

std::int64_t bytesOfGibibytes(JsonValue value)
{
    return roundToInteger(value.real().value_or(0) * (1 << 30));
}

/// Each node lists the tensors that are alive there.
void addBreakdowns(JsonValue breakdowns, GraphMemory& graph, RankBuilder& builder)
{
    std::unordered_map<StringId, std::size_t> indexOfTensor;
    std::int64_t node = 0;
    for (const JsonValue alive : breakdowns) {
        for (const JsonValue tensor : alive) {
            const StringId name = builder.intern(tensor["tensor_name"].text());
            const auto [entry, isNew] = indexOfTensor.try_emplace(name, graph.tensors.size());
            if (isNew)
                graph.tensors.push_back(
                    {name, builder.intern(tensor["type"].text()), bytesOfGibibytes(tensor["size"]), node});
            graph.tensors[entry->second].lastNode = node;
        }
        if (++node == std::ssize(graph.nodes))
            break;
    }
}

GraphMemory sampledGraph(JsonValue details, RankBuilder& builder)
{
    GraphMemory graph{.id = parseInteger(details.key()), .staticBytes = bytesOfGibibytes(details["static_mem"])};
    for (const JsonValue node : details["nodes"]) {
        const std::int64_t id = node["node_id"].integer().value_or(std::ssize(graph.nodes));
        if (const auto first = details["fp_start"].integer(); first && id >= *first && !graph.forwardStart)
            graph.forwardStart = std::ssize(graph.nodes);
        if (id <= details["bp_end"].integer())
            graph.backwardEnd = std::ssize(graph.nodes);
        graph.nodes.push_back(builder.intern(node[node["fullname"].text().empty() ? "name" : "fullname"].text()));
    }
    graph.peakBytes = graph.staticBytes;
    for (const JsonValue line : details["lines"]) {
        graph.use.samples.push_back({std::ssize(graph.use.samples), static_cast<double>(bytesOfGibibytes(line))});
        graph.peakBytes = std::max(graph.peakBytes, bytesOfGibibytes(line));
    }
    while (graph.nodes.size() < graph.use.samples.size())
        graph.nodes.push_back(StringId::Empty);
    graph.use.finish();
    if (!graph.nodes.empty())
        addBreakdowns(details["breakdowns"], graph, builder);
    return graph;
}

Result<> readMemoryDetails(const std::filesystem::path& file, RankBuilder& builder, const Job& job)
{
    const auto document = JsonDocument::read(file, job);
    if (!document)
        return failure(document.error());
    if (!document->root().at(0)["lines"].isArray())
        return failure(file, msg("It lacks the key “%1”.", "lines"));
    for (const JsonValue details : document->root())
        builder.resources().graphs.push_back(sampledGraph(details, builder));
    builder.diagnostics().info(
        "sampled-memory", file,
        msg("It keeps only about 2,000 nodes of a graph and can miss the peak; memory_usage_%1.pb has them all.",
            builder.rank().number));
    return {};
}

Result<> readMemorySummary(const std::filesystem::path& file, RankBuilder& builder, const Job& job)
{
    const auto document = JsonDocument::read(file, job);
    if (!document)
        return failure(document.error());
    const JsonValue summary = document->root();
    if (!summary["peak_mem"].real())
        return failure(file, msg("It lacks the key “%1”.", "peak_mem"));
    std::vector<GraphMemory>& graphs = builder.resources().graphs;
    if (graphs.empty())
        graphs.push_back({.staticBytes = bytesOfGibibytes(summary["static_mem"])});
    if (graphs.size() == 1)
        graphs[0].peakBytes = std::max(graphs[0].peakBytes, bytesOfGibibytes(summary["peak_mem"]));
    for (GraphMemory& graph : graphs) {
        if (summary["capacity"].real() > 0)
            graph.capacityBytes = bytesOfGibibytes(summary["capacity"]);
    }
    return {};
}

} // namespace

void readMindSporeMemory(const MindSporeFiles& files, ClockId hostClock, FileSequence& sequence)
{
    sequence.read(files[MindSporeFile::HostMemory], std::bind_front(readHostMemory, hostClock));
    if (sequence.read(files[MindSporeFile::MemoryPlan], readMemoryPlan))
        return;
    sequence.read(files[MindSporeFile::MemoryDetails], readMemoryDetails);
    sequence.read(files[MindSporeFile::MemorySummary], readMemorySummary);
}

} // namespace stepscope
