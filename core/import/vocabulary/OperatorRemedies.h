#pragma once

#include "core/model/Rank.h"

#include <set>

// What each framework and runtime offers where the device is busy, and how to record what the answers need.
namespace stepscope::remedies {

[[nodiscard]] Message forRecordingShapes(const Setup& setup);
[[nodiscard]] Message forRecordingModules(const Setup& setup);

[[nodiscard]] Message forFullPrecision(const Setup& setup, bool hasTf32);
/// The multiple of elements to which a matrix's sizes are best padded.
[[nodiscard]] std::int64_t alignmentOf(const Setup& setup, int elementBytes);
/// `operators` are the names in a chain of elementwise work, by which its pattern is known.
[[nodiscard]] Message forChain(const Setup& setup, const std::set<std::string>& operators, Phase phase);
[[nodiscard]] Message forRecomputing(const Setup& setup);

struct CostlySetting {
    Message evidence;
    Message fix;
};
/// The recorded environment variables and modes that cost time.
[[nodiscard]] std::vector<CostlySetting> costlySettings(const Rank& rank);

} // namespace stepscope::remedies
