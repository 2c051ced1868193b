#pragma once

#include "core/import/discovery/Search.h"

namespace stepscope {

/// The SQLite export of an Nsight Systems report. Each process that ran kernels is a rank, in the order of their
/// devices.
[[nodiscard]] Result<std::vector<Capture>> findNsightDatabase(const std::filesystem::path& file);

} // namespace stepscope
