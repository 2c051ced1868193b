#pragma once

#include "core/analysis/ranks/RankComparison.h"

namespace stepscope {

/// The medians over the ranks of one stage that were read.
struct StageRow {
    std::optional<int> stage; ///< Empty for ranks that have a bubble, but whose stage is unknown.
    std::vector<int> ranks;
    int typicalRank = 0; ///< The one with the median bubble.
    TimeNs stepNs = 0;
    std::optional<TimeNs> computeNs;
    std::optional<TimeNs> transferNs; ///< Of its sends and receives, waits aside.
    std::optional<TimeNs> bubbleNs;

    [[nodiscard]] std::optional<double> bubblePercent() const;
};

struct Schedule {
    std::vector<StageRow> stages; ///< Empty where there is no pipeline.
    std::optional<int> stageCount;
    /// Counted from the transfers of the first or the last stage, for a one-forward-one-backward schedule.
    std::optional<std::int64_t> microBatches;

    /// The share of the step that such a schedule leaves as a bubble, with equal stages.
    [[nodiscard]] std::optional<double> explainedPercent() const;
    /// The one with the largest bubble, or null.
    [[nodiscard]] const StageRow* idlest() const;
    /// The one that computes over a tenth longer than the median of the others, or null.
    [[nodiscard]] const StageRow* heavy() const;
};

[[nodiscard]] Schedule scheduleOf(const RankComparison& comparison);

/// A rank that has a row, and those that it reaches through the transfers of a pipeline, by stage.
[[nodiscard]] std::vector<const RankRow*> pipelineOf(int rank, const RankComparison& comparison);

/// When a rank has done its work of a step while other stages of its pipeline still have theirs, on its own clock.
[[nodiscard]] Intervals drainsOf(int rank, const RankComparison& comparison);

} // namespace stepscope
