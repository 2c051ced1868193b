#pragma once

#include "core/report/Document.h"

namespace stepscope::report {

/// One page that holds its style and pictures, runs no script and loads nothing.
[[nodiscard]] std::string htmlOf(const Document& document);

} // namespace stepscope::report
