#pragma once

#include "core/analysis/causes/DependencyGraph.h"
#include "core/analysis/causes/Gaps.h"

namespace stepscope {

/// `host`, `runtime`, `kernel`, `copy`, `communication`, `launch` or `wait`.
[[nodiscard]] std::string_view pieceKey(PieceKind kind);

/// A long run's path has millions of these, so CriticalPaths looks their names up when asked.
struct PathPiece {
    TimeRange range; ///< On the clock of the step's rank, so that the pieces tile the step.
    Work work;
};

struct PathStep {
    int rank = 0;
    std::optional<std::int64_t> step; ///< Empty where the rank has no steps, and its whole work stands for one.
    TimeRange range;
    TimeNs estimatedNs = 0; ///< Of the replay.
    std::size_t firstPiece = 0;
    std::optional<TimeNs> hostNs; ///< The marker less the time that the host is blocked in it.
    bool isHostLimited = false;   ///< The host's own time sets the estimate.
};

/// From an operator's type or name, a role, a kind of piece or `compute` to the factor for its durations.
using Scales = std::map<std::string, double, std::less<>>;

struct CriticalPaths {
    struct Followed {
        RankPtr rank;
        TimeNs shiftNs = 0; ///< From its clock to that of the steps.
    };

    std::vector<PathStep> steps;
    FlatVector<PathPiece> pieces; ///< Step after step, in time order.
    std::map<int, Followed> ranks;
    std::vector<Diagnostic> diagnostics;

    /// `piece` must be an element of `pieces`.
    [[nodiscard]] const PathStep& stepOf(const PathPiece& piece) const;
    /// On the clock of its own rank.
    [[nodiscard]] Target targetOf(const PathPiece& piece) const;
    [[nodiscard]] std::string_view trackOf(const PathPiece& piece) const;
    [[nodiscard]] std::string_view nameOf(const PathPiece& piece) const;
    /// Empty for launches, waits and untraced time.
    [[nodiscard]] std::string_view typeOf(const PathPiece& piece) const;
};

/// The pieces of a long run take hundreds of megabytes, which the steps' times do not need.
enum class PathDetail : std::uint8_t { Pieces, StepsOnly };

/// The paths of the lowest rank's steps, through other ranks where it waited for them at a collective. Of many ranks,
/// only the few that cause the most wait are followed.
[[nodiscard]] CriticalPaths criticalPaths(const RankSet& ranks, const Scope& scope, const Scales& scales,
                                          const Job& job, PathDetail detail = PathDetail::Pieces);

} // namespace stepscope
