#pragma once

#include "core/model/RankBuilder.h"

namespace stepscope {

/// Orders points so that those of one flow lie together, in time order.
void sortFlowPoints(std::span<FlowPoint> points, std::span<const Label> labels, const Job& job);

struct FlowContext {
    std::span<const Track* const> tracks;      ///< By FlowPoint::track; null for one that was empty.
    const std::map<StringId, FlowKind>& kinds; ///< By category.
    LabelId linkLabel{};                       ///< For the flows that only link ids tie.
};

/// Binds sorted points to slices, sets the launchers of device work from link ids and flows, and stores the flows in
/// the rank with their index. Tracks must be arranged and numbered.
void bindFlows(Rank& rank, FlatVector<FlowPoint> points, const FlowContext& context, const Job& job);

} // namespace stepscope
