#pragma once

#include "core/analysis/communication/Skew.h"
#include "core/model/Scope.h"

namespace stepscope {

struct LinkRow {
    int rank = 0; ///< The rank that recorded it.
    LinkRecord link;
};

struct Straggler {
    int rank = 0;
    TimeNs causedWaitNs = 0; ///< The other ranks' waits in the collectives at which it arrived last.
    std::int64_t lateCount = 0;
    /// By how much it held up the earliest rank in each of those, summed. Unlike waits, it does not grow with the
    /// ranks.
    TimeNs delayNs = 0;
    std::optional<Target> worst;     ///< Its own part in the collective at which it was latest.
    std::optional<Target> worstWait; ///< The part in it of the rank that waited longest.
};

/// One rank's collectives in one step.
struct RankStepCommunication {
    int rank = 0;
    std::optional<std::int64_t> step;
    TimeNs durationNs = 0;
    std::optional<TimeNs> waitNs;
    std::optional<TimeNs> transitNs;
    // As in Straggler.
    TimeNs causedWaitNs = 0;
    TimeNs delayNs = 0;
};

struct CommunicationStats {
    /// By rank and start. A wait that is not recorded is the duration less the shortest matching one, which is then
    /// the transit time.
    std::vector<Collective> rows;
    std::vector<LinkRow> links;
    std::vector<Straggler> stragglers; ///< Each rank that has matching collectives, the worst first.
    std::vector<RankStepCommunication> byRankAndStep;
    Skews skews;
    std::vector<Diagnostic> diagnostics;
};

[[nodiscard]] CommunicationStats communicationStats(const RankSet& ranks, const Scope& scope, const Job& job);

[[nodiscard]] Table collectivesTable(std::vector<Collective> rows);
[[nodiscard]] Table linksTable(std::vector<LinkRow> rows);
[[nodiscard]] Table stragglersTable(std::vector<Straggler> rows);
[[nodiscard]] Report communicationReport(CommunicationStats stats);

} // namespace stepscope
