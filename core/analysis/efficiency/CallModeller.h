#pragma once

#include "core/analysis/efficiency/CostedCalls.h"

namespace stepscope {

/// Works out what one call is from its operator and its tasks: its name, its cost and its type. It counts nothing.
[[nodiscard]] CallKind modelCall(const Rank& rank, const Origins& origins, const CostedCall& call,
                                 const std::vector<const Slice*>& tasks);

} // namespace stepscope
