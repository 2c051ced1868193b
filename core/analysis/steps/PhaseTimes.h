#pragma once

#include "core/model/Rank.h"

#include <map>

namespace stepscope {

/// For each phase, how long the device ran work of it that one step owns. Recomputing counts as backward.
struct PhaseTimes {
    std::optional<TimeNs> forwardNs;
    std::optional<TimeNs> backwardNs;
    std::optional<TimeNs> optimizerNs;
};

/// By step number. A step is left out where the phase of over a tenth of its work is not known. O(tasks).
[[nodiscard]] std::map<std::int64_t, PhaseTimes> phaseTimesOf(const Rank& rank);

} // namespace stepscope
