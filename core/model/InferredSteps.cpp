#include "core/model/InferredSteps.h"

#include "core/base/Hash.h"
#include "core/base/Median.h"
#include "core/model/Occurrences.h"

#include <set>

namespace stepscope {
namespace {

using Occurrences = std::vector<Occurrence>;

/// For each name with this marker, its occurrences; the rarest first.
std::vector<Occurrences> candidatesOf(const Rank& rank, Marker marker)
{
    std::map<StringId, Occurrences> byName;
    const auto counts = [&](LabelId label) { return rank.label(label).traits.marker == marker; };
    for (const Occurrence& each : occurrencesOf(rank, Side::Host, counts))
        byName[rank.label(each.label).name].push_back(each);
    std::vector<Occurrences> candidates;
    candidates.reserve(byName.size());
    for (auto& [name, occurrences] : byName)
        candidates.push_back(outermostOf(std::move(occurrences)));
    std::ranges::stable_sort(candidates, {}, &Occurrences::size);
    return candidates;
}

/// When the host issued work: device tasks, or without them its own operators.
std::vector<TimeNs> workTimes(const Rank& rank, const DeviceTasks& tasks)
{
    std::vector<TimeNs> timesNs = issueTimes(rank, tasks);
    if (timesNs.empty()) {
        const auto isOperator = [&](LabelId label) { return rank.label(label).role == Role::HostOperator; };
        for (const Occurrence& each : occurrencesOf(rank, Side::Host, isOperator))
            timesNs.push_back(each.range.startNs);
    }
    return timesNs;
}

/// A name that comes twice an iteration, or once for each parameter, cuts the work into unequal parts.
bool dividesEvenly(const Occurrences& occurrences, std::span<const TimeNs> workNs)
{
    std::vector<std::int64_t> counts;
    for (std::size_t index = 1; index < occurrences.size(); ++index) {
        counts.push_back(std::ranges::lower_bound(workNs, occurrences[index].range.startNs) -
                         std::ranges::lower_bound(workNs, occurrences[index - 1].range.startNs));
    }
    const std::int64_t usual = medianOf(counts);
    const auto alike =
        std::ranges::count_if(counts, [&](std::int64_t count) { return 5 * std::abs(count - usual) <= usual; });
    const std::int64_t within = std::ranges::lower_bound(workNs, occurrences.back().range.startNs) -
                                std::ranges::lower_bound(workNs, occurrences.front().range.startNs);
    // Of two occurrences, at most two more iterations lie outside.
    return usual > 0 && 3 * alike >= 2 * std::ssize(counts) && 4 * within >= std::ssize(workNs);
}

/// No producer says which graph a call launches. Launches are taken for one graph where all run the same kernels. The
/// graphs of a model's equal layers do too, but then other kernels run before the first or after the last.
Occurrences launchesOfOneGraph(const Rank& rank, const DeviceTasks& tasks)
{
    const auto launchesGraph = [&](LabelId label) { return rank.label(label).traits.launch == Launch::Graph; };
    Occurrences launches = occurrencesOf(rank, Side::Host, launchesGraph);
    if (launches.size() < 2)
        return {};
    const TimeRange between{launches.front().range.startNs, launches.back().range.startNs};
    std::map<SliceId, std::uint64_t> contents;
    std::set<StringId> inside;
    std::set<StringId> outside;
    for (const DeviceTask& task : tasks.all()) {
        const Slice* launch = launchOf(rank, *task.slice);
        if (launch == nullptr)
            continue;
        const StringId name = rank.label(*task.slice).name;
        if (launchesGraph(launch->label))
            contents[task.slice->launcher] += hashOf(name);
        else if (rank.role(*task.slice) == Role::Kernel)
            (between.contains(launch->startNs) ? inside : outside).insert(name);
    }
    const auto isLikeTheFirst = [&](const auto& graph) { return graph.second == contents.begin()->second; };
    if (contents.size() < 2 || !std::ranges::all_of(contents, isLikeTheFirst) ||
        !std::ranges::includes(inside, outside))
        return {};
    return launches;
}

InferredSteps stepsOf(const Rank& rank, const Occurrences& occurrences)
{
    return {stepsBetween(occurrences, StepSource::Inferred),
            std::string(rank.text(rank.label(occurrences[0].label).name))};
}

} // namespace

InferredSteps inferSteps(const Rank& rank, const DeviceTasks& tasks)
{
    const std::vector<TimeNs> workNs = workTimes(rank, tasks);
    for (const Marker marker : {Marker::Optimizer, Marker::Loader, Marker::Sampler}) {
        const std::vector<Occurrences> candidates = candidatesOf(rank, marker);
        for (const Occurrences& occurrences : candidates) {
            // A server's iterations differ by nature.
            if (occurrences.size() >= 2 && (marker == Marker::Sampler || dividesEvenly(occurrences, workNs)))
                return stepsOf(rank, occurrences);
        }
        // Within one optimizer's step, the loader's calls and graphs are micro-batches.
        if (marker == Marker::Optimizer && !candidates.empty() && candidates.back().size() == 1)
            return {};
    }
    const Occurrences launches = launchesOfOneGraph(rank, tasks);
    if (!launches.empty() && dividesEvenly(launches, workNs))
        return stepsOf(rank, launches);
    return {};
}

} // namespace stepscope
