#pragma once

#include "core/import/discovery/Search.h"

namespace stepscope {

/// The ranks of msprof-analyze's `cluster_analysis_output`, if `folder` holds its tables. They are read here, once for
/// all ranks.
[[nodiscard]] std::vector<Capture> findAscendCluster(const Folder& folder, Search& search);

} // namespace stepscope
