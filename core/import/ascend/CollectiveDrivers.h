#pragma once

#include "core/model/RankBuilder.h"

namespace stepscope {

/// Whether a process holds collectives and their planes, rather than streams.
[[nodiscard]] bool isCollectivesProcess(std::string_view process);

/// Makes sub-tasks of the kernels that only drive a collective, and of a collective's twin on a stream. A driver
/// whose collective was not recorded stands for it. Call it once the timeline and all tables are read.
void markCollectiveDrivers(RankBuilder& builder);

} // namespace stepscope
