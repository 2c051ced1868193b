#pragma once

#include "core/model/RankBuilder.h"

namespace stepscope {

/// Orders points so that those of one flow lie together, in time order.
void sortFlowPoints(std::span<FlowPoint> points, std::span<const Label> labels, const Job& job);

/// Sets the launcher of each device slice that shares a link id with a runtime call. Tracks must be arranged and
/// numbered. It writes only Slice::launcher, so it may run beside pairFlowPoints().
void joinLinks(Rank& rank, const Job& job);

/// Binds sorted points to slices, and returns the flows between them.
[[nodiscard]] FlatVector<Flow> pairFlowPoints(const Rank& rank, std::span<const FlowPoint> points,
                                              const std::map<StringId, FlowKind>& kinds, const Job& job);

/// Completes launchers from flows and flows from launchers, and stores the flows in the rank with their index.
void storeFlows(Rank& rank, FlatVector<Flow> recorded, LabelId linkLabel, const Job& job);

} // namespace stepscope
