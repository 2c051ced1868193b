#pragma once

#include "core/import/discovery/Search.h"

namespace stepscope {

inline constexpr std::string_view kAscendOutputFolder = "ASCEND_PROFILER_OUTPUT";

/// The ranks of a `*_ascend_pt`, `*_ascend_ms` or `PROF_*` folder, or of files that were copied out of one.
[[nodiscard]] std::vector<Capture> findAscendCaptures(const Folder& folder, Search& search);

/// An Ascend database under any name.
[[nodiscard]] Result<std::vector<Capture>> findAscendDatabase(const std::filesystem::path& file);

/// The `rank_id` in msprof's `info.json.N` in a `device_N` folder.
[[nodiscard]] std::optional<int> rankOfDeviceFolder(const Folder& folder);

/// Whether a file of this name is read where it lies in an Ascend profile.
[[nodiscard]] bool isAscendFileName(std::string_view name);

} // namespace stepscope
