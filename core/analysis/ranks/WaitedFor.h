#pragma once

#include "core/analysis/ranks/RankComparison.h"

namespace stepscope {

/// The rank that the evidence shows to hold the others up.
struct WaitedFor {
    Straggler straggler;
    double share = 0;  ///< Of the waits that any rank causes in a typical step.
    TimeNs costNs = 0; ///< In a typical step: its delay, as far as no compute hides it.
    int longestWaiter = 0;
    /// Its only step is this much shorter than that of the one that waits, so it began late. Otherwise 0.
    TimeNs lateStartNs = 0;
};

/// Empty where no rank causes most of the waits or stands out in its stage, or where it costs under 1% of the step.
[[nodiscard]] std::optional<WaitedFor> waitedFor(const RankComparison& comparison);

/// A headline, such as "The other ranks wait for rank 5, which was not profiled".
[[nodiscard]] Message titleOf(const WaitedFor& waited);

} // namespace stepscope
