#pragma once

#include "core/import/discovery/Grouping.h"

namespace stepscope {

/// Groups the captures of a folder as groupCaptures() does, less the traces with no device work that lie beside some
/// that have it: a server's front end. Such traces in the subfolders' runs `below`, as graph captures are, go too.
/// Each is reported. Traces are read, up to their first device event, only where there would be several runs.
[[nodiscard]] std::vector<CaptureGroup> groupWithoutHostOnlyTraces(std::vector<Capture> captures,
                                                                   std::vector<CaptureGroup>& below,
                                                                   const std::filesystem::path& folder, Search& search);

} // namespace stepscope
