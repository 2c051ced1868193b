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

/// Takes the value of a hardware metric such as `aic_mac_ratio` into the field of a Detail that it belongs to.
using MetricSink = void (*)(Detail& detail, double value);
/// Null for a metric that no analysis reads.
[[nodiscard]] MetricSink ascendMetric(std::string_view name);

/// Ascend puts quotes around a list of shapes, such as `"32,64;64,8"`.
[[nodiscard]] std::string_view withoutQuotes(std::string_view text);

} // namespace stepscope
