#pragma once

#include "core/model/DeviceTasks.h"

namespace stepscope {

/// Turns the markers of a rank's steps into windows that follow the device, and notes the steps that lack kernels.
/// docs/steps.md defines both.
void findWindows(Rank& rank, const DeviceTasks& tasks);

} // namespace stepscope
