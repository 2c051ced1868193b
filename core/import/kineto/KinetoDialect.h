#pragma once

#include "core/import/chrome/Dialect.h"

namespace stepscope::chrome {

/// PyTorch's profiler. It takes any trace, since a plain one is only the same with less in it.
[[nodiscard]] Dialect kinetoDialect();

// For the dialects that build on it.

/// Says what the categories of flows mean.
void declareFlowKinds(RankBuilder& builder);
/// A step for each marker on a host thread.
void addMarkedSteps(const TraceContent& content, RankBuilder& builder);

} // namespace stepscope::chrome
