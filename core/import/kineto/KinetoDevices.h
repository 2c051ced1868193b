#pragma once

#include "core/import/chrome/Dialect.h"

namespace stepscope::chrome {

/// Names the device of each stream, and leaves out what belongs to the other ranks of the file: their streams and
/// memory, and in a merged file their host processes. With no choice made, a merged file gives its first rank.
void keepChosenDevice(Trace& trace, RankBuilder& builder, const Job& job);

} // namespace stepscope::chrome
