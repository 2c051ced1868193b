#pragma once

#include "core/base/Job.h"
#include "core/model/Rank.h"

namespace stepscope {

/// What one slice is tied to: its launch chain, its forward or backward operator, and the same collective elsewhere.
struct SliceLinks {
    struct Arrow {
        SliceRef from;
        SliceRef to;
    };
    struct Related {
        Message relation;
        SliceRef slice;
    };

    std::vector<Arrow> arrows; ///< A few hundred at most, as is `related`.
    std::vector<Related> related;
    /// Where following a link leads. Back from device work is its host operator; on from an operator, its first kernel.
    std::optional<SliceRef> back;
    std::optional<SliceRef> on;
    /// For device work: from the start of the call that launched it to its own, where both clocks are aligned.
    std::optional<TimeNs> launchLatencyNs;
    /// The part of that after the call has returned.
    std::optional<TimeNs> queueNs;
    /// For a host slice: the device work that it and its children launched.
    std::int64_t launchedCount = 0;
    TimeNs launchedNs = 0;
};

/// `slice` belongs to one of `ranks`. O(its descendants), and for a collective O(the ranks' collectives).
[[nodiscard]] SliceLinks linksOf(const std::vector<RankPtr>& ranks, SliceRef slice, const Job& job = {});

} // namespace stepscope
