#include "core/analysis/resources/Lifetimes.h"

#include "core/analysis/shared/OperatorLookup.h"

namespace stepscope {
namespace {

struct Lifespan {
    TimeRange life;
    std::int64_t bytes;
    std::size_t index;

    [[nodiscard]] double area() const { return static_cast<double>(life.durationNs()) * static_cast<double>(bytes); }
};

Lifetimes packLifespans(std::vector<Lifespan> spans, std::size_t most, const Job& job)
{
    std::erase_if(spans, [](const Lifespan& span) { return span.life.empty() || span.bytes <= 0; });
    Lifetimes packed{.total = spans.size()};
    if (spans.size() > most) {
        std::ranges::nth_element(spans, spans.begin() + static_cast<std::ptrdiff_t>(most), std::greater(),
                                 &Lifespan::area);
        spans.resize(most);
    }
    std::ranges::sort(spans, std::greater(),
                      [](const Lifespan& span) { return std::pair(span.life.durationNs(), span.index); });
    for (const Lifespan& span : spans) {
        job.check();
        // The blocks are kept by offset, so one pass finds the lowest gap that is tall enough.
        std::int64_t offsetBytes = 0;
        for (const LifetimeBlock& placed : packed.blocks) {
            if (placed.offsetBytes >= saturatingAdd(offsetBytes, span.bytes))
                break;
            if (placed.life.overlaps(span.life))
                offsetBytes = std::max(offsetBytes, saturatingAdd(placed.offsetBytes, placed.bytes));
        }
        packed.blocks.insert(std::ranges::upper_bound(packed.blocks, offsetBytes, {}, &LifetimeBlock::offsetBytes),
                             {span.life, span.bytes, offsetBytes, span.index});
    }
    return packed;
}

} // namespace

Lifetimes allocationLifetimes(const Rank& rank, std::string_view device, TimeRange window, std::size_t most,
                              const Job& job)
{
    const FlatVector<Allocation>& allocations = rank.resources.allocations;
    std::vector<Lifespan> spans;
    for (std::size_t index = 0; index < allocations.size(); ++index) {
        const Allocation& one = allocations[index];
        if (rank.text(one.device) == device)
            spans.push_back({window.intersected({one.allocatedNs, one.releasedNs}), one.bytes, index});
    }
    Lifetimes lifetimes = packLifespans(std::move(spans), most, job);
    for (LifetimeBlock& block : lifetimes.blocks) {
        LiveAllocation live = describeAllocation(rank, allocations[block.index]);
        block.isKept = !live.releasedNs;
        block.name = std::move(live.name);
        block.origin = live.origin;
    }
    return lifetimes;
}

Lifetimes tensorLifetimes(const Rank& rank, const GraphMemory& graph, std::size_t most, const Job& job)
{
    std::vector<Lifespan> spans;
    spans.reserve(graph.tensors.size());
    for (const GraphTensor& tensor : graph.tensors)
        spans.push_back({{tensor.firstNode, tensor.lastNode + 1}, tensor.bytes, spans.size()});
    Lifetimes lifetimes = packLifespans(std::move(spans), most, job);
    const OperatorLookup operators(rank);
    for (LifetimeBlock& block : lifetimes.blocks) {
        block.name = rank.text(graph.tensors[block.index].name);
        block.origin = operators.firstCall(block.name);
    }
    return lifetimes;
}

} // namespace stepscope
