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

constexpr std::array<RankRule, 10> kRankRules{inputBound,    exposedCopy,    layoutAndCast, aiCpuFallback,
                                              recompilation, allocatorStall, growingMemory, irregularStep,
                                              throttling,    costlySetting};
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
    void deduct(std::string_view effect, const JobFinding& cause, const RankComparison& ranks)
    {
        const auto finding = std::ranges::find(m_all, effect, &Finding::rule);
        if (finding == m_all.end())
            return;
        const TimeNs claimedNs =
            std::min(*finding->savingNs, cause.finding.onceNs.value_or(cause.finding.savingNs.value_or(0)));
        if (!isWorthAFinding(claimedNs, cause.stepNs))
            return;
        *finding->savingNs -= claimedNs;
        finding->detail = joined(
            finding->detail, msg("Of that, %1 is counted under “%2”.", formatDuration(claimedNs), cause.finding.title));
        if (!settle(*finding, ranks.rowOf(finding->rank)->stepNs))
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

std::map<GapCause, TimeNs> typicalIdleNs(const RankCase& facts)
{
    std::map<GapCause, std::vector<TimeNs>> idleNs;
    for (const Gap& gap : facts.gaps) {
        if (const auto window = facts.windowAt(gap.range.startNs))
            idleNs.try_emplace(gap.cause, facts.windows.size()).first->second[*window] += gap.range.durationNs();
    }
    std::map<GapCause, TimeNs> typicalNs;
    for (const auto& [cause, values] : idleNs)
        typicalNs[cause] = medianOf(values);
    return typicalNs;
}

void addJobFindings(const RankComparison& ranks, const IdleByRank& idle, Findings& findings, Diagnostics& diagnostics)
{
    const std::optional<SlowLink> link = slowestLink(ranks);
    for (const auto& cause : {straggler(ranks, idle), slowLink(ranks, link), slowCollective(ranks, link)}) {
        if (cause) {
            findings.deduct("exposed communication", *cause, ranks);
            findings.offer(cause->finding, cause->stepNs);
        }
    }
    if (const std::optional<JobFinding> bubble = pipelineBubble(ranks))
        findings.offer(bubble->finding, bubble->stepNs);
    constexpr std::string_view kCaveats[] = {"missing-ranks",     "group-differs",   "collectives-differ",
                                             "unpaired-transfer", "partner-missing", "local-peers"};
    for (const Diagnostic& diagnostic : ranks.communication.diagnostics) {
        if (std::ranges::count(kCaveats, diagnostic.code) > 0)
            diagnostics.add(diagnostic);
    }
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
    advice::IdleByRank idle;
    const RankComparison comparison = compareRanks(ranks, scope, job);
    Diagnostics diagnostics;
    bool communicates = false;
    ranks.forEach(job, [&](const RankPtr& rank) {
        advice::RankCase facts(*rank, scope, job);
        advice::dropGapsOfJob(facts, comparison);
        diagnostics.add(whatCausesLack(facts.activity, scope));
        findings.offer(advice::fragmentation(*rank, scope, job), facts.typicalStepNs);
        if (facts.windows.empty())
            return;
        communicates |= rank->derivedTrack(TrackKind::Communication) != nullptr;
        advice::addLimits(facts, diagnostics);
        std::optional<advice::HostClaims> claims;
        std::optional<advice::BusyCase> busy;
        runTogether({[&] { claims.emplace(facts); }, [&] { busy.emplace(facts, hardware); }});
        for (const advice::HostRule rule : advice::kHostRules)
            findings.offer(rule(facts, *claims), facts.typicalStepNs, &facts.activity);
        for (const advice::RankRule rule : advice::kRankRules) {
            job.check();
            findings.offer(rule(facts), facts.typicalStepNs, &facts.activity);
        }
        for (const advice::BusyRule rule : advice::kBusyRules)
            findings.offer(rule(*busy), facts.typicalStepNs);
        findings.offer(advice::exposedCommunication(facts, comparison), facts.typicalStepNs, &facts.activity);
        findings.offer(advice::collectivesOnHost(facts, comparison), facts.typicalStepNs, &facts.activity);
        idle[rank->number] = advice::typicalIdleNs(facts);
    });
    advice::addJobFindings(comparison, idle, findings, diagnostics);
    std::vector<Finding> ranked = findings.ranked();
    if (communicates && std::ranges::any_of(ranked, [](const Finding& each) { return each.expectedNs.has_value(); }))
        diagnostics.info(
            "one-rank-replay", {},
            msg("An expected saving comes from replaying one rank. The job gains it only where no other rank then holds the step up."));
    return {std::move(ranked), diagnostics.all()};
}

} // namespace stepscope
