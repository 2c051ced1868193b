#pragma once

#include "core/analysis/steps/Steps.h"
#include "views/session/Session.h"
#include "views/widgets/FigureRow.h"

namespace stepscope::views {

/// The mean step, its parts and the slowest step, each leading to its page. Empty where nothing is known.
[[nodiscard]] std::vector<Figure> stepFigures(const StepStats& stats, Session& session);

} // namespace stepscope::views
