#pragma once

#include "core/import/chrome/TraceCollector.h"
#include "core/io/Json.h"

namespace stepscope::chrome {

/// The job's size and its groups from `distributedInfo`, and the stage that a serving engine puts in a file's name.
void readPlacement(JsonValue distributedInfo, RankBuilder& builder);

/// Gives regions such as `nccl:all_reduce` the size of their tensor, which old traces record nowhere else.
void sizeCollectiveRegions(TraceContent& content, RankBuilder& builder);

} // namespace stepscope::chrome
