#pragma once

#include "core/model/RankBuilder.h"

namespace stepscope {

/// Puts a rank's CPU samples and queue sizes on the timeline. The pipeline stamps its records with the host's
/// monotonic clock, but no file says so, and some versions count from elsewhere; so they are taken to be on
/// `hostClock` only where that makes them overlap the events that are there.
void addPipelineCounters(ClockId hostClock, RankBuilder& builder);

} // namespace stepscope
