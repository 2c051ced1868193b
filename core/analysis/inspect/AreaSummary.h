#pragma once

#include "core/base/Job.h"
#include "core/model/Scope.h"
#include "core/table/Table.h"

namespace stepscope {

/// The slices of some tracks that touch a range of time, whatever their roles.
struct AreaSummary {
    std::int64_t count = 0;
    TimeNs totalNs = 0;  ///< Whole durations; nested slices each count.
    TimeNs insideNs = 0; ///< Only the parts within the range.
    Table byName;        ///< Largest total first. A row leads to its longest slice.
};

/// Of `area.time` and `area.tracks`. Where it names no tracks, the recorded ones count. O(slices in the range).
[[nodiscard]] AreaSummary summarizeArea(const std::vector<RankPtr>& ranks, const Scope& area, const Job& job = {});

} // namespace stepscope
