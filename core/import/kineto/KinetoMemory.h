#pragma once

#include "core/import/chrome/ChunkParser.h"

namespace stepscope::chrome {

/// Turns `[memory]` events into allocations, and into curves unless the trace brings its own.
void addMemoryEvents(std::span<MemoryEvent> events, RankBuilder& builder, bool withCurves, const Job& job);

} // namespace stepscope::chrome
