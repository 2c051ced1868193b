#pragma once

#include "core/model/Rank.h"

namespace stepscope {

/// For a rank without steps, a name that repeats and that the user might choose as the marker: the rarest, and of those
/// the longest. It may as well be a layer of the model. Empty where nothing repeats.
[[nodiscard]] std::string suggestedMarker(const Rank& rank);

/// Says that a rank has no steps, and how to get some.
[[nodiscard]] Message noStepsHint(const Rank& rank);

} // namespace stepscope
