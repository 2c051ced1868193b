#include "core/analysis/efficiency/Waterfall.h"

#include "core/analysis/steps/Steps.h"

#include <fmt/format.h>

namespace stepscope {
namespace {

/// Calls `use` with each of a waterfall's times, in the order of partsOf().
template <typename Fall, typename Use>
void forEachTime(Fall& fall, const Use& use)
{
    use(fall.limitNs);
    std::ranges::for_each(fall.excessNs, std::ref(use));
    for (auto* timeNs : {&fall.unmodelledNs, &fall.communicationNs, &fall.waitNs, &fall.bubbleNs})
        use(*timeNs);
    std::ranges::for_each(fall.idleNs, std::ref(use));
}

std::vector<StepEfficiency> windowsOf(const Rank& rank, const Scope& scope)
{
    std::vector<StepEfficiency> steps;
    if (rank.derivedTrack(TrackKind::Compute) == nullptr)
        return steps;
    const std::vector<StepRow> rows = stepRows(rank, scope);
    const std::vector<StepRow> soundRows = soundSteps(rows);
    const StepKind mainKind = mainKindOf(soundRows);
    std::set<std::int64_t> sound;
    for (const StepRow& row : soundRows) {
        if (row.step.iteration.kind == mainKind)
            sound.insert(row.step.number);
    }
    for (const StepRow& row : rows) {
        if (row.hasStart && row.parts.computeNs)
            steps.push_back({rank.number, row.step.number, row.step.range, sound.contains(row.step.number)});
    }
    if (const auto span = rank.steps.empty() && !scope.steps ? wholeRow(rank, scope).span : std::nullopt)
        steps.push_back({rank.number, {}, *span});
    return steps;
}

/// Calls `use` with each step whose window `range` touches, and the time that they share.
template <typename Use>
void forStepsIn(std::vector<StepEfficiency>& steps, TimeRange range, const Use& use)
{
    auto step = std::ranges::upper_bound(steps, range.startNs, {},
                                         [](const StepEfficiency& each) { return each.window.endNs; });
    for (; step != steps.end() && step->window.startNs < range.endNs; ++step)
        use(*step, std::max<TimeNs>(0, step->window.intersected(range).durationNs()));
}

/// Where kernels overlap, each instant goes to the one that started first.
void addKernels(std::vector<StepEfficiency>& steps, const Rank& rank, const CostedCalls& costed)
{
    TimeNs frontNs = -kMaxTimeNs;
    for (const CostedTask& task : costed.tasks) {
        if (rank.role(rank.slice(task.slice)) != Role::Kernel || !rank.isAligned(rank.trackOf(task.slice).info))
            continue;
        const TimeRange own{std::max(task.range.startNs, frontNs), task.range.endNs};
        frontNs = std::max(frontNs, task.range.endNs);
        const CostedCall& call = costed.calls[task.call];
        const CallKind& kind = costed.kinds[call.kind];
        if (own.empty() || !kind.limitNs)
            continue;
        const double share = std::min(1.0, *kind.limitNs / static_cast<double>(call.timeNs));
        forStepsIn(steps, own, [&](StepEfficiency& step, TimeNs timeNs) {
            const TimeNs limitNs = std::min(timeNs, roundToInteger(share * static_cast<double>(timeNs)));
            step.waterfall.limitNs += limitNs;
            step.waterfall.excessNs[indexOf(kind.workClass)] += timeNs - limitNs;
        });
    }
}

void addFlops(std::vector<StepEfficiency>& steps, const CostedCalls& costed)
{
    struct Work {
        double flops = 0;
        double secondsAtPeak = 0;
        bool lacksPeak = false;
    };
    std::map<std::optional<std::int64_t>, Work> works;
    for (const CostedCall& call : costed.calls) {
        const CallKind& kind = costed.kinds[call.kind];
        if (!kind.cost || !isMatrixWork(kind.workClass) || (call.step == nullptr && !call.isInScope))
            continue;
        Work& work = works[call.step != nullptr ? std::optional(call.step->number) : std::nullopt];
        work.flops += kind.cost->flops;
        work.secondsAtPeak += kind.peakFlopsPerSecond ? kind.cost->flops / *kind.peakFlopsPerSecond : 0;
        work.lacksPeak |= !kind.peakFlopsPerSecond;
    }
    for (StepEfficiency& step : steps) {
        const auto work = works.find(step.step);
        if (work == works.end())
            continue;
        step.flops = work->second.flops;
        if (!work->second.lacksPeak && !step.window.empty())
            step.flopsPercent = 100 * work->second.secondsAtPeak * 1e9 / static_cast<double>(step.window.durationNs());
    }
}

/// What the kernels and the gaps have not claimed of the step's compute and idle time.
void addRests(StepEfficiency& step, const Rank& rank)
{
    const Breakdown parts = breakdownOf(rank, step.window);
    Waterfall& fall = step.waterfall;
    fall.unmodelledNs = parts.computeNs.value_or(0) - fall.limitNs;
    for (const TimeNs timeNs : fall.excessNs)
        fall.unmodelledNs -= timeNs;
    fall.communicationNs = parts.exposedCommunicationNs.value_or(0);
    TimeNs restNs = parts.idleNs.value_or(0);
    for (const TimeNs timeNs : fall.idleNs)
        restNs -= timeNs;
    fall.idleNs[indexOf(GapCause::Unknown)] += restNs;
}

} // namespace

std::vector<WaterfallPart> partsOf(const Waterfall& waterfall)
{
    using enum WaterfallPart::Sort;
    std::vector<WaterfallPart> parts{{"limit_ns", msg("The hardware's limit"), Limit, waterfall.limitNs}};
    for (std::size_t index = 0; index < kWorkClassCount; ++index) {
        const auto workClass = static_cast<WorkClass>(index);
        if (workClass != WorkClass::Copy && workClass != WorkClass::Communication)
            parts.push_back({fmt::format("{}_excess_ns", classKey(workClass)),
                             msg("Beyond the limit: %1", classTitle(workClass)), Excess, waterfall.excessNs[index]});
    }
    parts.push_back({"unmodelled_ns", msg("Kernels with no limit"), Unmodelled, waterfall.unmodelledNs});
    parts.push_back({"communication_ns", msg("Exposed communication"), Communication, waterfall.communicationNs});
    parts.push_back({"wait_ns", msg("Waiting for other ranks"), Communication, waterfall.waitNs});
    parts.push_back({"bubble_ns", msg("Pipeline bubble"), Communication, waterfall.bubbleNs});
    for (std::size_t index = 0; index < kGapCauseCount; ++index) {
        const auto cause = static_cast<GapCause>(index);
        std::string key = fmt::format("idle_{}_ns", causeKey(cause));
        std::ranges::replace(key, ' ', '_');
        parts.push_back({key, msg("Idle: %1", causeTitle(cause)), Idle, waterfall.idleNs[index]});
    }
    return parts;
}

std::vector<StepEfficiency> stepEfficiencies(const Rank& rank, const Scope& scope, const CostedCalls& costed,
                                             std::span<const Gap> gaps)
{
    std::vector<StepEfficiency> steps = windowsOf(rank, scope);
    if (steps.empty())
        return steps;
    addKernels(steps, rank, costed);
    addFlops(steps, costed);
    for (const Gap& gap : gaps)
        forStepsIn(steps, gap.range,
                   [&](StepEfficiency& step, TimeNs timeNs) { step.waterfall.idleNs[indexOf(gap.cause)] += timeNs; });
    for (StepEfficiency& step : steps)
        addRests(step, rank);
    return steps;
}

StepEfficiency meanOfSteps(const std::vector<StepEfficiency>& steps)
{
    const auto count = static_cast<double>(steps.size());
    std::vector<double> sumsNs;
    double percentTimesNs = 0;
    double totalNs = 0;
    StepEfficiency mean{.rank = steps.front().rank};
    for (const StepEfficiency& step : steps) {
        std::size_t index = 0;
        forEachTime(step.waterfall, [&](TimeNs timeNs) {
            sumsNs.resize(std::max(sumsNs.size(), index + 1));
            sumsNs[index++] += static_cast<double>(timeNs);
        });
        if (step.flops)
            mean.flops = mean.flops.value_or(0) + *step.flops / count;
        percentTimesNs += step.flopsPercent.value_or(0) * static_cast<double>(step.window.durationNs());
        totalNs += static_cast<double>(step.window.durationNs());
    }
    const auto lacksPeak = [](const StepEfficiency& step) { return step.flops && !step.flopsPercent; };
    if (mean.flops && totalNs > 0 && std::ranges::none_of(steps, lacksPeak))
        mean.flopsPercent = percentTimesNs / totalNs;
    std::size_t index = 0;
    double runningNs = 0;
    forEachTime(mean.waterfall, [&](TimeNs& timeNs) {
        runningNs += sumsNs[index++] / count;
        timeNs = roundToInteger(runningNs) - mean.window.endNs;
        mean.window.endNs += timeNs;
    });
    return mean;
}

} // namespace stepscope
