#pragma once

#include "core/analysis/resources/Memory.h"

namespace stepscope {

/// An allocation or a graph's tensor as a rectangle: its life by its size.
struct LifetimeBlock {
    TimeRange life; ///< In time, or in nodes.
    std::int64_t bytes = 0;
    std::int64_t offsetBytes = 0; ///< Where it is drawn, which is not its address.
    std::size_t index = 0;        ///< Into the allocations or the graph's tensors.
    bool isKept = false;          ///< Never released.
    std::string name;
    std::optional<Target> origin;
};

struct Lifetimes {
    std::vector<LifetimeBlock> blocks; ///< No two overlap. The longest lives lie lowest.
    std::size_t total = 0;             ///< Before the smallest were left out.
};

/// Of the `most` allocations that hold the most memory for the longest within `window`. O(n + most²).
[[nodiscard]] Lifetimes allocationLifetimes(const Rank& rank, std::string_view device, TimeRange window,
                                            std::size_t most, const Job& job);
[[nodiscard]] Lifetimes tensorLifetimes(const Rank& rank, const GraphMemory& graph, std::size_t most, const Job& job);

} // namespace stepscope
