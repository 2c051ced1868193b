#pragma once

#include "core/import/xplane/XSpace.h"

#include <map>

namespace stepscope::xplane {

/// On ROCm a thread has two lines with unrelated ids: one for its runtime calls, and one for XLA's ranges. Gives the
/// second for each first, by their places in the plane, where only one line has a range of the right instruction around
/// every launch.
[[nodiscard]] std::map<std::size_t, std::size_t> threadsOfLaunchLines(const Plane& host, const Job& job);

} // namespace stepscope::xplane
