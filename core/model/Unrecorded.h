#pragma once

#include "core/model/DeviceTasks.h"
#include "core/model/Intervals.h"

namespace stepscope {

/// The parts of `gaps` in which the device may have been busy with work that the profile lacks: where a launched
/// kernel does not start for over a millisecond and nothing explains it, where launches go on after the last recorded
/// kernel, and the steps that lack kernels. Copies are left out.
[[nodiscard]] Intervals unrecordedTime(const Rank& rank, const DeviceTasks& tasks, std::span<const TimeRange> gaps);

} // namespace stepscope
