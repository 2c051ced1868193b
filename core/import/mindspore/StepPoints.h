#pragma once

#include "core/io/Json.h"
#include "core/model/RankBuilder.h"

namespace stepscope {

/// The operators with which a graph's forward pass starts and its backward pass ends.
struct GraphPoints {
    std::optional<std::int64_t> graph; ///< Empty where the file names none.
    std::string forwardStart;
    std::string backwardEnd;
};

/// Of `step_trace_point_info.json`. They become facts of the rank too.
[[nodiscard]] std::vector<GraphPoints> readStepPoints(JsonValue root, RankBuilder& builder);
/// Marks them in the memory of each graph that has nodes of these names. Where no file names them, the
/// operators' scopes tell.
void markStepPoints(std::span<const GraphPoints> all, RankBuilder& builder);

} // namespace stepscope
