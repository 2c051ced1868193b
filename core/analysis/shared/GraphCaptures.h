#pragma once

#include "core/model/Rank.h"

#include <tsl/robin_map.h>

namespace stepscope {

/// The kernel launches between the beginning and the end of one capture.
struct CapturedGraph {
    SliceId begin = SliceId::None;
    SliceId end = SliceId::None;
    std::vector<SliceId> launches;
};

[[nodiscard]] std::vector<CapturedGraph> capturedGraphs(const Rank& rank);

/// Ties the kernels of replayed graphs to the launches that they were captured from. A capture launches the same
/// kernels in the same order.
class GraphCaptures {
public:
    explicit GraphCaptures(const Rank& rank) : m_rank(rank) {}

    /// SliceId::None unless exactly one capture fits the kernel's replay. The first call matches them all.
    [[nodiscard]] SliceId launchOf(SliceId kernel);

private:
    const Rank& m_rank;
    std::optional<tsl::robin_map<SliceId, SliceId>> m_launches;
};

} // namespace stepscope
