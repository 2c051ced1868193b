#include "core/analysis/advice/Advice.h"

#include "core/analysis/advice/BusyDeviceRules.h"
#include "core/analysis/advice/MemoryRules.h"
#include "core/analysis/advice/Rules.h"
#include "core/analysis/inspect/SliceFacts.h"
#include "core/analysis/steps/MarkerHint.h"
#include "core/base/Median.h"
#include "core/base/Units.h"
#include "core/model/Lanes.h"

namespace stepscope {
namespace advice {
namespace {

constexpr std::array<RankRule, 11> kRankRules{inputBound,    exposedCopy,   exposedCommunication, layoutAndCast,
                                              aiCpuFallback, recompilation, allocatorStall,       growingMemory,
                                              irregularStep, throttling,    costlySetting};
constexpr std::array<HostRule, 3> kHostRules{hostBound, blockingCall, smallKernels};
constexpr std::array<BusyRule, 4> kBusyRules{lowPrecisionUnused, slowKernel, unfusedWork, recomputation};

/// People know a kernel or a runtime call by the operator that made it.
void describe(Culprit& culprit, const RankActivity& activity)
{
    const Rank& rank = activity.rank;
    const Slice& slice = rank.slice(culprit.slice);
    SliceId hostOperator = rank.role(slice) == Role::Annotation ? SliceId::None : rank.hostOperatorOf(culprit.slice);
    // A thread's runtime calls may lie on a track of their own.
    const HostThread* thread = activity.host.of(rank.trackOf(culprit.slice));
    if (hostOperator == SliceId::None && rank.role(slice) == Role::RuntimeCall && thread != nullptr &&
        thread->hasOperators()) {
        const Track& operators = *thread->tracks.front();
        if (const auto index = innermostSliceAt(operators, rank.labels, slice.startNs))
            hostOperator = rank.hostOperatorOf(operators.idAt(*index));
    }
    const Slice& known = hostOperator == SliceId::None ? slice : rank.slice(hostOperator);
    const StringId shapes = rank.detail(slice).inputShapes != StringId::Empty ? rank.detail(slice).inputShapes
                                                                              : rank.detail(known).inputShapes;
    culprit.name = briefName(rank.name(known));
    culprit.inputShapes = rank.text(shapes);
    culprit.sourceLine = sourceLineOf(rank, hostOperator == SliceId::None ? culprit.slice : hostOperator);
}

auto weightOf(const Finding& finding)
{
    return std::pair(finding.savingNs, finding.onceNs);
}

class Findings {
public:
    /// Keeps the weightiest of each rule. `activity` describes its culprits, if it has any.
    void offer(std::optional<Finding> finding, TimeNs stepNs, const RankActivity* activity = nullptr)
    {
        if (!finding || !settle(*finding, stepNs))
            return;
        const auto known = std::ranges::find(m_all, finding->rule, &Finding::rule);
        if (known != m_all.end() && weightOf(*finding) <= weightOf(*known))
            return;
        for (Culprit& culprit : finding->culprits) {
            if (culprit.name.empty())
                describe(culprit, *activity);
        }
        if (known == m_all.end())
            m_all.push_back(std::move(*finding));
        else
            *known = std::move(*finding);
    }

    /// Takes off one rule's saving what another, its cause, has claimed.
    void deduct(std::string_view effect, const std::optional<Finding>& cause, const RankDigests& ranks)
    {
        const auto finding = std::ranges::find(m_all, effect, &Finding::rule);
        if (finding == m_all.end() || !cause)
            return;
        const TimeNs claimedNs = std::min(*finding->savingNs, cause->onceNs.value_or(cause->savingNs.value_or(0)));
        if (!isWorthAFinding(claimedNs, ranks.at(cause->rank).stepNs))
            return;
        *finding->savingNs -= claimedNs;
        finding->detail =
            joined(finding->detail, msg("Of that, %1 is counted under “%2”.", formatDuration(claimedNs), cause->title));
        if (!settle(*finding, ranks.at(finding->rank).stepNs))
            m_all.erase(finding);
    }

    std::vector<Finding> ranked()
    {
        std::ranges::stable_sort(m_all, std::greater(), weightOf);
        return std::move(m_all);
    }

private:
    /// Fills in what follows from the saving. False where too little is at stake.
    static bool settle(Finding& finding, TimeNs stepNs)
    {
        if (!finding.savingNs)
            return true;
        finding.percent = stepNs > 0 ? 100 * static_cast<double>(*finding.savingNs) / static_cast<double>(stepNs) : 0;
        if (finding.expectedNs)
            finding.expectedNs = std::clamp<TimeNs>(*finding.expectedNs, 0, *finding.savingNs);
        return finding.onceNs || isWorthAFinding(*finding.savingNs, stepNs);
    }

    std::vector<Finding> m_all;
};

RankDigest digestOf(const RankCase& facts)
{
    RankDigest digest{.stepNs = facts.typicalStepNs,
                      .isIncomplete = isIncomplete(facts.rank),
                      .hasOnlyFirstStep =
                          facts.steps.size() == 1 && facts.steps[0].step.number == facts.rank.steps[0].number,
                      .longestCollective = kindOfLongestCollective(facts)};
    std::vector<Breakdown> parts;
    for (const StepRow& row : facts.steps) {
        digest.steps[row.step.number] = row.step.range;
        parts.push_back(row.parts);
    }
    if (parts.empty())
        parts.push_back(breakdownOf(facts.rank, facts.windows.front()));
    const auto typical = [&](std::optional<TimeNs> Breakdown::* part) {
        std::vector<std::optional<TimeNs>> values;
        std::ranges::transform(parts, std::back_inserter(values), part);
        return medianOf(values);
    };
    digest.computeNs = typical(&Breakdown::computeNs).value_or(0);
    digest.exposedNs = typical(&Breakdown::exposedCommunicationNs);

    std::map<GapCause, std::vector<TimeNs>> idleNs;
    for (const Gap& gap : facts.gaps) {
        if (const auto window = facts.windowAt(gap.range.startNs))
            idleNs.try_emplace(gap.cause, facts.windows.size()).first->second[*window] += gap.range.durationNs();
    }
    for (const auto& [cause, values] : idleNs)
        digest.idleNs[cause] = medianOf(values);
    return digest;
}

void addLimits(const RankCase& facts, Diagnostics& diagnostics)
{
    if (facts.rank.steps.empty()) {
        diagnostics.info("no-steps", {},
                         msg("All of its work is taken as one step, warm-up included. %1", noStepsHint(facts.rank)));
    } else if (facts.steps.size() == 1) {
        diagnostics.info(
            "one-step", {},
            msg("Only one step is judged, so what happens once cannot be told from what happens in every step."));
    }
    const TimeNs meanNs = meanStep({.rows = facts.steps}).durationNs;
    if (!facts.steps.empty() && std::abs(meanNs - facts.typicalStepNs) > facts.typicalStepNs / 10)
        diagnostics.info("uneven-steps", {},
                         msg("Savings are for the median step, which takes %1. The mean step takes %2.",
                             formatDuration(facts.typicalStepNs), formatDuration(meanNs)));
    const StepKind kind = facts.steps.empty() ? StepKind::None : facts.steps.front().step.iteration.kind;
    const auto isOtherKind = [&](const Step& step) {
        return facts.scope.hasStep(facts.rank, step) && step.iteration.kind != kind;
    };
    if (kind != StepKind::None && std::ranges::any_of(facts.rank.steps, isOtherKind))
        diagnostics.info(
            "one-kind", {},
            msg("The findings are for the iterations of the kind “%1”, which take most of the time. Select others with --steps.",
                kindTitle(kind)));
}

} // namespace
} // namespace advice

Advice advise(const RankSet& ranks, const Scope& scope, const Job& job, const Hardware& hardware)
{
    advice::Findings findings;
    advice::RankDigests digests;
    Diagnostics diagnostics;
    bool communicates = false;
    ranks.forEach(job, [&](const RankPtr& rank) {
        const advice::RankCase facts(*rank, scope, job);
        diagnostics.add(whatCausesLack(facts.activity, scope));
        findings.offer(advice::fragmentation(*rank, scope, job), facts.typicalStepNs);
        if (facts.windows.empty())
            return;
        communicates |= rank->derivedTrack(TrackKind::Communication) != nullptr;
        advice::addLimits(facts, diagnostics);
        const advice::HostClaims claims(facts);
        for (const advice::HostRule rule : advice::kHostRules)
            findings.offer(rule(facts, claims), facts.typicalStepNs, &facts.activity);
        for (const advice::RankRule rule : advice::kRankRules) {
            job.check();
            findings.offer(rule(facts), facts.typicalStepNs, &facts.activity);
        }
        const advice::BusyCase busy(facts, hardware);
        for (const advice::BusyRule rule : advice::kBusyRules)
            findings.offer(rule(busy), facts.typicalStepNs);
        digests[rank->number] = advice::digestOf(facts);
    });
    if (!digests.empty()) {
        const CommunicationStats communication = communicationStats(ranks, scope, job);
        for (const auto rule : {advice::straggler, advice::slowLink}) {
            const std::optional<Finding> finding = rule(communication, digests);
            findings.deduct("exposed communication", finding, digests);
            findings.offer(finding, finding ? digests.at(finding->rank).stepNs : 0);
        }
    }
    std::vector<Finding> ranked = findings.ranked();
    if (communicates && std::ranges::any_of(ranked, [](const Finding& each) { return each.expectedNs.has_value(); }))
        diagnostics.info(
            "one-rank-replay", {},
            msg("An expected saving comes from replaying one rank. The job gains it only where no other rank then holds the step up."));
    return {std::move(ranked), diagnostics.all()};
}

} // namespace stepscope
