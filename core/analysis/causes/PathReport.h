#pragma once

#include "core/analysis/causes/CriticalPath.h"

namespace stepscope {

[[nodiscard]] Message pieceTitle(PieceKind kind);

struct PathTotal {
    PieceKind kind = PieceKind::Wait;
    std::string type; ///< Empty for launches, waits and untraced host time, which are summed by kind.
    std::int64_t count = 0;
    TimeNs totalNs = 0;
    double percent = 0;
    Target longest;
};
/// The largest first.
[[nodiscard]] std::vector<PathTotal> pathTotals(const CriticalPaths& paths, const Job& job = {});

[[nodiscard]] Table pathStepsTable(std::vector<PathStep> steps);
/// Its type, or what the time without one is.
[[nodiscard]] Message titleOfTotal(const PathTotal& total);
[[nodiscard]] Table pathTotalsTable(std::vector<PathTotal> totals);
[[nodiscard]] Table pathPiecesTable(CriticalPaths paths);
[[nodiscard]] Report pathReport(CriticalPaths paths);

} // namespace stepscope
