#pragma once

#include "core/base/Job.h"
#include "core/model/Scope.h"
#include "core/table/Table.h"

namespace stepscope {

/// The slices of some tracks that touch a range of time. Self time and wall time count only what lies within the range.
struct AreaSummary {
    // These are of the work: operators, runtime calls and device tasks, but no frames, annotations or waits.
    std::int64_t workCount = 0;
    TimeNs selfNs = 0; ///< Each slice less its children, added up over the tracks.
    TimeNs wallNs = 0; ///< The time in which at least one ran.
    /// The work first and then the rest, each with the largest self time first. A row leads to its longest slice.
    Table byName;
};

/// Of `area.time` and `area.tracks`. Where it names no tracks, the recorded ones count.
/// O(slices in the range * log tracks).
[[nodiscard]] AreaSummary summarizeArea(const std::vector<RankPtr>& ranks, const Scope& area, const Job& job = {});

} // namespace stepscope
