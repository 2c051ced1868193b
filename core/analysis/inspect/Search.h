#pragma once

#include "core/analysis/inspect/SliceSet.h"
#include "core/table/Table.h"

namespace stepscope {

/// Must be safe from several threads at once.
using TextMatcher = std::function<bool(std::string_view)>;

/// Matches text that holds `part`, with ASCII letters in any case.
[[nodiscard]] TextMatcher partMatcher(std::string_view part);

struct SearchResult {
    SliceSets matches;
    std::optional<Error> unreadArguments; ///< Why arguments could not be searched; names still were.
};

/// The recorded slices and instants whose name or type matches, or with `inArguments` the JSON text of their
/// arguments. Names cost one match for each distinct one; arguments cost a pass over the source.
[[nodiscard]] SearchResult searchSlices(const std::vector<RankPtr>& ranks, const TextMatcher& matches, bool inArguments,
                                        const Job& job = {});

/// A slice's place in time order across ranks.
struct SlicePlace {
    TimeNs startNs = 0; ///< With its rank's shift.
    SliceRef slice;

    auto operator<=>(const SlicePlace&) const = default;
};

struct NeighbourInSets {
    SliceRef slice;
    std::size_t position = 0; ///< From 0, in time order.
};

/// The member that follows or precedes `from`, going round at the ends. O(tracks * log n).
[[nodiscard]] std::optional<NeighbourInSets> neighbourIn(const SliceSets& sets, const std::map<int, TimeNs>& shiftsNs,
                                                         SlicePlace from, bool forwards);

/// One row for each member, track after track. It reads the ranks when asked, and holds no copy.
[[nodiscard]] Table sliceSetTable(const std::shared_ptr<const SliceSets>& sets);

} // namespace stepscope
