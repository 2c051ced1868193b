#include "core/import/mindspore/StepPoints.h"

#include "core/io/Decimal.h"

namespace stepscope {
namespace {

GraphPoints pointsIn(JsonValue entry, std::optional<std::int64_t> graph)
{
    return {graph, std::string(entry["fp_start"].text()), std::string(entry["bp_end"].text())};
}

/// A memory plan may name a node without its scopes.
std::optional<std::int64_t> nodeNamed(const GraphMemory& graph, std::string_view name, const Rank& rank)
{
    const auto lastPart = [](std::string_view full) { return full.substr(full.rfind('/') + 1); };
    const auto* node =
        std::ranges::find_if(graph.nodes, [&](StringId own) { return lastPart(rank.text(own)) == lastPart(name); });
    return name.empty() || node == graph.nodes.end() ? std::nullopt : std::optional(node - graph.nodes.begin());
}

} // namespace

std::vector<GraphPoints> readStepPoints(JsonValue root, RankBuilder& builder)
{
    constexpr std::size_t kMostGraphs = 256;
    std::vector<GraphPoints> all;
    for (const JsonValue entry : root) {
        if (entry.isObject() && all.size() < kMostGraphs) // Under the key `model_K`.
            all.push_back(pointsIn(entry, parseInteger(entry.key().substr(entry.key().rfind('_') + 1))));
    }
    if (all.empty())
        all.push_back(pointsIn(root, {}));
    for (const GraphPoints& points : all) {
        if (all.size() > 1 && points.graph) {
            builder.addFact(msg("First forward operator of graph %1", *points.graph), points.forwardStart);
            builder.addFact(msg("Last backward operator of graph %1", *points.graph), points.backwardEnd);
        } else {
            builder.addFact(msg("First forward operator"), points.forwardStart);
            builder.addFact(msg("Last backward operator"), points.backwardEnd);
        }
    }
    return all;
}

void markStepPoints(std::span<const GraphPoints> all, RankBuilder& builder)
{
    // The step trace numbers its models otherwise than the plan its graphs, but an operator's name is unique.
    for (GraphMemory& graph : builder.resources().graphs) {
        for (const GraphPoints& points : all) {
            if (const auto node = nodeNamed(graph, points.forwardStart, builder.rank()))
                graph.forwardStart = node;
            if (const auto node = nodeNamed(graph, points.backwardEnd, builder.rank()))
                graph.backwardEnd = node;
        }
    }
}

} // namespace stepscope
