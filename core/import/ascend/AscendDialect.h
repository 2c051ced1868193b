#pragma once

#include "core/import/chrome/Dialect.h"

namespace stepscope::chrome {

/// `trace_view.json` and msprof's timelines, which tell roles by process and thread rather than by category.
[[nodiscard]] Dialect ascendDialect();

} // namespace stepscope::chrome
