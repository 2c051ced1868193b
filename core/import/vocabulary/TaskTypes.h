#pragma once

#include "core/model/Slice.h"

namespace stepscope {

struct TaskMeaning {
    Role role = Role::Other; ///< Unless the task is a part of a collective.
    std::string_view core;   ///< One of `cores`, or empty.
};

/// Of a `Task Type` or an `Accelerator Core`, which versions spell in many ways.
[[nodiscard]] TaskMeaning ascendTask(std::string_view taskType);

/// Of a task whose type is given as `Other`, as some versions do for every task.
[[nodiscard]] TaskMeaning untypedAscendTask(std::string_view name);

/// Whether a kernel of this name only drives a collective, such as `allreduceAicpuKernel`.
[[nodiscard]] bool drivesCollective(std::string_view kernelName);

/// The metric that a column such as `aic_mac_ratio` belongs to, if any.
[[nodiscard]] std::vector<MetricIndex> ascendMetrics(std::string_view column);

/// Ascend puts quotes around a list of shapes, such as `"32,64;64,8"`.
[[nodiscard]] std::string_view withoutQuotes(std::string_view text);

} // namespace stepscope
