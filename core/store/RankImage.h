#pragma once

#include "core/base/Job.h"
#include "core/model/Rank.h"

namespace stepscope {

/// Writes a rank as it lies in memory, with checksums. Only the build that wrote an image can read it.
void writeRankImage(const Rank& rank, std::string_view key, AtomicFile& file, const Job& job);

/// A rank whose flat vectors are views of the mapped file. Null where the file is damaged or has another key.
[[nodiscard]] RankPtr mapRankImage(const InputFile& file, std::string_view key, const Job& job);

} // namespace stepscope
