#pragma once

#include "core/model/RankBuilder.h"
#include "core/model/StepMarkers.h"

namespace stepscope {

/// Settles the steps and spans of a rank whose recorded tracks are arranged, and returns its derived tracks, which
/// are not arranged yet and may be empty.
[[nodiscard]] std::vector<Track> deriveTracks(Rank& rank, RankBuilder& builder, const MarkerChoice& choice,
                                              const Job& job);

} // namespace stepscope
