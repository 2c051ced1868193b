#pragma once

#include "core/model/RankBuilder.h"

namespace stepscope {

/// The number of device tasks whose launch has returned and which have not started. Empty where tasks have no links.
[[nodiscard]] FlatVector<Sample> launchQueueSamples(const Rank& rank, const Job& job);

/// Adds a counter of those samples, if there are any.
void addLaunchQueue(FlatVector<Sample> samples, RankBuilder& builder);

/// That counter, or null.
[[nodiscard]] const Counter* launchQueueOf(const Rank& rank);

} // namespace stepscope
