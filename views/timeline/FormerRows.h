#pragma once

#include "core/model/Rank.h"
#include "core/store/Notes.h"

namespace stepscope::views {

/// Gives the choices that release 0.1 stored for a rank's rows the keys that those rows have now. It showed the
/// profiler's marks in the groups of their processes, and a host thread with a device's pid in that device's.
void renameFormerRows(TrackChoices& choices, const Rank& rank);

} // namespace stepscope::views
