#pragma once

#include "core/model/RankSet.h"
#include "core/model/Scope.h"
#include "core/table/Table.h"

namespace stepscope {

/// How the device spent a window. Compute, exposed communication and idle add up to the window, and compute includes
/// the overlap. What the profile does not tell is empty.
struct Breakdown {
    std::optional<TimeNs> computeNs;
    std::optional<TimeNs> communicationNs;
    std::optional<TimeNs> overlapNs;
    std::optional<TimeNs> exposedCommunicationNs;
    std::optional<TimeNs> idleNs;
};

struct StepRow {
    int rank = 0;
    Step step;
    Breakdown parts;
    bool isOutlier = false; ///< Far above the median of its rank's steps.
    bool hasStart = true;   ///< False where only totals give the step, whose range then starts at 0.
};

/// From the first kernel's or collective's start to the last one's end.
struct WholeRow {
    int rank = 0;
    std::optional<TimeRange> span;
    Breakdown parts;
};

struct StepStats {
    std::vector<StepRow> rows; ///< By rank and start.
    std::vector<WholeRow> whole;
    std::vector<Diagnostic> diagnostics;
};

[[nodiscard]] Breakdown breakdownOf(const Rank& rank, TimeRange window);
[[nodiscard]] std::vector<StepRow> stepRows(const Rank& rank, const Scope& scope);
[[nodiscard]] WholeRow wholeRow(const Rank& rank, const Scope& scope);
[[nodiscard]] StepStats stepStats(const RankSet& ranks, const Scope& scope, const Job& job);

/// The mean duration and parts of the steps, or of the ranks' whole spans where there are no steps.
struct MeanStep {
    std::int64_t count = 0; ///< Of the steps or spans; the rest is meaningless at 0.
    bool isOfSteps = false;
    TimeNs durationNs = 0;
    Breakdown parts;
};
[[nodiscard]] MeanStep meanStep(const StepStats& stats);

/// Each row leads to its step.
[[nodiscard]] Table stepsTable(std::vector<StepRow> rows);
[[nodiscard]] Table wholeTable(std::vector<WholeRow> rows);
[[nodiscard]] Report stepsReport(const StepStats& stats);

} // namespace stepscope
