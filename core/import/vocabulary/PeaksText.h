#pragma once

#include <string_view>

namespace stepscope::vocabulary {

/// peaks.csv, which the build puts into the program. docs/efficiency.md explains its columns.
[[nodiscard]] std::string_view peaksText();

} // namespace stepscope::vocabulary
