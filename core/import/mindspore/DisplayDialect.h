#pragma once

#include "core/import/chrome/Dialect.h"

namespace stepscope::chrome {

/// The timeline that MindSpore makes for display, whose processes and threads have fixed numbers.
[[nodiscard]] Dialect displayDialect();

} // namespace stepscope::chrome
