#pragma once

#include "core/model/Rank.h"

// What must hold for every rank that loads, however damaged its files. Each check throws std::logic_error.
namespace stepscope::test {

void require(bool holds, const char* contract);

/// Order, ranges and text.
void checkModel(const Rank& rank);

struct Trial {
    RankPtr rank;
    RankPtr peer;                 ///< A sound rank with a higher number, for what compares ranks.
    std::filesystem::path folder; ///< For files that are written.
};

/// Together they run every analysis, the export, summaries, the cache's image and SQL.
[[nodiscard]] std::span<void (*const)(const Trial&)> rankTrials();

} // namespace stepscope::test
