#pragma once

#include "core/analysis/communication/Traffic.h"

namespace stepscope {

/// Gives each collective and link its group, each collective its size, and each member of a pipeline group its stage.
/// Makes the ends of links global where it can. Call it once, after the last rank was added.
void settleGroups(Traffic& traffic, Diagnostics& diagnostics);

/// The ranks of the job that were not read, as far as the others name them.
[[nodiscard]] std::vector<int> missingRanks(const Traffic& traffic);

} // namespace stepscope
