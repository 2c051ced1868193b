#pragma once

#include "core/import/discovery/Run.h"

namespace stepscope {

using RunsInFolder = std::function<Result<std::vector<Run>>(const std::filesystem::path& folder)>;

/// Unpacks an archive into the cache, and gives what `find` finds there, with the archive's own faults.
[[nodiscard]] Result<std::vector<Run>> runsInArchive(const std::filesystem::path& file, const RunsInFolder& find,
                                                     const Job& job);

} // namespace stepscope
