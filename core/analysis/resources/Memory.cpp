#include "core/analysis/resources/Memory.h"

#include "core/analysis/shared/HostStacks.h"
#include "core/analysis/shared/OperatorLookup.h"
#include "core/analysis/shared/Statistics.h"
#include "core/import/vocabulary/StackFrames.h"
#include "core/model/Lanes.h"

#include <ranges>

namespace stepscope {
namespace {

void findPeak(const Counter& counter, TimeRange window, MemoryPeak& peak)
{
    const std::size_t first = counter.firstFrom(window.startNs);
    const std::size_t last = std::max(first, counter.firstFrom(window.endNs));
    peak.samples = static_cast<std::int64_t>(last - first);
    // The sample before the window still holds at its start.
    const bool startsOnSample = first < last && counter.samples[first].timeNs == window.startNs;
    const std::size_t held = first == 0 || startsOnSample ? first : first - 1;
    if (held == last || window.empty())
        return;
    const Sample* top =
        std::ranges::max_element(counter.samples.begin() + held, counter.samples.begin() + last, {}, &Sample::value);
    peak.bytes = roundToInteger(top->value);
    peak.atNs = std::max(top->timeNs, window.startNs);
}

/// The innermost host operator that runs at a time, the one named `name` if there is one; else the innermost slice.
SliceId allocatingSlice(const Rank& rank, TimeNs timeNs, StringId name)
{
    SliceId best = SliceId::None;
    int bestScore = 0;
    for (const Track& track : rank.tracks) {
        if (track.isDerived() || track.info.side != Side::Host || !rank.isAligned(track.info))
            continue;
        // Kineto records the allocation as an instant on its thread.
        const bool onThread =
            track.instantCount > 0 &&
            std::ranges::any_of(slicesStartingIn(track, {timeNs, timeNs + 1}),
                                [&](const Slice& slice) { return rank.role(slice) == Role::Instant; });
        constexpr int kMostLevels = 64;
        std::uint32_t index = innermostSliceAt(track, rank.labels, timeNs).value_or(kNoParent);
        for (int level = 0; index != kNoParent && level < kMostLevels; index = track.slices[index].parent, ++level) {
            const Label& label = rank.label(track.slices[index]);
            const int score = 1 + (label.role == Role::HostOperator ? 2 : 0) + (onThread ? 4 : 0) +
                              (name != StringId::Empty && label.name == name ? 8 : 0);
            if (score > bestScore && label.role != Role::Summary) {
                best = track.idAt(index);
                bestScore = score;
            }
        }
    }
    return best;
}

/// `aten::mm` for the `aten::empty` inside it.
SliceId pastPlainAllocating(const Rank& rank, SliceId id)
{
    constexpr int kMostLevels = 8;
    for (int level = 0; level < kMostLevels && rank.traits(rank.slice(id)).onlyAllocates; ++level) {
        const SliceId parent = rank.parentOf(id);
        if (parent == SliceId::None || rank.role(rank.slice(parent)) != Role::HostOperator)
            break;
        id = parent;
    }
    return id;
}

bool hasNumberedEvents(const Rank& rank, std::string_view device)
{
    const MemorySnapshot* snapshot = snapshotOf(rank, device);
    return snapshot != nullptr && !snapshot->isTimed;
}

std::vector<StepMemory> memoryAfterSteps(const Rank& rank, const Counter& curve, const Scope& scope)
{
    std::vector<StepMemory> steps;
    for (const Step& step : rank.steps) {
        const std::size_t next = curve.firstFrom(step.marker.endNs);
        if (!scope.hasStep(rank, step) || next == 0 || curve.samples.back().timeNs < step.marker.startNs)
            continue;
        const std::int64_t bytes = roundToInteger(curve.samples[next - 1].value);
        steps.push_back(
            {rank.number, step, bytes, steps.empty() ? std::nullopt : std::optional(bytes - steps.back().endBytes)});
    }
    return steps;
}

std::optional<std::int64_t> steadyRise(const std::vector<StepMemory>& steps)
{
    std::vector<std::int64_t> changes;
    for (const StepMemory& step : steps) {
        if (step.changeBytes)
            changes.push_back(*step.changeBytes);
    }
    const auto rises = std::ranges::count_if(changes, [](std::int64_t change) { return change > 0; });
    if (changes.size() < 2 || rises * 4 < std::ssize(changes) * 3 || steps.back().endBytes <= steps.front().endBytes)
        return {};
    return medianOf(std::move(changes));
}

std::vector<KeptMemory> keptMemory(const Rank& rank, std::string_view device, TimeRange window, const Job& job)
{
    std::map<std::string, std::pair<KeptMemory, std::set<const Step*>>> groups;
    for (const Allocation& allocation : rank.resources.allocations) {
        if (allocation.releasedNs != Allocation::kNever || allocation.allocatedNs == Allocation::kBeforeProfile ||
            !window.contains(allocation.allocatedNs) || rank.text(allocation.device) != device)
            continue;
        job.check();
        const LiveAllocation live = describeAllocation(rank, allocation);
        auto& [kept, steps] = groups
                                  .try_emplace(live.name, KeptMemory{rank.number, live.name, 0, 0, 0, live.origin},
                                               std::set<const Step*>())
                                  .first->second;
        ++kept.count;
        kept.bytes = saturatingAdd(kept.bytes, live.bytes);
        if (const Step* step = rank.stepMarkedAt(allocation.allocatedNs))
            kept.steps += steps.insert(step).second ? 1 : 0;
    }
    std::vector<KeptMemory> rows;
    rows.reserve(groups.size());
    for (auto& [name, group] : groups)
        rows.push_back(std::move(group.first));
    std::ranges::stable_sort(rows, std::greater(),
                             [](const KeptMemory& kept) { return std::pair(kept.steps > 1, kept.bytes); });
    return rows;
}

} // namespace

const MemorySnapshot* snapshotOf(const Rank& rank, std::string_view device)
{
    for (const MemorySnapshot& snapshot : rank.resources.snapshots) {
        if (rank.text(snapshot.device) == device)
            return &snapshot;
    }
    return nullptr;
}

TimeRange memoryWindow(const Rank& rank, std::string_view device, const Scope& scope)
{
    const MemorySnapshot* snapshot = snapshotOf(rank, device);
    return snapshot != nullptr && !snapshot->isAligned ? kAllTime : scope.hostWindow(rank);
}

std::vector<MemoryPeak> memoryPeaks(const Rank& rank, const Scope& scope)
{
    std::vector<MemoryPeak> peaks;
    for (const MemorySeries& series : rank.resources.memory) {
        const Counter& counter = rank.counter(series.counter);
        if (counter.samples.empty())
            continue;
        peaks.push_back({rank.number, series, rank.isAligned(counter.info)});
        peaks.back().isNumbered = hasNumberedEvents(rank, series.device);
        findPeak(counter, peaks.back().isAligned ? scope.hostWindow(rank) : kAllTime, peaks.back());
    }
    return peaks;
}

std::vector<std::string> memoryDevices(const Rank& rank)
{
    std::set<std::string_view> names;
    for (const MemorySeries& series : rank.resources.memory) {
        if (!rank.counter(series.counter).samples.empty())
            names.insert(series.device);
    }
    std::optional<StringId> last;
    for (const Allocation& allocation : rank.resources.allocations) {
        if (std::exchange(last, allocation.device) != allocation.device)
            names.insert(rank.text(allocation.device));
    }
    std::vector<std::string> devices(names.begin(), names.end());
    std::ranges::stable_partition(devices, [](const std::string& name) { return name != "CPU"; });
    for (const MemorySnapshot& snapshot : rank.resources.snapshots | std::views::reverse)
        std::ranges::stable_partition(devices,
                                      [&](const std::string& name) { return name == rank.text(snapshot.device); });
    return devices;
}

std::optional<std::string> deviceLike(const Rank& rank, std::string_view device)
{
    const std::vector<std::string> devices = memoryDevices(rank);
    if (devices.empty())
        return {};
    return std::ranges::count(devices, device) > 0 ? std::string(device) : devices.front();
}

Counter allocationCurve(const Rank& rank, std::string_view device)
{
    Counter changes;
    double bytes = 0;
    for (const Allocation& allocation : rank.resources.allocations) {
        if (rank.text(allocation.device) != device)
            continue;
        if (allocation.allocatedNs == Allocation::kBeforeProfile)
            bytes += static_cast<double>(allocation.bytes);
        else
            changes.samples.push_back({allocation.allocatedNs, static_cast<double>(allocation.bytes)});
        if (allocation.releasedNs != Allocation::kNever)
            changes.samples.push_back({allocation.releasedNs, -static_cast<double>(allocation.bytes)});
    }
    std::ranges::sort(changes.samples, {}, [](Sample change) { return std::pair(change.timeNs, change.value); });
    for (Sample& sample : changes.samples)
        sample.value = bytes += sample.value;
    changes.finish();
    return changes;
}

std::optional<MemoryPeak> devicePeak(const Rank& rank, std::string_view device, const Scope& scope)
{
    std::vector<MemoryPeak> peaks = memoryPeaks(rank, scope);
    std::erase_if(peaks, [&](const MemoryPeak& peak) { return peak.series.device != device || !peak.bytes; });
    const auto best = std::ranges::max_element(
        peaks, {}, [](const MemoryPeak& peak) { return std::pair(peak.series.name == "allocated", peak.bytes); });
    if (best != peaks.end() && best->series.name == "allocated")
        return *best;
    MemoryPeak summed{rank.number, {.device = std::string(device)}};
    findPeak(allocationCurve(rank, device), scope.hostWindow(rank), summed);
    if (summed.bytes)
        return summed;
    return best == peaks.end() ? std::nullopt : std::optional(*best);
}

const CallStack* callStackOf(const Rank& rank, StackId id)
{
    return id == StackId::None ? nullptr : &rank.resources.stacks[indexOf(id) - 1];
}

SliceId allocatingSliceOf(const Rank& rank, const Allocation& allocation)
{
    const MemorySnapshot* snapshot = snapshotOf(rank, rank.text(allocation.device));
    if (allocation.allocatedNs == Allocation::kBeforeProfile || (snapshot != nullptr && !snapshot->isAligned))
        return SliceId::None;
    const SliceId id = allocatingSlice(rank, allocation.allocatedNs, allocation.name);
    return id == SliceId::None ? id : pastPlainAllocating(rank, id);
}

LiveAllocation describeAllocation(const Rank& rank, const Allocation& allocation)
{
    LiveAllocation live{rank.number, std::string(rank.text(allocation.name)), std::string(rank.text(allocation.device)),
                        allocation.bytes};
    live.isNumbered = hasNumberedEvents(rank, live.device);
    if (allocation.releasedNs != Allocation::kNever)
        live.releasedNs = allocation.releasedNs;
    if (allocation.allocatedNs != Allocation::kBeforeProfile)
        live.allocatedNs = allocation.allocatedNs;
    if (const CallStack* stack = callStackOf(rank, allocation.stack))
        live.name = rank.text(stack->operatorName);

    const MemorySnapshot* snapshot = snapshotOf(rank, live.device);
    if (const SliceId id = allocatingSliceOf(rank, allocation); id != SliceId::None) {
        const Slice& slice = rank.slice(id);
        live.origin = {rank.number, slice.range(), id};
        const bool isOperator = rank.role(slice) == Role::HostOperator;
        if (live.name.empty() ? !marksStep(rank, slice) : isOperator && vocabulary::onlyAllocates(live.name))
            live.name = rank.name(slice);
    } else if (live.allocatedNs && (snapshot == nullptr || snapshot->isAligned)) {
        live.origin = {rank.number, {allocation.allocatedNs, allocation.allocatedNs + 1}};
    }
    return live;
}

std::vector<LiveAllocation> aliveAt(const Rank& rank, std::string_view device, TimeNs timeNs, const Job& job)
{
    std::vector<LiveAllocation> alive;
    for (const Allocation& allocation : rank.resources.allocations) {
        if (allocation.allocatedNs <= timeNs && timeNs < allocation.releasedNs &&
            rank.text(allocation.device) == device) {
            job.check();
            alive.push_back(describeAllocation(rank, allocation));
        }
    }
    std::ranges::stable_sort(alive, std::greater(), &LiveAllocation::bytes);
    return alive;
}

MemoryGrowth memoryGrowth(const Rank& rank, const Scope& scope, const Job& job, std::string_view device)
{
    MemoryGrowth growth{std::string(device)};
    if (const auto devices = device.empty() ? memoryDevices(rank) : std::vector<std::string>(); !devices.empty())
        growth.device = devices.front();
    if (const auto peak = devicePeak(rank, growth.device, {}); peak && peak->isAligned) {
        growth.steps = peak->series.name.empty() ? memoryAfterSteps(rank, allocationCurve(rank, growth.device), scope)
                                                 : memoryAfterSteps(rank, rank.counter(peak->series.counter), scope);
    }
    growth.bytesPerStep = steadyRise(growth.steps);
    growth.kept = keptMemory(rank, growth.device, memoryWindow(rank, growth.device, scope), job);
    return growth;
}

std::optional<std::int64_t> peakNode(const GraphMemory& graph)
{
    if (graph.use.samples.empty())
        return {};
    return std::ranges::max_element(graph.use.samples, {}, &Sample::value)->timeNs;
}

std::vector<LiveTensor> aliveAtNode(const Rank& rank, const GraphMemory& graph, std::int64_t node)
{
    const OperatorLookup operators(rank);
    std::vector<LiveTensor> alive;
    for (const GraphTensor& tensor : graph.tensors) {
        if (tensor.firstNode <= node && node <= tensor.lastNode) {
            alive.push_back({rank.number, graph.id, std::string(rank.text(tensor.name)),
                             std::string(rank.text(tensor.type)), tensor.bytes, tensor.firstNode, tensor.lastNode,
                             operators.firstCall(rank.text(tensor.name))});
        }
    }
    std::ranges::stable_sort(alive, std::greater(), &LiveTensor::bytes);
    return alive;
}

} // namespace stepscope
