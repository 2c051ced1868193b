#pragma once

#include "core/analysis/communication/Traffic.h"

namespace stepscope {

/// Places in Traffic::collectives, by rank, of two or more that are one collective.
using Match = std::vector<std::size_t>;

/// Settles the groups, and matches collectives by group and sequence number, or else by their order within a step.
/// Sends and receives match nothing. What the ranks disagree about is reported, and not matched.
[[nodiscard]] std::vector<Match> matchCollectives(Traffic& traffic, Diagnostics& diagnostics);

/// The member with the shortest duration, which arrived last.
[[nodiscard]] std::size_t lastToArrive(const Traffic& traffic, const Match& match);

/// A broadcast or a reduce may end on one rank long before another has come.
[[nodiscard]] bool mayEndTogether(const Collective& collective);

/// The collective of `other` that matches a slice of `rank`, or SliceId::None. Linear in their device slices.
[[nodiscard]] SliceId matchingCollective(const Rank& rank, SliceId slice, const Rank& other);

} // namespace stepscope
