#pragma once

#include "core/analysis/communication/Skew.h"

namespace stepscope {

/// What a rank's lateness costs the others.
struct Lateness {
    TimeNs causedWaitNs = 0; ///< Their waits for it, summed.
    /// By how much it holds them up. Unlike waits, it does not grow with the number of ranks.
    TimeNs delayNs = 0;
};

struct Straggler {
    int rank = 0;
    bool wasRead = true;
    bool isProfiled = true; ///< The profile has it, even if it was not selected.
    TimeNs causedWaitNs = 0;
    /// Waits for it that it only passes on, having waited that long elsewhere. They are no part of the above.
    TimeNs passedOnNs = 0;
    std::int64_t lateCount = 0;
    std::map<std::optional<std::int64_t>, Lateness> bySteps;
    std::set<int> waiters;           ///< The ranks that wait for it.
    std::optional<Target> worst;     ///< Its own part in the collective at which it was latest, if it was read.
    std::optional<Target> worstWait; ///< The part in it of the rank that waited longest.
};

/// Gives each collective but the transfers its waits, its transit time and whom it waited for.
void settleWaits(Traffic& traffic, const std::vector<Match>& matches, const Skews& skews);

/// Each rank that has matching collectives or is waited for, the worst first. `isInScope` is by collective.
[[nodiscard]] std::vector<Straggler> findStragglers(const Traffic& traffic, const std::vector<Match>& matches,
                                                    const std::vector<bool>& isInScope);

} // namespace stepscope
