#pragma once

#include "core/analysis/ranks/Schedule.h"

namespace stepscope {

/// Each row leads to a typical step of its rank.
[[nodiscard]] Table rankRowsTable(std::vector<RankRow> rows);
[[nodiscard]] Table stagesTable(std::vector<StageRow> rows);
[[nodiscard]] Report ranksReport(const RankComparison& comparison);

} // namespace stepscope
