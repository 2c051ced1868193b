#include "core/analysis/advice/BusyDeviceRules.h"

#include "core/analysis/shared/SourceLines.h"

namespace stepscope::advice {
namespace {

/// The rules judge a few steps, so the others need no models.
Scope scopeOfGraph(const RankCase& facts)
{
    const auto& windows = facts.graph().windows();
    return {.time = windows.empty() ? TimeRange() : windows.front().range.united(windows.back().range)};
}

} // namespace

BusyCase::BusyCase(const RankCase& of, const Hardware& hardware)
    : facts(of), costed(of.rank, scopeOfGraph(of), hardware, of.job)
{
    for (const CostedTask& task : costed.tasks)
        m_callOfTask[task.slice] = task.call;
}

const CostedCall* BusyCase::callOf(SliceId kernel) const
{
    const auto call = m_callOfTask.find(kernel);
    return call == m_callOfTask.end() ? nullptr : &costed.calls[call->second];
}

double BusyCase::shareOf(const Work& work, const Shares& shares) const
{
    const auto call = work.kind == PieceKind::Kernel ? m_callOfTask.find(work.slice.id) : m_callOfTask.end();
    return call == m_callOfTask.end() ? 0 : std::clamp(shares[call->second], 0.0, 1.0);
}

Finding BusyCase::findingOf(std::string rule, const Shares& shares) const
{
    struct Stake {
        double timeNs = 0;
        const CostedCall* longest = nullptr;
    };
    std::vector<Stake> stakes(costed.kinds.size());
    const TimeNs savingNs = facts.typicalInGraph([&](std::size_t window) {
        double totalNs = 0;
        for (const auto& [range, work] : facts.graph().pathOf(window)) {
            const double timeNs = shareOf(work, shares) * static_cast<double>(range.durationNs());
            if (timeNs <= 0)
                continue;
            const CostedCall* call = callOf(work.slice.id);
            Stake& stake = stakes[call->kind];
            stake.timeNs += timeNs;
            stake.longest = stake.longest == nullptr || call->timeNs > stake.longest->timeNs ? call : stake.longest;
            totalNs += timeNs;
        }
        return roundToInteger(totalNs);
    });

    Finding finding{
        .rule = std::move(rule), .rank = facts.rank.number, .savingNs = std::min(savingNs, facts.typicalStepNs)};
    constexpr std::size_t kMostCulprits = 3;
    std::ranges::stable_sort(stakes, std::greater(), &Stake::timeNs);
    SourceLines lines(facts.rank);
    for (const Stake& stake : std::span(stakes).first(std::min(stakes.size(), kMostCulprits))) {
        if (stake.longest == nullptr || stake.timeNs < stakes.front().timeNs / 10)
            break;
        const CostedCall& call = *stake.longest;
        finding.culprits.push_back(
            {briefName(kindOf(call).name), kindOf(call).inputShapes, lines.of(call.origin), call.kernel});
        finding.evidence.push_back({facts.rank.number, facts.rank.slice(call.kernel).range(), call.kernel});
    }
    return finding;
}

TimeNs BusyCase::expectedSavingNs(const Shares& shares) const
{
    return facts.replayedSavingNs([&](const Work& work, TimeRange) { return 1 - shareOf(work, shares); });
}

} // namespace stepscope::advice
