#pragma once

#include "core/analysis/communication/Traffic.h"
#include "core/analysis/steps/Steps.h"

namespace stepscope {

/// One rank's collectives in one step.
struct RankStepCommunication {
    int rank = 0;
    std::optional<std::int64_t> step;
    // Sums over its collectives.
    TimeNs durationNs = 0;
    std::optional<TimeNs> waitNs;
    std::optional<TimeNs> transitNs;
    TimeNs causedWaitNs = 0; ///< As in Straggler.
    // Parts of the step's exposed communication that do not overlap. Empty where the profile does not tell.
    std::optional<TimeNs> exposedWaitNs;
    std::optional<TimeNs> bubbleNs;
    // Collectives on the host with no compute beside them, which count as idle time, and the waits among that.
    TimeNs onHostNs = 0;
    TimeNs hostWaitNs = 0;
};

using RankStep = std::pair<int, std::optional<std::int64_t>>;

/// What is kept of a rank to divide its exposed communication, once the other ranks are known.
struct ExposedTime {
    ExposedTime() = default;
    ExposedTime(const Rank& rank, const Scope& scope);

    /// Fills in the parts of each step, and the bubble. `collectives` are the rank's own.
    void divide(std::span<const Collective> collectives, std::map<RankStep, RankStepCommunication>& totals);

    int rankNumber = 0;
    std::vector<StepRow> steps;
    std::optional<TimeRange> whole;             ///< Of a rank without steps.
    bool hasKernels = false;                    ///< Otherwise only the profiler's totals tell what is exposed.
    Intervals exposed;                          ///< Where it has kernels.
    std::map<std::int64_t, TimeNs> receivingNs; ///< By step, where the profiler's totals give it.
    std::map<std::int64_t, TimeNs> workEndsNs;  ///< By step: when its last kernel or collective ends.
    Intervals bubble;                           ///< Not cut to where no kernel computes.
};

} // namespace stepscope
