#pragma once

#include "core/analysis/advice/Tally.h"

namespace stepscope::advice {

/// Host work that takes longer than this, and launches nothing, is no dispatching.
inline constexpr TimeNs kLongStretchNs = 2'000'000;

/// The idle time that the host causes, divided so that no instant is claimed by two rules.
struct HostClaims {
    explicit HostClaims(const RankCase& facts);

    /// What follows a blocking call, up to the time that the call blocked: by so much the host could have been ahead.
    Tally blocking;
    Tally catchingUp; ///< The same time, by what the host does in it.
    /// What lies within long runs of kernels that are shorter than their launches.
    Tally smallKernels;
    Tally rest;

    // Parts of the rest.
    TimeNs collectionsNs = 0;
    TimeNs longStretchesNs = 0;
    TimeNs longCallsNs = 0;    ///< The long stretches within runtime calls.
    TimeNs beforeGraphsNs = 0; ///< Before the launch of a graph.
};

} // namespace stepscope::advice
