#pragma once

#include "core/model/Track.h"

namespace stepscope {

/// For each slice, the first thread on which it nests properly or follows the others.
[[nodiscard]] std::vector<std::uint32_t> threadsWithoutOverlap(const Track& track);

} // namespace stepscope
