#pragma once

#include "core/import/discovery/Search.h"

namespace stepscope {

/// The summaries in a folder, as one run. Reports the ranks of their run that have none.
[[nodiscard]] std::vector<Capture> findSummaries(const Folder& folder, Search& search);

} // namespace stepscope
