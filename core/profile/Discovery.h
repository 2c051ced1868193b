#pragma once

#include "core/import/discovery/Run.h"

namespace stepscope {

/// The runs at `path`: a profile folder, a folder above or inside one, an archive of one, or one file. Never empty;
/// the error names the path, the cause and what was looked for. Throws Cancelled.
[[nodiscard]] Result<std::vector<Run>> discoverRuns(const std::filesystem::path& path, const Job& job = {});

/// Whether a file or folder, by its absolute path, belongs to the layout of a profiler's folder above it.
[[nodiscard]] bool isPartOfProfile(const std::filesystem::path& file);

} // namespace stepscope
