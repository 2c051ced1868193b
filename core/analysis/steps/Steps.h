#pragma once

#include "core/analysis/shared/Caveats.h"
#include "core/analysis/steps/PhaseTimes.h"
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
    std::optional<TimeNs> unrecordedNs; ///< A part of the idle time, in which the device may have been busy.
};

struct StepRow {
    int rank = 0;
    Step step;
    Breakdown parts;
    bool isOutlier = false; ///< Far above the median of its rank's steps of the same kind.
    bool hasStart = true;   ///< False where only totals give the step, whose range then starts at 0.
    StepCaveat caveat = StepCaveat::None;
    PhaseTimes phases; ///< Only stepStats() gives them.
    // Only the other ranks tell these; see addBubbles().
    std::optional<int> stage;
    std::optional<TimeNs> bubbleNs; ///< A part of the exposed communication.

    // Empty where the device marks the step.
    [[nodiscard]] std::optional<TimeNs> hostStartNs() const { return ifOnHost(step.marker.startNs); }
    [[nodiscard]] std::optional<TimeNs> hostDurationNs() const { return ifOnHost(step.marker.durationNs()); }
    [[nodiscard]] std::optional<TimeNs> lagNs() const { return ifOnHost(step.lagNs()); }
    [[nodiscard]] std::optional<TimeNs> ifOnHost(TimeNs timeNs) const
    {
        return step.source == StepSource::Trace ? std::nullopt : std::optional(timeNs);
    }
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
    bool mayHavePipeline = false;
};

/// Whether a rank has a stage, or anything that may be a send or a receive.
[[nodiscard]] bool mayBeInPipeline(const Rank& rank);

[[nodiscard]] Breakdown breakdownOf(const Rank& rank, TimeRange window);
[[nodiscard]] std::vector<StepRow> stepRows(const Rank& rank, const Scope& scope);
[[nodiscard]] WholeRow wholeRow(const Rank& rank, const Scope& scope);
[[nodiscard]] StepStats stepStats(const RankSet& ranks, const Scope& scope, const Job& job);

/// Those that count in means: of each rank, the steps without a caveat, or else those with the mildest.
[[nodiscard]] std::vector<StepRow> soundSteps(std::span<const StepRow> rows);

/// The kind of iteration that takes most of the rows' time.
[[nodiscard]] StepKind mainKindOf(std::span<const StepRow> rows);
[[nodiscard]] bool areInferred(std::span<const StepRow> rows);

/// The mean duration and parts of the sound steps, or of the ranks' whole spans where there are no steps.
struct MeanStep {
    std::int64_t count = 0; ///< Of the steps or spans; the rest is meaningless at 0.
    bool isOfSteps = false;
    TimeNs durationNs = 0;
    Breakdown parts;
    // Empty where no step has a marker on the host.
    std::optional<TimeNs> hostDurationNs;
    std::optional<TimeNs> lagNs;
};
[[nodiscard]] MeanStep meanStep(const StepStats& stats);

/// A serving engine's iterations of one kind, on one rank.
struct KindRow {
    int rank = 0;
    StepKind kind = StepKind::None;
    MeanStep mean;
    std::optional<std::int64_t> tokens; ///< Of all its iterations.
};
/// Empty where no step has a kind.
[[nodiscard]] std::vector<KindRow> kindRows(std::span<const StepRow> rows);
[[nodiscard]] Table kindsTable(std::vector<KindRow> rows);

/// Each row leads to its step.
[[nodiscard]] Table stepsTable(std::vector<StepRow> rows);
[[nodiscard]] Table wholeTable(std::vector<WholeRow> rows);
[[nodiscard]] Report stepsReport(const StepStats& stats);

} // namespace stepscope
