#include "core/analysis/advice/Rules.h"
#include "core/analysis/operators/OperatorCalls.h"
#include "core/analysis/resources/Pipeline.h"
#include "core/base/Units.h"
#include "core/import/vocabulary/Remedies.h"

namespace stepscope::advice {
namespace {

/// The idle time that an activity causes. Without device work, the time of the activity itself.
Tally stallsOf(const RankCase& facts, HostActivity activity, TimeNs fromNs = -kMaxTimeNs)
{
    Tally tally(facts);
    const auto cause = static_cast<GapCause>(indexOf(GapCause::DataLoading) + indexOf(activity));
    for (const Gap& gap : facts.gaps) {
        if (gap.cause == cause && gap.range.startNs >= fromNs)
            tally.add(gap.range, gap.behind);
    }
    if (!facts.activity.device.all().empty())
        return tally;
    for (const StepRow& row : facts.steps) {
        const HostThread* thread = facts.activity.host.markerThreadOf(row.step);
        if (thread == nullptr || row.step.range.startNs < fromNs)
            continue;
        for (const HostSpan& span : thread->spansOf(activity, row.step.range))
            tally.add(row.step.range.intersected(span.range), span.slice);
    }
    return tally;
}

/// When the run's first step ends, where the recording has it: until then, allocating and compiling are warm-up.
TimeNs endOfWarmUpNs(const Rank& rank)
{
    if (rank.steps.empty())
        return kMaxTimeNs;
    const Step& first = rank.steps.front();
    const bool hasOwnNumbers = first.source == StepSource::Marker || first.source == StepSource::Trace;
    return hasOwnNumbers && first.number <= 1 ? first.range.endNs : -kMaxTimeNs;
}

/// The share of a stretch of host work that lies within an activity.
double shareWithin(const RankCase& facts, HostActivity activity, const Work& work, TimeRange recorded)
{
    if (work.slice.id == SliceId::None && work.kind != PieceKind::Host)
        return 0;
    const HostThread* thread = facts.activity.host.of(facts.rank.track(work.track));
    if (thread == nullptr)
        return 0;
    TimeNs withinNs = 0;
    for (const HostSpan& span : thread->spansOf(activity, recorded))
        withinNs += recorded.intersected(span.range).durationNs();
    return static_cast<double>(withinNs) / static_cast<double>(recorded.durationNs());
}

/// What a typical step saves where the activity takes no time.
std::optional<TimeNs> savingWithout(const RankCase& facts, const Tally& tally, HostActivity activity)
{
    if (!tally.isTypical())
        return {};
    return facts.replayedSavingNs(
        [&](const Work& work, TimeRange recorded) { return 1 - shareWithin(facts, activity, work, recorded); });
}

Message occasionalDetail(const RankCase& facts, const Tally& tally)
{
    return msg("The typical step is free of it, but in %1 of %2 steps it holds the device up for %3 in all, in: %4.",
               tally.stepCount(), facts.windows.size(), formatDuration(tally.totalNs()), tally.leaders());
}

/// Where the profile has nothing but the first step, allocating and compiling in it are reported as happening once.
std::optional<Finding> warmUp(const RankCase& facts, HostActivity activity, std::string rule)
{
    const Tally tally = stallsOf(facts, activity);
    if (!tally.isTypical())
        return {};
    Finding finding = tally.finding(
        std::move(rule),
        activity == HostActivity::Allocation ? msg("Allocating holds up the start")
                                             : msg("Compiling holds up the start"),
        msg("The device is idle for %1 during %2. The profile has no later step to show that this is more than warm-up.",
            formatDuration(tally.totalNs()), tally.leaders()),
        msg("Record some steps after the first few, and see whether it is still there."));
    finding.savingNs = 0;
    finding.onceNs = tally.totalNs();
    return finding;
}

/// The operator types whose input shapes differ between steps.
std::int64_t typesWithChangingShapes(const RankCase& facts)
{
    std::map<StringId, std::map<const Step*, std::set<StringId>>> shapes;
    CallWalker walker(facts.rank);
    walker.forEach(facts.scope, {}, facts.job, [&](const Track& track, const Slice& slice, TimeNs) {
        if (const Step* step = facts.rank.stepOf(track, slice))
            shapes[facts.rank.label(slice).type][step].insert(walker.shapesOf(track, slice));
    });
    return std::ranges::count_if(shapes, [](const auto& type) {
        return std::ranges::any_of(type.second,
                                   [&](const auto& step) { return step.second != type.second.begin()->second; });
    });
}

} // namespace

std::optional<Finding> hostBound(const RankCase& facts, const HostClaims& claims)
{
    const Tally& tally = claims.rest;
    if (!tally.isTypical())
        return {};
    Message detail = msg(
        "The device is idle for %1 a step because the host has not launched the next kernel yet. Most of that passes in: %2.",
        formatDuration(tally.typicalNs()), tally.leaders());
    if (facts.rank.setup.hasFrames)
        detail = joined(detail, msg("Recording Python stacks slows the host, so confirm this without them."));
    Finding finding = tally.finding("host-bound", msg("The device waits for the host"), detail, {});

    const auto isMost = [&](TimeNs partNs) { return partNs > tally.totalNs() / 2; };
    const auto launchesGraph = [](const Label& label) { return label.traits.launch == Launch::Graph; };
    if (isMost(claims.collectionsNs)) {
        finding.fix = remedies::forCollections();
        finding.expectedNs = savingWithout(facts, tally, HostActivity::GarbageCollection);
    } else if (isMost(claims.beforeGraphsNs) ||
               (!isMost(claims.longStretchesNs) && std::ranges::any_of(facts.rank.labels, launchesGraph))) {
        finding.fix = remedies::forDispatch(facts.rank.setup, true);
    } else if (isMost(claims.longCallsNs)) {
        finding.fix = msg(
            "Single runtime calls take milliseconds, as they do when they first load a kernel or set up a library. That is warm-up: record later steps. If it recurs there, look for new kernels or shapes in each step.");
    } else if (isMost(claims.longStretchesNs)) {
        finding.fix = msg(
            "The host works for long stretches without launching anything. Move that work to another thread or process, or to the device, or do it less often.");
    } else {
        finding.fix = remedies::forDispatch(facts.rank.setup, false);
        // A graph takes the dispatching away, and leaves the loader and the long stretches.
        finding.expectedNs = facts.replayedSavingNs([&](const Work& work, TimeRange recorded) {
            const bool isOnHost = work.kind == PieceKind::Host || work.kind == PieceKind::Runtime;
            const bool isDispatch = isOnHost && recorded.durationNs() < kLongStretchNs;
            return isDispatch ? shareWithin(facts, HostActivity::DataLoading, work, recorded) : 1;
        });
    }
    return finding;
}

std::optional<Finding> blockingCall(const RankCase& facts, const HostClaims& claims)
{
    const Tally& tally = claims.blocking;
    if (!tally.isTypical())
        return {};
    Finding finding = tally.finding(
        "blocking call", msg("Blocking calls drain the device"),
        msg("The host waits for the device in %1. The device then has nothing to do for %2 a step, while the host catches up.",
            tally.leaders(), formatDuration(tally.typicalNs())),
        msg("Drop the waits that are not needed. Keep values on the device and read them later or every few steps, and make copies non-blocking, with pinned memory."));
    if (claims.catchingUp.isTypical())
        finding.detail = joined(finding.detail, msg("It does so mostly in: %1.", claims.catchingUp.leaders()));
    // Where neither waits for the other, the slower of the two sets the pace.
    const StepGraph& graph = facts.graph();
    const std::vector<TimeNs> deviceNs = graph.deviceTimes();
    if (graph.windows().front().hostNs) {
        finding.expectedNs = facts.typicalInGraph([&](std::size_t index) {
            const StepGraph::Window& window = graph.windows()[index];
            return window.range.durationNs() - std::max(window.hostNs.value_or(0), deviceNs[index]);
        });
    }
    return finding;
}

std::optional<Finding> smallKernels(const RankCase& facts, const HostClaims& claims)
{
    const Tally& tally = claims.smallKernels;
    if (!tally.isTypical())
        return {};
    return tally.finding(
        "small kernels", msg("Many kernels are shorter than their launches"),
        msg("They come in long runs, and the device is idle for %1 a step between them, mostly before: %2.",
            formatDuration(tally.typicalNs()), tally.leaders()),
        remedies::forSmallKernels(facts.rank.setup));
}

std::optional<Finding> inputBound(const RankCase& facts)
{
    Tally tally = stallsOf(facts, HostActivity::DataLoading);
    const TimeNs onHostNs = tally.totalNs();
    // With data sinking, the device itself waits for the batch.
    for (const DeviceTask& task : facts.activity.device.all()) {
        if (facts.rank.traits(*task.slice).marker == Marker::Batch)
            tally.add(task.slice->range(), task.id());
    }
    Finding finding =
        tally.finding("input-bound", msg("Training waits for input"), {}, remedies::forInput(facts.rank.setup));
    if (tally.totalNs() == onHostNs)
        finding.expectedNs = savingWithout(facts, tally, HostActivity::DataLoading);

    const PipelineStats pipeline = pipelineStats(facts.rank, facts.scope);
    const PipelineVerdict& verdict = pipeline.verdict;
    if (verdict.isInputBound() && tally.totalNs() == 0) {
        for (const QueueRow& queue : pipeline.queues)
            finding.savingNs = std::max(
                *finding.savingNs, std::min(queue.waitNs.value_or(0) / std::ssize(facts.windows), facts.typicalStepNs));
        finding.evidence.push_back({facts.rank.number, facts.windows.front()});
    }
    finding.detail = finding.onceNs
                         ? occasionalDetail(facts, tally)
                         : msg("Training waits %1 a step for its next batch.", formatDuration(*finding.savingNs));
    if (verdict.isInputBound())
        finding.detail = joined(finding.detail, verdict.reason);
    if (verdict.slowest && verdict.kind == PipelineVerdict::Kind::Operator)
        finding.fix = msg(
            "Give the pipeline operator %1 (id %2) more workers with num_parallel_workers, and raise the prefetch size.",
            verdict.slowest->type, verdict.slowest->id);
    return finding;
}

std::optional<Finding> exposedCopy(const RankCase& facts)
{
    Tally tally(facts);
    for (const Gap& gap : facts.gaps) {
        if (gap.cause == GapCause::Copy)
            tally.add(gap.range, gap.behind);
    }
    if (!tally.isTypical())
        return {};
    const CopyKind kind = facts.rank.traits(*tally.leadingSlice()).copy;
    Finding finding = tally.finding("exposed copy", msg("The device waits for copies"),
                                    msg("No kernel runs for %1 a step while data is copied, mostly by: %2.",
                                        formatDuration(tally.typicalNs()), tally.leaders()),
                                    remedies::forCopies(kind));
    finding.expectedNs = facts.replayedSavingNs([&](const Work& work, TimeRange) {
        return work.kind == PieceKind::Copy && facts.rank.traits(facts.rank.slice(work.slice.id)).copy == kind ? 0 : 1;
    });
    return finding;
}

std::optional<Finding> recompilation(const RankCase& facts)
{
    if (facts.rank.steps.size() <= 1 && facts.windows.back().endNs <= endOfWarmUpNs(facts.rank))
        return warmUp(facts, HostActivity::Compilation, "recompilation");
    const Tally tally = stallsOf(facts, HostActivity::Compilation, endOfWarmUpNs(facts.rank));
    if (!tally.isTypical() && !tally.isOccasional())
        return {};
    Message detail = tally.isTypical() ? msg("Compiling holds the device up for %1 a step, in: %2.",
                                             formatDuration(tally.typicalNs()), tally.leaders())
                                       : occasionalDetail(facts, tally);
    const std::int64_t changing = typesWithChangingShapes(facts);
    if (changing > 0)
        detail = joined(detail, msg("The input shapes of %1 operator types change between steps.", changing));
    Finding finding = tally.finding("recompilation", msg("Operators are compiled after the first step"), detail,
                                    remedies::forCompiling(facts.rank.setup, changing > 0));
    finding.expectedNs = savingWithout(facts, tally, HostActivity::Compilation);
    return finding;
}

std::optional<Finding> allocatorStall(const RankCase& facts)
{
    if (facts.rank.steps.size() <= 1 && facts.windows.back().endNs <= endOfWarmUpNs(facts.rank))
        return warmUp(facts, HostActivity::Allocation, "allocator stall");
    const Tally tally = stallsOf(facts, HostActivity::Allocation, endOfWarmUpNs(facts.rank));
    // A pool that grows once is warming up.
    if (!tally.isTypical() && (!tally.isOccasional() || tally.stepCount() < 2))
        return {};
    Finding finding = tally.finding(
        "allocator stall", msg("Memory is allocated from the driver in steady state"),
        tally.isTypical() ? msg("The device is idle for %1 a step during %2. The framework's pool should serve these.",
                                formatDuration(tally.typicalNs()), tally.leaders())
                          : occasionalDetail(facts, tally),
        remedies::forAllocating(facts.rank.setup));
    finding.expectedNs = savingWithout(facts, tally, HostActivity::Allocation);
    return finding;
}

} // namespace stepscope::advice
