#pragma once

#include "core/analysis/DependencyGraph.h"
#include "core/analysis/Gaps.h"

namespace stepscope {

/// `host`, `runtime`, `kernel`, `copy`, `communication`, `launch` or `wait`.
[[nodiscard]] std::string_view pieceKey(PieceKind kind);
[[nodiscard]] Message pieceTitle(PieceKind kind);

struct PathPiece {
    std::optional<std::int64_t> step;
    PieceKind kind = PieceKind::Wait;
    TimeRange range; ///< On the clock of the step's rank, so that the pieces tile the step.
    Target target;   ///< On the clock of its own rank.
    std::string track;
    std::string name;
    std::string type;
};

struct PathStep {
    int rank = 0;
    std::optional<std::int64_t> step; ///< Empty where the rank has no steps, and its whole work stands for one.
    TimeRange range;
    TimeNs estimatedNs = 0; ///< Of the replay.
};

/// From an operator's type or name, a role, a kind of piece or `compute` to the factor for its durations.
using Scales = std::map<std::string, double, std::less<>>;

struct CriticalPaths {
    std::vector<PathStep> steps;
    std::vector<PathPiece> pieces; ///< Step after step, in time order.
    std::vector<Diagnostic> diagnostics;
};

/// The paths of the lowest rank's steps, through other ranks where it waited for them at a collective. Of many ranks,
/// only the few that cause the most wait are followed.
[[nodiscard]] CriticalPaths criticalPaths(const RankSet& ranks, const Scope& scope, const Scales& scales,
                                          const Job& job);

/// Within one rank, for a window of it: each stretch of the path and what it is spent on.
[[nodiscard]] std::vector<std::pair<TimeRange, Work>> pathWithinRank(const RankActivity& activity, TimeRange window);

struct PathTotal {
    PieceKind kind = PieceKind::Wait;
    std::string type; ///< Empty for launches, waits and untraced host time, which are summed by kind.
    std::int64_t count = 0;
    TimeNs totalNs = 0;
    double percent = 0;
    Target longest;
};
/// The largest first.
[[nodiscard]] std::vector<PathTotal> pathTotals(const std::vector<PathPiece>& pieces);

[[nodiscard]] Table pathStepsTable(std::vector<PathStep> steps);
[[nodiscard]] Table pathTotalsTable(std::vector<PathTotal> totals);
[[nodiscard]] Table pathPiecesTable(std::vector<PathPiece> pieces);
[[nodiscard]] Report pathReport(CriticalPaths paths);

} // namespace stepscope
