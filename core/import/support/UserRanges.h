#pragma once

#include "core/model/RankBuilder.h"

namespace stepscope {

/// Adds a range that a program named itself, through NVTX or ROCTx, to a host thread. The name says whether it is an
/// operator, a step or a region. `slice` has its times.
void addUserRange(RankBuilder& builder, TrackId thread, Slice slice, std::string_view name, std::string_view category);
/// The same for a mark.
void addUserMark(RankBuilder& builder, TrackId thread, TimeNs timeNs, std::string_view name, std::string_view category);

} // namespace stepscope
