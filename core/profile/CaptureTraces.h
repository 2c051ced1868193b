#pragma once

#include "core/import/discovery/Search.h"

namespace stepscope {

/// Serving engines write the traces of their graph captures into a folder `capture_traces` beside a run's own traces.
/// Claims that folder, and lets each of the traces `beside` it read the captures of its rank with it.
void attachCaptureTraces(std::vector<Capture>& beside, const Folder& folder, Search& search);

} // namespace stepscope
