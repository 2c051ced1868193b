#pragma once

#include "core/model/DeviceTasks.h"

namespace stepscope {

struct InferredSteps {
    std::vector<Step> steps; ///< Empty where nothing clearly comes once an iteration.
    std::string name;
};

/// From one occurrence to the next of an optimizer's step, the loader's call, the sampler, or one graph's launch.
[[nodiscard]] InferredSteps inferSteps(const Rank& rank, const DeviceTasks& tasks);

} // namespace stepscope
