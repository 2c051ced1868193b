#include "core/import/mindspore/StepPoints.h"

#include "core/import/vocabulary/Terms.h"
#include "core/io/Decimal.h"

namespace stepscope {
namespace {

GraphPoints pointsIn(JsonValue entry, std::optional<std::int64_t> graph)
{
    return {graph, std::string(entry["fp_start"].text()), std::string(entry["bp_end"].text())};
}

/// A memory plan may name a node without its scopes.
std::string_view withoutScopes(std::string_view name)
{
    return name.substr(name.rfind('/') + 1);
}

std::optional<std::int64_t> nodeNamed(const GraphMemory& graph, std::string_view name, const Rank& rank)
{
    const auto* node = std::ranges::find(graph.nodes, withoutScopes(name),
                                         [&](StringId own) { return withoutScopes(rank.text(own)); });
    return name.empty() || node == graph.nodes.end() ? std::nullopt : std::optional(node - graph.nodes.begin());
}

/// The backward pass is the scope `Gradients`, and the forward pass the cells of the scope `Default` before it.
void markByScopes(GraphMemory& graph, const std::map<std::string_view, std::string_view>& fullNames, const Rank& rank)
{
    std::optional<std::int64_t> forwardStart;
    std::optional<std::int64_t> backwardEnd;
    for (std::size_t node = 0; node < graph.nodes.size(); ++node) {
        std::string_view name = rank.text(graph.nodes[node]);
        if (const auto full = fullNames.find(name); full != fullNames.end())
            name = full->second;
        if (name.starts_with("Gradients/"))
            backwardEnd = static_cast<std::int64_t>(node);
        else if (!forwardStart && !backwardEnd && vocabulary::isOneOf(name, "Default/*/*"))
            forwardStart = static_cast<std::int64_t>(node);
    }
    if (backwardEnd && !graph.forwardStart)
        graph.forwardStart = forwardStart;
    if (!graph.backwardEnd)
        graph.backwardEnd = backwardEnd;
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
    if (builder.resources().graphs.empty())
        return;
    const Rank& rank = builder.rank();
    std::map<std::string_view, std::string_view> fullNames;
    for (const Label& label : rank.labels)
        fullNames.emplace(withoutScopes(rank.text(label.name)), rank.text(label.name));
    for (GraphMemory& graph : builder.resources().graphs) {
        markByScopes(graph, fullNames, rank);
        // A step trace's models need not have the numbers of the plan's graphs, but an operator's name is unique.
        for (const GraphPoints& points : all) {
            if (const auto node = nodeNamed(graph, points.forwardStart, rank))
                graph.forwardStart = node;
            if (const auto node = nodeNamed(graph, points.backwardEnd, rank))
                graph.backwardEnd = node;
        }
    }
}

} // namespace stepscope
