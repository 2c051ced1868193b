#pragma once

#include "core/query/Schema.h"

// The tables `slices` and `instants`.
namespace stepscope {

[[nodiscard]] SqlColumns sliceColumns();
[[nodiscard]] RankRows sliceRows(const Rank& rank, const Scope& scope);
[[nodiscard]] RankRows instantRows(const Rank& rank, const Scope& scope);

} // namespace stepscope
