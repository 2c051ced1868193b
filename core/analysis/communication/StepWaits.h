#pragma once

#include "core/analysis/communication/StepParts.h"
#include "core/analysis/steps/Steps.h"

namespace stepscope {

/// Two parts of a step's exposed communication that do not overlap.
struct StepWaits {
    std::optional<TimeNs> waitNs; ///< For other ranks, in collectives. Empty where the profile does not tell.
    TimeNs bubbleNs = 0;          ///< For other stages of a pipeline.
};

/// By rank number and step number; a step with neither may be absent. It reads the ranks of `ranks`, and the other
/// stages of their pipelines.
[[nodiscard]] std::map<RankStep, StepWaits> stepWaits(const RankSet& ranks, const Scope& scope, const Job& job);

/// The stage of each rank of a pipeline, and the bubble of each of its steps.
struct Bubbles {
    /// Reads ranks as stepWaits() does.
    Bubbles(const RankSet& ranks, const Scope& scope, const Job& job);

    void addTo(std::span<StepRow> rows) const;

    std::map<int, std::optional<int>> stages;
    std::map<RankStep, std::optional<TimeNs>> byRankAndStepNs;
    std::vector<Diagnostic> diagnostics;
};

/// Gives the steps their stages and bubbles. Where there is no pipeline, no rank is read.
void addBubbles(StepStats& stats, const RankSet& ranks, const Scope& scope, const Job& job);

} // namespace stepscope
