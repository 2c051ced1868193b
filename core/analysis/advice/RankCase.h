#pragma once

#include "core/analysis/causes/Gaps.h"
#include "core/analysis/causes/StepGraph.h"
#include "core/analysis/steps/Steps.h"

namespace stepscope::advice {

/// What the rules know about one rank.
class RankCase {
public:
    RankCase(const Rank& of, const Scope& within, const Job& running);

    /// The index of the window that holds `timeNs`, if any.
    [[nodiscard]] std::optional<std::size_t> windowAt(TimeNs timeNs) const;
    /// Of a few consecutive steps from the middle of the selection. It is built on first use, which only one thread may
    /// make.
    [[nodiscard]] const StepGraph& graph() const;
    /// The median of `valueOf(index)` over the graph's windows that are among `windows`.
    [[nodiscard]] TimeNs typicalInGraph(const std::function<TimeNs(std::size_t)>& valueOf) const;
    /// What a typical step saves in a replay with these factors.
    [[nodiscard]] TimeNs replayedSavingNs(const StepGraph::Factors& factorOf) const;

    const Rank& rank;
    const Scope& scope;
    const Job& job;
    RankActivity activity;
    /// The sound steps of the selection; of a server's, those of the kind that takes most of the time.
    std::vector<StepRow> steps;
    /// Of those steps, or else all the work. Where it is empty, no rule runs.
    std::vector<TimeRange> windows;
    TimeNs typicalStepNs = 0; ///< The median.
    std::vector<Gap> gaps;    ///< Less those that unrecorded work may explain.

private:
    mutable std::optional<StepGraph> m_graph;
};

} // namespace stepscope::advice
