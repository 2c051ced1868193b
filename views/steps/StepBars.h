#pragma once

#include "core/analysis/steps/Steps.h"
#include "views/charts/BarChart.h"

namespace stepscope::views {

/// A bar for each row: compute, overlap, exposed communication, idle and unrecorded time. It marks outliers, and
/// where they matter the steps' kinds and their markers' lengths.
[[nodiscard]] BarData stepBars(const std::vector<StepRow>& rows);
/// The same for each rank's whole span, where there are no steps.
[[nodiscard]] BarData wholeBars(const std::vector<WholeRow>& rows);
/// Iteration interval, forward and backward, and tail. It has no series where the producer records none.
[[nodiscard]] BarData phaseBars(const std::vector<StepRow>& rows);

[[nodiscard]] QColor colorOfStepKind(StepKind kind);
[[nodiscard]] std::vector<StepRow> rowsOfRank(const std::vector<StepRow>& rows, int rank);
/// `rows` must not be empty.
[[nodiscard]] const StepRow& slowestOf(const std::vector<StepRow>& rows);
[[nodiscard]] Target targetOf(const StepRow& row);

} // namespace stepscope::views
