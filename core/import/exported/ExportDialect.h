#pragma once

#include "core/import/chrome/Dialect.h"

namespace stepscope::chrome {

/// Reads back what core/export adds to a trace, for the builder's rank alone; docs/export.md lists it.
[[nodiscard]] Dialect exportDialect();

} // namespace stepscope::chrome
