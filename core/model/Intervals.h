#pragma once

#include "core/base/FlatVector.h"
#include "core/base/Time.h"

namespace stepscope {

/// Ranges in order, none empty, with a gap between each two.
using Intervals = FlatVector<TimeRange>;

/// Turns any ranges into their union.
void unite(Intervals& ranges);
[[nodiscard]] Intervals subtracted(std::span<const TimeRange> from, std::span<const TimeRange> holes);

} // namespace stepscope
