#pragma once

#include "core/import/discovery/Search.h"

namespace stepscope {

/// The SQLite export of an Nsight Systems report. Where several processes ran kernels, each of their devices is a
/// rank, in the order of the devices. The devices of a single process are left to openProfile().
[[nodiscard]] Result<std::vector<Capture>> findNsightDatabase(const std::filesystem::path& file);

} // namespace stepscope
