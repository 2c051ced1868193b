#pragma once

#include "core/model/Step.h"

namespace stepscope::vocabulary {

/// What the name of a Marker::Iteration says.
[[nodiscard]] Iteration iterationOf(std::string_view name);

} // namespace stepscope::vocabulary
