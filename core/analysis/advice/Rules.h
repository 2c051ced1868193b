#pragma once

#include "core/analysis/advice/HostClaims.h"
#include "core/analysis/communication/Communication.h"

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
std::optional<Finding> exposedCommunication(const RankCase& facts);

/// The rules that share the idle time which the host causes.
using HostRule = std::optional<Finding> (*)(const RankCase&, const HostClaims&);

std::optional<Finding> hostBound(const RankCase& facts, const HostClaims& claims);
std::optional<Finding> blockingCall(const RankCase& facts, const HostClaims& claims);
std::optional<Finding> smallKernels(const RankCase& facts, const HostClaims& claims);

/// What the rules across ranks keep of each. Times are those of its typical step.
struct RankDigest {
    TimeNs stepNs = 0;
    TimeNs computeNs = 0;
    std::optional<TimeNs> exposedNs;
    std::map<GapCause, TimeNs> idleNs;
    std::map<std::int64_t, TimeRange> steps; ///< Those that are judged.
    bool isIncomplete = false;
    bool hasOnlyFirstStep = false; ///< The first that was recorded is the only one that is judged.
    CollectiveKind longestCollective = CollectiveKind::Other;
};
using RankDigests = std::map<int, RankDigest>;

[[nodiscard]] CollectiveKind kindOfLongestCollective(const RankCase& facts);

std::optional<Finding> straggler(const CommunicationStats& stats, const RankDigests& ranks);
std::optional<Finding> slowLink(const CommunicationStats& stats, const RankDigests& ranks);

} // namespace stepscope::advice
