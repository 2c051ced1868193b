#pragma once

#include "core/analysis/advice/HostClaims.h"
#include "core/analysis/ranks/SlowTraffic.h"

// docs/advice.md defines each rule and its thresholds.
namespace stepscope::advice {

using RankRule = std::optional<Finding> (*)(const RankCase&);

std::optional<Finding> inputBound(const RankCase& facts);
std::optional<Finding> exposedCopy(const RankCase& facts);
std::optional<Finding> recompilation(const RankCase& facts);
std::optional<Finding> allocatorStall(const RankCase& facts);
std::optional<Finding> layoutAndCast(const RankCase& facts);
std::optional<Finding> aiCpuFallback(const RankCase& facts);
std::optional<Finding> growingMemory(const RankCase& facts);
std::optional<Finding> irregularStep(const RankCase& facts);
std::optional<Finding> throttling(const RankCase& facts);

std::optional<Finding> exposedCommunication(const RankCase& facts, const RankComparison& ranks);
/// The same rule, for collectives that the host runs while the device is idle.
std::optional<Finding> collectivesOnHost(const RankCase& facts, const RankComparison& ranks);

/// Takes from the gaps what a faster host would not shorten: collectives on the host, and the time in which a stage
/// is done while the others of its pipeline work on.
void dropGapsOfJob(RankCase& facts, const RankComparison& ranks);

/// The rules that share the idle time which the host causes.
using HostRule = std::optional<Finding> (*)(const RankCase&, const HostClaims&);

std::optional<Finding> hostBound(const RankCase& facts, const HostClaims& claims);
std::optional<Finding> blockingCall(const RankCase& facts, const HostClaims& claims);
std::optional<Finding> smallKernels(const RankCase& facts, const HostClaims& claims);

/// The idle time of each rank's typical step, by cause.
using IdleByRank = std::map<int, std::map<GapCause, TimeNs>>;

/// A finding about several ranks, with the step that its saving is a share of.
struct JobFinding {
    Finding finding;
    TimeNs stepNs = 0;
};

std::optional<JobFinding> straggler(const RankComparison& ranks, const IdleByRank& idle);
std::optional<JobFinding> slowLink(const RankComparison& ranks, const std::optional<SlowLink>& link);
std::optional<JobFinding> slowCollective(const RankComparison& ranks, const std::optional<SlowLink>& link);
std::optional<JobFinding> pipelineBubble(const RankComparison& ranks);

} // namespace stepscope::advice
