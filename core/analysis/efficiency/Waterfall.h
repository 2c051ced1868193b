#pragma once

#include "core/analysis/efficiency/Efficiency.h"

namespace stepscope {

/// Of each step in the scope whose kernels were recorded. All exposed communication is in Waterfall::communicationNs.
[[nodiscard]] std::vector<StepEfficiency> stepEfficiencies(const Rank& rank, const Scope& scope,
                                                           const CostedCalls& costed, std::span<const Gap> gaps);

/// Its parts are rounded so that they add up to its window, which starts at 0.
[[nodiscard]] StepEfficiency meanOfSteps(const std::vector<StepEfficiency>& steps);

} // namespace stepscope
