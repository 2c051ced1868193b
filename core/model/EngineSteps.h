#pragma once

#include "core/model/StepMarkers.h"

namespace stepscope {

/// A step for each iteration of a serving engine. Each lasts until the next begins, but not through a wait for
/// requests.
[[nodiscard]] std::vector<Step> engineSteps(const Rank& rank, const DeviceTasks& tasks, const MarkerChoice& choice,
                                            Diagnostics& diagnostics);

} // namespace stepscope
