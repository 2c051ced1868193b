#pragma once

#include "core/import/chrome/Dialect.h"

namespace stepscope::chrome {

/// `trace_view.json` and msprof's timelines, which tell roles by process and thread rather than by category.
[[nodiscard]] Dialect ascendDialect();
/// The same for one of a rank's several files. It leaves markCollectiveDrivers() to the caller.
[[nodiscard]] Dialect ascendPartDialect();

} // namespace stepscope::chrome
