#include "core/model/StepMarkers.h"

#include "core/base/Median.h"
#include "core/model/EngineSteps.h"
#include "core/model/InferredSteps.h"
#include "core/model/Lanes.h"
#include "core/model/Occurrences.h"

#include <unordered_set>

namespace stepscope {
namespace {

/// Of the last operator, call or task on one side.
TimeNs endOfWork(const Rank& rank, Side side)
{
    TimeNs endNs = -kMaxTimeNs;
    for (const Track& track : rank.tracks) {
        if (track.info.side != side || !rank.isAligned(track.info))
            continue;
        for (const Slice& slice : track.slices) {
            const Role role = rank.role(slice);
            if (isDeviceWork(role) || role == Role::HostOperator || role == Role::RuntimeCall)
                endNs = std::max(endNs, slice.endNs());
        }
    }
    return endNs;
}

/// The last step has no next marker to end it.
void noteCutShort(std::vector<Step>& steps)
{
    std::vector<TimeNs> durationsNs;
    for (std::size_t index = 0; index + 1 < steps.size(); ++index)
        durationsNs.push_back(steps[index].marker.durationNs());
    constexpr double kShortestWhole = 0.8;
    if (!durationsNs.empty()) {
        const auto usualNs = static_cast<double>(medianOf(durationsNs));
        steps.back().isCutShort = static_cast<double>(steps.back().marker.durationNs()) < kShortestWhole * usualNs;
    }
}

std::vector<Step> chosenSteps(const Rank& rank, const MarkerChoice& choice)
{
    const auto isChosen = [&](LabelId label) {
        return indexOf(label) < choice.isChosen.size() && choice.isChosen[indexOf(label)];
    };
    // A device's annotations repeat the host's, so the device counts only where the host has no match.
    for (const Side side : {Side::Host, Side::Device}) {
        const std::vector<Occurrence> occurrences = outermostOf(occurrencesOf(rank, side, isChosen));
        if (occurrences.empty())
            continue;
        const TimeNs endNs = std::max(occurrences.back().range.endNs, endOfWork(rank, side));
        std::vector<Step> steps =
            stepsBetween(occurrences, side == Side::Host ? StepSource::Marker : StepSource::Trace, endNs);
        noteCutShort(steps);
        return steps;
    }
    return {};
}

/// A host operator and its kernel may both be recorded; either side alone marks the steps.
std::vector<Step> stepsOfBatches(const Rank& rank)
{
    const auto takesBatch = [&](LabelId label) { return rank.label(label).traits.marker == Marker::Batch; };
    for (const Side side : {Side::Device, Side::Host}) {
        const std::vector<Occurrence> batches = outermostOf(occurrencesOf(rank, side, takesBatch));
        if (!batches.empty())
            return stepsBetween(batches, side == Side::Host ? StepSource::Marker : StepSource::Trace,
                                std::max(endOfWork(rank, side), endOfWork(rank, Side::Device)));
    }
    return {};
}

/// Analyses go over all that lies in each step, so their cost is linear only while few steps share an instant.
void dropCrowdedSteps(std::vector<Step>& steps, Diagnostics& diagnostics)
{
    constexpr std::size_t kMostOpenSteps = 16;
    std::vector<TimeNs> openEnds;
    std::size_t kept = 0;
    for (const Step& step : steps) {
        std::erase_if(openEnds, [&](TimeNs endNs) { return endNs <= step.range.startNs; });
        if (openEnds.size() < kMostOpenSteps) {
            openEnds.push_back(step.range.endNs);
            steps[kept++] = step;
        } else {
            diagnostics.warn("crowded-steps", {},
                             msg("Step %1 overlaps %2 others, which is the limit, and is not counted as a step.",
                                 step.number, kMostOpenSteps));
        }
    }
    steps.resize(kept);
}

bool isMarkedOnHost(const Rank& rank, const Step& step)
{
    for (const Track& track : rank.tracks) {
        if (track.info.side != Side::Host || !track.has(Role::Annotation))
            continue;
        for (const Slice& slice : slicesStartingIn(track, {step.range.startNs, step.range.startNs + 1})) {
            if (rank.role(slice) == Role::Annotation && slice.range() == step.range)
                return true;
        }
    }
    return false;
}

void takeImportersSteps(Rank& rank, Diagnostics& diagnostics)
{
    std::vector<Step>& steps = rank.steps;
    std::unordered_set<std::int64_t> seen;
    std::erase_if(steps, [&](const Step& step) { return !seen.insert(step.number).second; });
    if (steps.empty())
        return;
    const bool hasMarkers =
        isMarkedOnHost(rank, steps.front()) ||
        std::ranges::any_of(rank.labels, [](const Label& label) { return label.traits.marker == Marker::Step; });
    for (Step& step : steps) {
        if (step.isSettled)
            continue;
        step.marker = step.range;
        step.source = hasMarkers && !step.forwardBackwardNs ? StepSource::Marker : StepSource::Trace;
    }
    std::ranges::stable_sort(steps, {},
                             [](const Step& step) { return std::pair(step.marker.startNs, step.range.startNs); });
    dropCrowdedSteps(steps, diagnostics);
}

} // namespace

void findMarkers(Rank& rank, const DeviceTasks& tasks, const MarkerChoice& choice, Diagnostics& diagnostics)
{
    if (!choice.pattern.empty()) {
        rank.steps = chosenSteps(rank, choice);
        rank.stepTotals.clear(); // They are of the profiler's own steps.
        if (rank.steps.empty())
            diagnostics.warn("no-such-marker", {},
                             msg("No slice's name matches the step marker %1, so there are no steps.", choice.pattern));
        return;
    }
    if (!choice.mayInfer)
        std::erase_if(rank.steps, [](const Step& step) { return step.source == StepSource::Inferred; });
    takeImportersSteps(rank, diagnostics);
    if (rank.steps.empty())
        rank.steps = stepsOfBatches(rank);
    if (rank.steps.empty())
        rank.steps = engineSteps(rank, tasks, choice, diagnostics);
    if (rank.steps.empty() && choice.mayInfer) {
        InferredSteps inferred = inferSteps(rank, tasks);
        rank.steps = std::move(inferred.steps);
        rank.inferredFrom = std::move(inferred.name);
    }
}

} // namespace stepscope
