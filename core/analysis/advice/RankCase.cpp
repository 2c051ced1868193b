#include "core/analysis/advice/RankCase.h"

#include "core/base/Median.h"

namespace stepscope::advice {
namespace {

std::vector<StepRow> stepsToJudge(const Rank& rank, const Scope& scope)
{
    std::vector<StepRow> steps = soundSteps(stepRows(rank, scope));
    std::erase_if(steps, [](const StepRow& row) { return !row.hasStart || row.caveat == StepCaveat::NoKernels; });
    const StepKind kind = mainKindOf(steps);
    std::erase_if(steps, [&](const StepRow& row) { return row.step.iteration.kind != kind; });
    return steps;
}

/// Less what the profile leaves in doubt.
std::vector<Gap> gapsToJudge(const RankActivity& activity, const Scope& scope, const Job& job)
{
    std::vector<Gap> gaps = gapsOf(activity, scope, job);
    // A kernel that could not start once it was launched would gain nothing from an earlier launch.
    std::set<SliceId> heldUp;
    for (const Gap& gap : gaps) {
        if (gap.cause == GapCause::Unrecorded)
            heldUp.insert(gap.next);
    }
    // Before the first recorded task, a call can only wait for work that was not recorded.
    const std::vector<DeviceTask>& tasks = activity.device.all();
    const TimeNs firstNs = tasks.empty() ? -kMaxTimeNs : tasks.front().slice->startNs;
    std::erase_if(gaps, [&](const Gap& gap) {
        return heldUp.contains(gap.next) || (gap.cause == GapCause::Synchronization && gap.range.startNs < firstNs);
    });
    return gaps;
}

} // namespace

RankCase::RankCase(const Rank& of, const Scope& within, const Job& running)
    : rank(of), scope(within), job(running), activity(of, running), steps(stepsToJudge(of, within)),
      gaps(gapsToJudge(activity, within, running))
{
    for (const StepRow& row : steps)
        windows.push_back(row.step.range);
    if (const auto span = rank.steps.empty() && !scope.steps ? wholeRow(rank, scope).span : std::nullopt)
        windows.push_back(*span);
    std::vector<TimeNs> durationsNs;
    std::ranges::transform(windows, std::back_inserter(durationsNs), &TimeRange::durationNs);
    typicalStepNs = windows.empty() ? 0 : medianOf(durationsNs);
}

std::optional<std::size_t> RankCase::windowAt(TimeNs timeNs) const
{
    const auto next = std::ranges::upper_bound(windows, timeNs, {}, &TimeRange::startNs);
    if (next == windows.begin() || !next[-1].contains(timeNs))
        return {};
    return static_cast<std::size_t>(next - windows.begin()) - 1;
}

const StepGraph& RankCase::graph() const
{
    if (m_graph)
        return *m_graph;
    if (steps.empty())
        return m_graph.emplace(activity, StepBatch{.range = windows.front()}, job);
    constexpr std::size_t kMostSteps = 8;
    const std::size_t count = std::min(steps.size(), kMostSteps);
    const std::size_t first = (steps.size() - count) / 2;
    const std::int64_t middle = steps[steps.size() / 2].step.number;
    const auto [lowest, highest] =
        std::minmax({steps[first].step.number, middle, steps[first + count - 1].step.number});
    const std::vector<StepBatch> batches = batchesOf(activity, {.steps = StepRange{lowest, highest}});
    const auto hasMiddle = [middle](const StepBatch& batch) {
        return std::ranges::count(batch.steps.subspan(batch.firstWanted), middle, &Step::number) > 0;
    };
    return m_graph.emplace(activity, *std::ranges::find_if(batches, hasMiddle), job);
}

TimeNs RankCase::typicalInGraph(const std::function<TimeNs(std::size_t)>& valueOf) const
{
    std::vector<TimeNs> values;
    for (std::size_t index = 0; index < graph().windows().size(); ++index) {
        if (windowAt(graph().windows()[index].range.startNs))
            values.push_back(valueOf(index));
    }
    return values.empty() ? 0 : medianOf(values);
}

TimeNs RankCase::replayedSavingNs(const StepGraph::Factors& factorOf) const
{
    const std::vector<StepGraph::Estimate> estimates = graph().estimate(factorOf);
    return typicalInGraph(
        [&](std::size_t index) { return graph().windows()[index].range.durationNs() - estimates[index].durationNs; });
}

} // namespace stepscope::advice
