#pragma once

#include "core/model/RankSet.h"
#include "core/table/Table.h"

namespace stepscope {

/// One rank's part in a collective.
struct Collective {
    int rank = 0;
    SliceId slice = SliceId::None; ///< None where only the producer's analysis lists it.
    std::string name;
    std::string type;
    std::string group; ///< Empty where none is recorded.
    std::optional<std::int64_t> step;
    std::optional<TimeNs> startNs;
    std::optional<TimeNs> durationNs;
    std::optional<TimeNs> waitNs;
    std::optional<TimeNs> transitNs;
    std::optional<std::int64_t> bytes;
    CollectiveKind kind = CollectiveKind::Other;

    [[nodiscard]] std::optional<Target> target() const;
};

/// A rank's collectives in start order, with what the producer recorded about each.
[[nodiscard]] std::vector<Collective> collectivesOf(const Rank& rank);

/// Places in a list of collectives, by rank, of two or more that are one collective.
using Match = std::vector<std::size_t>;

/// Matching collectives have the same group and the same place in its order; with no group, the name stands for it.
/// Sends and receives match nothing. Where ranks disagree on a group's count, it is matched within each step, and what
/// still disagrees is reported. `all` holds each rank's collectives in start order, rank after rank.
[[nodiscard]] std::vector<Match> matchCollectives(const std::vector<Collective>& all, Diagnostics& diagnostics);

/// The member with the shortest duration, which arrived last.
[[nodiscard]] std::size_t lastToArrive(const std::vector<Collective>& all, const Match& match);

/// The collective of `other` that matches a slice of `rank`, or SliceId::None. Linear in their device slices.
[[nodiscard]] SliceId matchingCollective(const Rank& rank, SliceId slice, const Rank& other);

} // namespace stepscope
