#pragma once

#include "core/analysis/operators/OperatorCalls.h"

namespace stepscope {

enum class TreeBy : std::uint8_t {
    Scope,     ///< The levels of the scope, then the operator's type.
    HostStack, ///< The host's stack. Device work hangs under the operator that launched it.
};

struct TreeNode {
    std::string name;
    std::size_t parent = 0;
    std::vector<std::size_t> children; ///< The largest first.
    std::int64_t count = 0;            ///< Calls that end at this node or below it.
    TimeNs totalNs = 0;                ///< Its self time and its children's totals.
    TimeNs selfNs = 0;
    std::optional<Target> longest; ///< The longest of those calls.
};

/// Self times of operator calls, summed top-down. The root is first, and a parent comes before its children. A path
/// deeper than 512 levels ends there, so it is safe to recurse.
[[nodiscard]] std::vector<TreeNode> operatorTree(const RankSet& ranks, const Scope& scope, TreeBy by,
                                                 const OperatorFilter& filter, const Job& job);

} // namespace stepscope
