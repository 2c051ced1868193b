#pragma once

#include "core/import/discovery/Search.h"

namespace stepscope {

/// A file of a profiler that names no ranks, with one capture for each device in it.
struct RecordedFile {
    std::vector<Capture> captures; ///< Each has its device's number in `rank`. Never empty.
    std::optional<TimeRange> time; ///< When it was recorded, on any clock that the files share.
};

/// Files that were recorded at the same time are one run. Its ranks are numbered in the order of the files.
[[nodiscard]] std::vector<Capture> joinConcurrentFiles(std::vector<RecordedFile> files);

} // namespace stepscope
