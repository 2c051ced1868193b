#pragma once

#include "core/analysis/advice/Advice.h"

namespace stepscope::advice {

/// It needs an allocator's snapshot, and no timeline.
[[nodiscard]] std::optional<Finding> fragmentation(const Rank& rank, const Scope& scope, const Job& job);

} // namespace stepscope::advice
