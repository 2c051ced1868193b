#pragma once

#include "core/import/discovery/Run.h"

namespace stepscope {

/// The files that the runs are read from, and the archives that hold them.
[[nodiscard]] std::vector<std::filesystem::path> inputFilesOf(std::span<const Run> runs);

/// Fails where a file at `path` would replace or hide one of `inputs`, a profiler's trace, or a file of a profiler's
/// folder.
[[nodiscard]] Result<> checkOutputPath(const std::filesystem::path& path,
                                       std::span<const std::filesystem::path> inputs);

} // namespace stepscope
