#include "core/import/mindspore/MindSporeReaders.h"

#include "core/io/Decimal.h"
#include "core/io/Json.h"

#include <protozero/pbf_reader.hpp>

namespace stepscope {
namespace {

using protozero::pbf_reader;
using protozero::pbf_wire_type;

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

constexpr std::uint32_t numberField(std::uint32_t tag)
{
    return protozero::tag_and_type(tag, pbf_wire_type::varint);
}

constexpr std::uint32_t bytesField(std::uint32_t tag)
{
    return protozero::tag_and_type(tag, pbf_wire_type::length_delimited);
}

/// Sizes are bounded so that no sum over a graph can overflow.
std::int64_t takeSize(pbf_reader& message)
{
    constexpr std::uint64_t kLargestSize = std::uint64_t{1} << 50;
    return static_cast<std::int64_t>(std::min(message.get_uint64(), kLargestSize));
}

/// One graph of `memory_usage_N.pb`. Throws protozero::exception.
class GraphPlan {
public:
    GraphPlan(pbf_reader message, RankBuilder& builder) : m_builder(builder)
    {
        while (message.next()) {
            switch (message.tag_and_type()) {
            case numberField(1):
                m_graph.id = message.get_int64();
                break;
            case numberField(2):
                m_graph.staticBytes = takeSize(message);
                break;
            case bytesField(3):
                readNode(message.get_message());
                break;
            case bytesField(4):
                readTensor(message.get_message());
                break;
            case numberField(5):
                m_graph.forwardStart = message.get_int64();
                break;
            case numberField(6):
                m_graph.backwardEnd = message.get_int64();
                break;
            default:
                message.skip();
            }
        }
    }

    GraphMemory build()
    {
        std::ranges::stable_sort(m_nodes, {}, &Node::id);
        for (const Node& node : m_nodes)
            m_graph.nodes.push_back(node.name);
        for (auto* point : {&m_graph.forwardStart, &m_graph.backwardEnd}) {
            if (*point)
                *point = firstPlaceFrom(**point);
        }
        std::vector<double> changes(m_nodes.size() + 1);
        for (auto& [id, entry] : m_tensors) {
            auto& [tensor, life] = entry;
            const bool always = life == "LifeLongGraphAll";
            tensor.firstNode = always || life == "LifeLongGraphStart" ? 0 : firstPlaceFrom(tensor.firstNode);
            tensor.lastNode =
                always || life == "LifeLongGraphEnd"
                    ? std::ssize(m_nodes) - 1
                    : std::ranges::upper_bound(m_nodes, tensor.lastNode, {}, &Node::id) - m_nodes.begin() - 1;
            if (tensor.lastNode < tensor.firstNode)
                continue;
            tensor.name = m_makers.contains(id) ? m_makers[id] : m_builder.intern("Tensor-" + std::to_string(id));
            changes[tensor.firstNode] += static_cast<double>(tensor.bytes);
            changes[tensor.lastNode + 1] -= static_cast<double>(tensor.bytes);
            m_graph.tensors.push_back(tensor);
        }
        auto bytes = static_cast<double>(m_graph.staticBytes);
        m_graph.peakBytes = m_graph.staticBytes;
        for (std::int64_t place = 0; place < std::ssize(m_nodes); ++place) {
            bytes += changes[place];
            m_graph.use.samples.push_back({place, bytes});
            m_graph.peakBytes = std::max(m_graph.peakBytes, roundToInteger(bytes));
        }
        m_graph.use.finish();
        return std::move(m_graph);
    }

private:
    struct Node {
        std::int64_t id = 0;
        StringId name{};
    };

    StringId takeText(pbf_reader& message)
    {
        const auto view = message.get_view();
        return m_builder.intern({view.data(), view.size()});
    }

    [[nodiscard]] std::int64_t firstPlaceFrom(std::int64_t id) const
    {
        return std::ranges::lower_bound(m_nodes, id, {}, &Node::id) - m_nodes.begin();
    }

    void readNode(pbf_reader message)
    {
        Node node;
        std::vector<std::uint64_t> made;
        while (message.next()) {
            switch (message.tag_and_type()) {
            case bytesField(1):
                node.name = takeText(message);
                break;
            case numberField(2):
                node.id = message.get_int64();
                break;
            case numberField(4):
            case numberField(5):
                made.push_back(message.get_uint64());
                break;
            case bytesField(4):
            case bytesField(5):
                for (const std::uint64_t id : message.get_packed_uint64())
                    made.push_back(id);
                break;
            default:
                message.skip();
            }
        }
        for (const std::uint64_t id : made)
            m_makers.try_emplace(id, node.name);
        m_nodes.push_back(node);
    }

    void readTensor(pbf_reader message)
    {
        std::uint64_t id = 0;
        GraphTensor tensor;
        std::string life;
        while (message.next()) {
            switch (message.tag_and_type()) {
            case numberField(1):
                id = message.get_uint64();
                break;
            case numberField(2):
                tensor.bytes = takeSize(message);
                break;
            case bytesField(3):
                tensor.type = takeText(message);
                break;
            case numberField(4):
                tensor.firstNode = message.get_int64();
                break;
            case numberField(5):
                tensor.lastNode = message.get_int64();
                break;
            case bytesField(6):
                life = message.get_string();
                break;
            default:
                message.skip();
            }
        }
        m_tensors.try_emplace(id, tensor, std::move(life));
    }

    RankBuilder& m_builder;
    GraphMemory m_graph{.id = 0};
    std::vector<Node> m_nodes;
    std::map<std::uint64_t, std::pair<GraphTensor, std::string>> m_tensors; ///< With their kind of life.
    std::unordered_map<std::uint64_t, StringId> m_makers;
};

Result<> readMemoryPlan(const std::filesystem::path& file, RankBuilder& builder, const Job& job)
{
    const auto bytes = readFile(file);
    if (!bytes)
        return failure(bytes.error());
    std::vector<GraphMemory>& graphs = builder.rank().resources.graphs;
    std::optional<std::int64_t> capacityBytes;
    try {
        for (pbf_reader message(*bytes); message.next(); job.check()) {
            if (message.tag_and_type() == bytesField(1))
                graphs.push_back(GraphPlan(message.get_message(), builder).build());
            else if (message.tag_and_type() == numberField(2))
                capacityBytes = takeSize(message);
            else
                message.skip();
        }
    } catch (const protozero::exception&) {
        if (graphs.empty())
            return failure(file, msg("It is cut short, or is not MindSpore's memory usage record."));
        builder.diagnostics().warn("cut-short", file,
                                   msg("It is damaged or cut short after %1 graphs.", graphs.size()));
    }
    if (graphs.empty())
        return failure(file, msg("It holds no graph, or is not MindSpore's memory usage record."));
    for (GraphMemory& graph : graphs)
        graph.capacityBytes = capacityBytes;
    job.advance(std::ssize(*bytes));
    return {};
}

std::int64_t bytesOfGibibytes(JsonValue value)
{
    return roundToInteger(value.real().value_or(0) * (1 << 30));
}

/// Each node lists the tensors that are alive there.
void addBreakdowns(JsonValue breakdowns, GraphMemory& graph, RankBuilder& builder)
{
    std::unordered_map<StringId, std::size_t> places;
    std::int64_t node = 0;
    for (const JsonValue alive : breakdowns) {
        for (const JsonValue tensor : alive) {
            const StringId name = builder.intern(tensor["tensor_name"].text());
            const auto [place, isNew] = places.try_emplace(name, graph.tensors.size());
            if (isNew)
                graph.tensors.push_back(
                    {name, builder.intern(tensor["type"].text()), bytesOfGibibytes(tensor["size"]), node});
            graph.tensors[place->second].lastNode = node;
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
        builder.rank().resources.graphs.push_back(sampledGraph(details, builder));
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
    std::vector<GraphMemory>& graphs = builder.rank().resources.graphs;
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
