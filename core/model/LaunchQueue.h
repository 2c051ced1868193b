#pragma once

#include "core/model/DeviceTasks.h"
#include "core/model/RankBuilder.h"

namespace stepscope {

/// Adds a counter of the device tasks whose launch has returned and which have not started, where tasks have links.
void addLaunchQueue(const DeviceTasks& tasks, RankBuilder& builder);

/// That counter, or null.
[[nodiscard]] const Counter* launchQueueOf(const Rank& rank);

} // namespace stepscope
