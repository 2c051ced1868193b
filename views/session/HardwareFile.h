#pragma once

#include "core/analysis/efficiency/Hardware.h"

// The hardware file that the user chose, which holds for every profile.
namespace stepscope::views {

/// Empty for none. GUI thread only, as is the next.
[[nodiscard]] std::filesystem::path hardwareFile();
void setHardwareFile(const std::filesystem::path& file);

/// No rows for an empty path. Call it on a worker.
[[nodiscard]] Result<Hardware> readHardware(const std::filesystem::path& file);

} // namespace stepscope::views
