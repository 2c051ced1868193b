#pragma once

#include "core/import/ascend/AscendFiles.h"

namespace stepscope {

/// The samples of the host's processors and memory, and of the links between devices, as counters.
void readAscendSystemCounters(const Database& database, const DeviceTracks& devices, RankBuilder& builder);

/// Says which tables were not read. Call it after all that are.
void listUnreadTables(const Database& database, RankBuilder& builder);
/// Says which files in the profiler's output folders are of no kind that is read.
void listUnreadFiles(const AscendFiles& files, RankBuilder& builder);

} // namespace stepscope
