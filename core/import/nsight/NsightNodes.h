#pragma once

#include "core/import/discovery/Search.h"

namespace stepscope {

/// The ranks of reports that the nodes of one job wrote into a folder, numbered in the order of the files' names. Such
/// reports are of different hosts and began together; where they record neither, they are named like `node0`.
[[nodiscard]] std::vector<Capture> findNsightNodes(const Folder& folder, Search& search);

} // namespace stepscope
