#pragma once

#include "core/analysis/advice/Advice.h"
#include "core/analysis/causes/DependencyGraph.h"
#include "core/analysis/causes/Gaps.h"
#include "core/analysis/communication/Communication.h"
#include "core/analysis/steps/Steps.h"

// docs/advice.md defines each rule and its thresholds.
namespace stepscope::advice {

/// What the rules know about one rank.
struct RankCase {
    RankCase(const Rank& of, const Scope& within, const Job& running);

    /// A total over the selected steps as a mean for one.
    [[nodiscard]] TimeNs perStep(TimeNs totalNs) const { return totalNs / std::ssize(windows); }

    const Rank& rank;
    const Scope& scope;
    const Job& job;
    RankActivity activity;
    std::vector<StepRow> steps;
    /// The selected steps, or else all the work. Where it is empty, no rule runs.
    std::vector<TimeRange> windows;
    TimeNs meanStepNs = 0;
    std::vector<Gap> gaps;
    /// The critical path within this rank, of a sample of the windows.
    std::vector<std::pair<TimeRange, Work>> path;
    std::int64_t pathWindows = 0;
};

/// Sums time by name, and keeps the longest instances as evidence.
class Tally {
public:
    explicit Tally(const Rank& rank) : m_rank(rank) {}

    /// Under the type of `slice`, which may be SliceId::None.
    void add(TimeRange range, SliceId slice);
    [[nodiscard]] TimeNs totalNs() const { return m_totalNs; }
    [[nodiscard]] std::int64_t count() const { return m_count; }
    /// The three names with the most time.
    [[nodiscard]] std::string leaders() const;
    [[nodiscard]] const std::vector<Target>& evidence() const { return m_evidence; }

private:
    const Rank& m_rank;
    TimeNs m_totalNs = 0;
    std::int64_t m_count = 0;
    std::map<std::string_view, TimeNs> m_byName;
    std::vector<Target> m_evidence;
};

using RankRule = std::optional<Finding> (*)(const RankCase&);

std::optional<Finding> hostBound(const RankCase& found);
std::optional<Finding> inputBound(const RankCase& found);
std::optional<Finding> blockingCall(const RankCase& found);
std::optional<Finding> exposedCopy(const RankCase& found);
std::optional<Finding> recompilation(const RankCase& found);
std::optional<Finding> allocatorStall(const RankCase& found);

std::optional<Finding> smallKernels(const RankCase& found);
std::optional<Finding> layoutAndCast(const RankCase& found);
std::optional<Finding> aiCpuFallback(const RankCase& found);
std::optional<Finding> growingMemory(const RankCase& found);
std::optional<Finding> irregularStep(const RankCase& found);
std::optional<Finding> throttling(const RankCase& found);

/// What the rules across ranks keep of each.
struct RankDigest {
    MeanStep step;
    std::int64_t windowCount = 1;
    std::map<GapCause, TimeNs> idleNs; ///< For one step.
    std::map<std::int64_t, TimeRange> steps;
};
using RankDigests = std::map<int, RankDigest>;

std::optional<Finding> exposedCommunication(const RankCase& found);
std::optional<Finding> straggler(const CommunicationStats& stats, const RankDigests& ranks);
std::optional<Finding> slowLink(const CommunicationStats& stats, const RankDigests& ranks);

} // namespace stepscope::advice
