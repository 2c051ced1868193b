#include "core/analysis/communication/StepWaits.h"

#include "core/analysis/communication/Communication.h"

namespace stepscope {
namespace {

/// The bubble of a rank that was selected alone is known only from the other ends of its transfers.
RankSet withPartners(const RankSet& ranks, const Job& job)
{
    const RankSet whole = ranks.whole();
    if (whole.numbers().size() == ranks.numbers().size())
        return ranks;
    std::set<int> numbers(ranks.numbers().begin(), ranks.numbers().end());
    bool needsAll = false;
    ranks.forEach(job, [&](const RankPtr& rank) {
        const auto isOwnPipeline = [&](const GroupRecord& group) {
            return group.parallelism == Parallelism::Pipeline && std::ranges::count(group.ranks, rank->number) > 0;
        };
        const auto pipeline = std::ranges::find_if(rank->placement.groups, isOwnPipeline);
        if (pipeline != rank->placement.groups.end())
            numbers.insert(pipeline->ranks.begin(), pipeline->ranks.end());
        else
            needsAll |= mayBeInPipeline(*rank);
    });
    return needsAll ? whole : whole.only({numbers.begin(), numbers.end()});
}

} // namespace

std::map<RankStep, StepWaits> stepWaits(const RankSet& ranks, const Scope& scope, const Job& job)
{
    std::map<RankStep, StepWaits> waits;
    for (const RankStepCommunication& total : communicationStats(withPartners(ranks, job), scope, job).byRankAndStep) {
        if (std::ranges::binary_search(ranks.numbers(), total.rank))
            waits[{total.rank, total.step}] = {total.exposedWaitNs, total.bubbleNs.value_or(0)};
    }
    return waits;
}

Bubbles::Bubbles(const RankSet& ranks, const Scope& scope, const Job& job)
{
    const CommunicationStats communication = communicationStats(withPartners(ranks, job), scope, job);
    for (const auto& [rank, member] : communication.members)
        stages[rank] = member.stage;
    for (const RankStepCommunication& total : communication.byRankAndStep)
        byRankAndStepNs[{total.rank, total.step}] = total.bubbleNs;
    std::ranges::copy_if(communication.diagnostics, std::back_inserter(diagnostics), [](const Diagnostic& each) {
        return each.code == "unpaired-transfer" || each.code == "partner-missing" || each.code == "group-differs";
    });
}

void Bubbles::addTo(std::span<StepRow> rows) const
{
    for (StepRow& row : rows) {
        if (const auto stage = stages.find(row.rank); stage != stages.end())
            row.stage = stage->second;
        if (const auto bubble = byRankAndStepNs.find({row.rank, row.step.number}); bubble != byRankAndStepNs.end())
            row.bubbleNs = bubble->second;
    }
}

void addBubbles(StepStats& stats, const RankSet& ranks, const Scope& scope, const Job& job)
{
    if (!stats.mayHavePipeline)
        return;
    const Bubbles bubbles(ranks, scope, job);
    bubbles.addTo(stats.rows);
    stats.diagnostics.insert(stats.diagnostics.end(), bubbles.diagnostics.begin(), bubbles.diagnostics.end());
}

} // namespace stepscope
