#pragma once

#include "core/analysis/steps/Steps.h"
#include "views/common/FigureRow.h"
#include "views/common/Selection.h"

namespace stepscope::views {

/// The mean step, its parts and the slowest step, each leading to its page. Empty where nothing is known.
[[nodiscard]] std::vector<Figure> stepFigures(const StepStats& stats, Selection& selection);

} // namespace stepscope::views
