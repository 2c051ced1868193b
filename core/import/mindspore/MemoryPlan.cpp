#include "core/import/mindspore/MindSporeReaders.h"

#include <protozero/pbf_reader.hpp>

namespace stepscope {
namespace {

using protozero::pbf_reader;
using protozero::pbf_wire_type;

constexpr std::uint32_t numberField(std::uint32_t tag)
{
    return protozero::tag_and_type(tag, pbf_wire_type::varint);
}

constexpr std::uint32_t bytesField(std::uint32_t tag)
{
    return protozero::tag_and_type(tag, pbf_wire_type::length_delimited);
}

/// Far above any device, and exact as a double.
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
        for (std::int64_t index = 0; index < std::ssize(m_nodes); ++index) {
            bytes += changes[index];
            m_graph.use.samples.push_back({index, bytes});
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

} // namespace

Result<> readMemoryPlan(const std::filesystem::path& file, RankBuilder& builder, const Job& job)
{
    const auto bytes = readFile(file);
    if (!bytes)
        return failure(bytes.error());
    std::vector<GraphMemory>& graphs = builder.resources().graphs;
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

} // namespace stepscope
