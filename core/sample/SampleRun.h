#pragma once

#include "core/import/discovery/Run.h"

namespace stepscope {

/// The built-in synthetic profile behind `--demo`.
[[nodiscard]] Run sampleRun();

} // namespace stepscope
