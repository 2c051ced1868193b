#pragma once

#include "core/analysis/communication/Blame.h"
#include "core/analysis/communication/StepParts.h"

namespace stepscope {

struct CommunicationStats {
    std::vector<Collective> rows; ///< By rank and start.
    /// As recorded. A rank that records none has those of its paired sends, over the transport kPairedSends.
    std::vector<LinkRow> links;
    std::vector<Group> groups;         ///< Which rows and links refer to. Some may have neither.
    std::vector<Straggler> stragglers; ///< Each rank that has matching collectives or is waited for, the worst first.
    std::vector<RankStepCommunication> byRankAndStep;
    std::map<int, Member> members;
    std::map<int, ExposedTime> exposed; ///< By rank.
    std::vector<int> missingRanks;      ///< Those of the job that were not read, as far as the others name them.
    Skews skews;
    std::vector<Diagnostic> diagnostics;

    [[nodiscard]] std::span<const Collective> rowsOf(int rank) const
    {
        return std::ranges::equal_range(rows, rank, {}, &Collective::rank);
    }
    /// Null where the rank has no collective in that step.
    [[nodiscard]] const RankStepCommunication* of(int rank, std::optional<std::int64_t> step) const;
};

inline constexpr std::string_view kPairedSends = "send";

/// `visit`, if there is one, sees each rank while it is loaded.
[[nodiscard]] CommunicationStats communicationStats(const RankSet& ranks, const Scope& scope, const Job& job,
                                                    const std::function<void(const Rank&)>& visit = {});

/// Leaves only the collectives and links of the groups with this name or id. False where there is none.
[[nodiscard]] bool keepGroup(CommunicationStats& stats, std::string_view name);

[[nodiscard]] Report communicationReport(CommunicationStats stats);

} // namespace stepscope
