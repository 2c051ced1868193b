#pragma once

#include "core/analysis/advice/Tally.h"
#include "core/analysis/efficiency/CostedCalls.h"

// The rules for a device that is busy. docs/advice.md defines each and its thresholds.
namespace stepscope::advice {

/// What these rules know about one rank, beside its RankCase.
class BusyCase {
public:
    BusyCase(const RankCase& of, const Hardware& hardware);

    /// What a fix of each call could take off its time, as a share of that time.
    using Shares = std::vector<double>;

    /// The calls' shares of their time on the critical path as a finding's saving, with the calls that have most at
    /// stake as its culprits and evidence. Its texts are left to the rule.
    [[nodiscard]] Finding findingOf(std::string rule, const Shares& shares) const;
    /// From a replay in which each call is shorter by its share.
    [[nodiscard]] TimeNs expectedSavingNs(const Shares& shares) const;
    /// The call that a kernel belongs to, or null.
    [[nodiscard]] const CostedCall* callOf(SliceId kernel) const;
    [[nodiscard]] const CallKind& kindOf(const CostedCall& call) const { return costed.kinds[call.kind]; }

    const RankCase& facts;
    CostedCalls costed;

private:
    [[nodiscard]] double shareOf(const Work& work, const Shares& shares) const;

    tsl::robin_map<SliceId, std::uint32_t> m_callOfTask; ///< Of the tasks that the facts' graph can hold.
};

using BusyRule = std::optional<Finding> (*)(const BusyCase&);

std::optional<Finding> lowPrecisionUnused(const BusyCase& busy);
std::optional<Finding> slowKernel(const BusyCase& busy);
std::optional<Finding> unfusedWork(const BusyCase& busy);
std::optional<Finding> recomputation(const BusyCase& busy);

std::optional<Finding> costlySetting(const RankCase& facts);

} // namespace stepscope::advice
