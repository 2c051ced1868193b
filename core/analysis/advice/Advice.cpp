#include "core/analysis/advice/Advice.h"

#include "core/analysis/advice/Rules.h"
#include "core/analysis/causes/CriticalPath.h"
#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/import/vocabulary/Vocabulary.h"
#include "core/table/TableText.h"

#include <fmt/format.h>

namespace stepscope {
namespace advice {

RankCase::RankCase(const Rank& of, const Scope& within, const Job& running)
    : rank(of), scope(within), job(running), activity(of, running), steps(stepRows(of, within)),
      gaps(gapsOf(activity, within, running))
{
    std::erase_if(steps, [](const StepRow& row) { return !row.hasStart; });
    TimeNs totalNs = 0;
    for (const StepRow& row : steps)
        windows.push_back(row.step.range);
    if (const auto span = rank.steps.empty() && !scope.steps ? wholeRow(rank, scope).span : std::nullopt)
        windows.push_back(*span);
    for (const TimeRange window : windows)
        totalNs = saturatingAdd(totalNs, window.durationNs());
    meanStepNs = windows.empty() ? 0 : perStep(totalNs);

    constexpr std::int64_t kMostPathWindows = 16;
    pathWindows = std::min(kMostPathWindows, std::ssize(windows));
    for (std::int64_t i = 0; i < pathWindows; ++i) {
        job.check();
        std::ranges::move(
            pathWithinRank(activity, windows[static_cast<std::size_t>(i * std::ssize(windows) / pathWindows)], job),
            std::back_inserter(path));
    }
}

void Tally::add(TimeRange range, SliceId slice)
{
    constexpr std::size_t kMostEvidence = 8;
    if (range.empty())
        return;
    m_totalNs = saturatingAdd(m_totalNs, range.durationNs());
    ++m_count;
    if (slice != SliceId::None) {
        TimeNs& ofName = m_byName[m_rank.text(m_rank.label(m_rank.slice(slice)).type)];
        ofName = saturatingAdd(ofName, range.durationNs());
    }
    const auto place = std::ranges::upper_bound(m_evidence, range.durationNs(), std::greater(),
                                                [](const Target& target) { return target.range.durationNs(); });
    m_evidence.insert(place, {m_rank.number, range, slice});
    m_evidence.resize(std::min(m_evidence.size(), kMostEvidence));
}

std::string Tally::leaders() const
{
    constexpr std::size_t kMostNames = 3;
    constexpr std::size_t kLongestName = 70;
    std::vector<std::pair<std::string_view, TimeNs>> names(m_byName.begin(), m_byName.end());
    std::ranges::stable_sort(names, std::greater(), [](const auto& name) { return name.second; });
    std::vector<std::string> texts;
    for (auto [name, totalNs] : std::span(names).first(std::min(names.size(), kMostNames))) {
        if (totalNs < names[0].second / 10)
            break;
        name = bareKernelName(name);
        std::size_t length = 0;
        while (length < std::min(name.size(), kLongestName))
            length += std::max<std::size_t>(1, utf8SequenceLength(name.substr(length)));
        const std::string text = fmt::format("{}{}", name.substr(0, length), length < name.size() ? "…" : "");
        if (std::ranges::count(texts, text) == 0)
            texts.push_back(text);
    }
    return texts.empty() ? msg("code that the profile does not trace").text()
                         : fmt::format("{}", fmt::join(texts, ", "));
}

namespace {

constexpr std::array<RankRule, 13> kRankRules{hostBound,     inputBound,           blockingCall,  exposedCopy,
                                              smallKernels,  exposedCommunication, layoutAndCast, aiCpuFallback,
                                              recompilation, allocatorStall,       growingMemory, irregularStep,
                                              throttling};
constexpr double kLeastPercent = 1;

class Findings {
public:
    /// Keeps the weightiest of each rule.
    void offer(std::optional<Finding> finding, TimeNs stepNs)
    {
        if (finding && finding->savingNs && stepNs > 0) {
            finding->percent = 100 * static_cast<double>(*finding->savingNs) / static_cast<double>(stepNs);
            if (*finding->percent < kLeastPercent)
                return;
        }
        if (!finding)
            return;
        const auto known = std::ranges::find(m_all, finding->rule, &Finding::rule);
        if (known == m_all.end())
            m_all.push_back(std::move(*finding));
        else if (finding->savingNs > known->savingNs)
            *known = std::move(*finding);
    }

    std::vector<Finding> ranked()
    {
        std::ranges::stable_sort(m_all, std::greater(), &Finding::savingNs);
        return std::move(m_all);
    }

private:
    std::vector<Finding> m_all;
};

RankDigest digestOf(const RankCase& found)
{
    RankDigest digest{meanStep({found.steps, {wholeRow(found.rank, found.scope)}}), std::ssize(found.windows)};
    for (const Gap& gap : found.gaps)
        digest.idleNs[gap.cause] = saturatingAdd(digest.idleNs[gap.cause], gap.range.durationNs());
    for (auto& [cause, totalNs] : digest.idleNs)
        totalNs = found.perStep(totalNs);
    for (const StepRow& row : found.steps)
        digest.steps[row.step.number] = row.step.range;
    return digest;
}

} // namespace
} // namespace advice

Advice advise(const RankSet& ranks, const Scope& scope, const Job& job)
{
    advice::Findings findings;
    advice::RankDigests digests;
    Diagnostics diagnostics;
    ranks.forEach(job, [&](const RankPtr& rank) {
        const advice::RankCase found(*rank, scope, job);
        diagnostics.add(whatCausesLack(found.activity));
        if (found.windows.empty())
            return;
        if (rank->steps.empty())
            diagnostics.info("no-steps", {}, msg("The profile marks no steps, so all of its work is taken as one."));
        for (const advice::RankRule rule : advice::kRankRules) {
            job.check();
            findings.offer(rule(found), found.meanStepNs);
        }
        digests[rank->number] = advice::digestOf(found);
    });
    if (!digests.empty()) {
        const CommunicationStats communication = communicationStats(ranks, scope, job);
        for (const auto rule : {advice::straggler, advice::slowLink})
            findings.offer(rule(communication, digests), digests.begin()->second.step.durationNs);
    }
    return {findings.ranked(), diagnostics.all()};
}

Table findingsTable(std::vector<Finding> findings)
{
    const auto evidence = [](const Finding& finding) {
        return jsonRows(
            TableOf(finding.evidence)
                .add("rank", {}, CellKind::Number, &Target::rank)
                .add("start_ns", {}, CellKind::Instant, [](const Target& target) { return target.range.startNs; })
                .add("end_ns", {}, CellKind::Instant, [](const Target& target) { return target.range.endNs; })
                .build());
    };
    return TableOf(std::move(findings))
        .add("rule", msg("Rule"), CellKind::Text, &Finding::rule, Audience::Scripts)
        .add("title", msg("Finding"), CellKind::Text, &Finding::title)
        .add("saving_ns", msg("Saves at most"), CellKind::Duration, &Finding::savingNs)
        .add("percent", msg("Of the step"), CellKind::Percent, &Finding::percent)
        .add("rank", msg("Rank"), CellKind::Number, &Finding::rank)
        .add("detail", msg("Evidence"), CellKind::Prose, &Finding::detail)
        .add("fix", msg("Fix"), CellKind::Prose, &Finding::fix)
        .add("evidence", msg("Evidence"), CellKind::Json, evidence, Audience::Scripts)
        .leadsTo([](const Finding& finding) {
            return finding.evidence.empty() ? std::nullopt : std::optional(finding.evidence[0]);
        })
        .build();
}

Report adviceReport(Advice advice)
{
    if (advice.findings.empty())
        advice.diagnostics.push_back(
            {Severity::Info,
             "no-findings",
             {},
             msg("No rule found 1% or more of the step at stake. Allocating and compiling in the first step count as warm-up; see the idle gaps for those.")});
    return {{}, {{"rows", msg("Findings"), findingsTable(std::move(advice.findings))}}, std::move(advice.diagnostics)};
}

} // namespace stepscope
