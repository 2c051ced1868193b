#include "core/model/EngineSteps.h"

#include "core/base/Median.h"
#include "core/model/Occurrences.h"

namespace stepscope {
namespace {

/// Markers that nest are one iteration. Each step's marker is the annotation alone so far.
std::vector<Step> annotatedIterations(const Rank& rank, const MarkerChoice& choice)
{
    std::vector<Step> steps;
    const auto isMarker = [&](LabelId label) { return choice.iterations.contains(label); };
    for (const Occurrence& each : occurrencesOf(rank, Side::Host, isMarker)) {
        if (steps.empty() || each.range.startNs >= steps.back().marker.endNs)
            steps.push_back({.number = std::ssize(steps) + 1, .marker = each.range, .source = StepSource::Engine});
        Iteration& known = steps.back().iteration;
        const Iteration& told = choice.iterations.at(each.label);
        known.kind = known.kind != StepKind::None ? known.kind : told.kind;
        known.requests = known.requests ? known.requests : told.requests;
        known.tokens = known.tokens ? known.tokens : told.tokens;
    }
    return steps;
}

/// The longest stretch before the next iteration in which the host issues nothing and the device has nothing to do.
/// It starts where the host stopped.
struct Pause {
    TimeNs hostStoppedNs = 0;
    TimeNs lengthNs = 0;
};

Pause longestPause(TimeRange between, std::span<const TimeNs> issuesNs, const DeviceTasks& tasks)
{
    Pause longest{between.startNs};
    auto next = std::ranges::lower_bound(issuesNs, between.startNs);
    for (TimeNs fromNs = between.startNs; fromNs < between.endNs;) {
        const TimeNs toNs = next != issuesNs.end() ? std::min(*next++, between.endNs) : between.endNs;
        if (toNs - fromNs > longest.lengthNs) {
            TimeNs freeNs = fromNs;
            for (const DeviceTask& task : tasks.around({fromNs, toNs}))
                freeNs = std::max(freeNs, task.slice->endNs());
            if (toNs - freeNs > longest.lengthNs)
                longest = {fromNs, toNs - freeNs};
        }
        fromNs = toNs + 1;
    }
    return longest;
}

/// No engine marks its wait for requests, so it is told by its length.
TimeNs shortestWaitNs(const std::vector<Pause>& pauses, const std::vector<Step>& steps)
{
    constexpr TimeNs kLongestSchedulingNs = 10'000'000;
    constexpr double kTimesTheUsualPause = 10;
    std::vector<TimeNs> pausesNs;
    std::vector<TimeNs> iterationsNs;
    for (std::size_t index = 0; index < pauses.size(); ++index) {
        pausesNs.push_back(pauses[index].lengthNs);
        iterationsNs.push_back(steps[index].marker.durationNs());
    }
    // Where most pauses are waits, the usual one says nothing, and the iterations give the scale.
    const TimeNs usualNs = std::min(medianOf(pausesNs), medianOf(iterationsNs));
    return std::max(kLongestSchedulingNs, roundToInteger(kTimesTheUsualPause * static_cast<double>(usualNs)));
}

} // namespace

std::vector<Step> engineSteps(const Rank& rank, const DeviceTasks& tasks, const MarkerChoice& choice,
                              Diagnostics& diagnostics)
{
    std::vector<Step> steps = annotatedIterations(rank, choice);
    if (steps.empty())
        return steps;
    const std::vector<TimeNs> issuesNs = issueTimes(rank, tasks);
    // The last iteration samples after its annotation, as the others do.
    const TimeNs lastIssueNs = issuesNs.empty() ? -kMaxTimeNs : issuesNs.back() + 1;
    std::vector<TimeNs> endsNs;
    std::vector<Pause> pauses;
    for (std::size_t index = 0; index < steps.size(); ++index) {
        const TimeNs annotatedEndNs = steps[index].marker.endNs;
        endsNs.push_back(index + 1 < steps.size() ? steps[index + 1].marker.startNs
                                                  : std::max(annotatedEndNs, lastIssueNs));
        pauses.push_back(longestPause({annotatedEndNs, endsNs.back()}, issuesNs, tasks));
    }
    const TimeNs waitNs = shortestWaitNs(pauses, steps);
    for (std::size_t index = 0; index < steps.size(); ++index) {
        Step& step = steps[index];
        const bool waits = pauses[index].lengthNs > waitNs;
        step.marker.endNs = waits ? pauses[index].hostStoppedNs : endsNs[index];
        step.range = step.marker;
        if (waits)
            diagnostics.info(
                "request-wait", {},
                msg("A long pause after iteration %1 is taken for a wait for requests, and belongs to no step.",
                    step.number));
    }
    return steps;
}

} // namespace stepscope
