#pragma once

#include "core/import/chrome/Dialect.h"

namespace stepscope::chrome {

/// Launches that only their link ties to their work are exported as flows of this category, for other viewers to draw.
/// Stepscope passes over them, since it has the links.
inline constexpr std::string_view kExportedLinkCategory = "stepscope_link";

/// Reads back what core/export adds to a trace, for the builder's rank alone; docs/export.md lists it.
[[nodiscard]] Dialect exportDialect();

} // namespace stepscope::chrome
