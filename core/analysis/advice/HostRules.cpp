#include "core/analysis/advice/Rules.h"
#include "core/analysis/operators/OperatorCalls.h"
#include "core/analysis/resources/Pipeline.h"
#include "core/args/ArgsReader.h"
#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/import/vocabulary/Vocabulary.h"

namespace stepscope::advice {
namespace {

Tally gapsCausedBy(const RankCase& found, std::initializer_list<GapCause> causes)
{
    Tally tally(found.rank);
    for (const Gap& gap : found.gaps) {
        if (std::ranges::count(causes, gap.cause) > 0)
            tally.add(gap.range, gap.behind);
    }
    return tally;
}

/// The steps after the run's first, in which nothing should still be warming up.
std::vector<TimeRange> steadyWindows(const RankCase& found)
{
    std::vector<TimeRange> windows;
    for (const StepRow& row : found.steps) {
        if (row.step.number != found.rank.steps.front().number || row.step.number > 1)
            windows.push_back(row.step.range);
    }
    return windows;
}

/// The parts of such calls in which the device stood idle. Without device work, the calls themselves.
Tally stallsOf(const RankCase& found, HostActivity activity, std::span<const TimeRange> windows)
{
    Tally tally(found.rank);
    for (const HostThread& thread : found.activity.host.all()) {
        for (const TimeRange window : windows) {
            for (const HostSpan& span : thread.spansOf(activity, window)) {
                const TimeRange range = window.intersected(span.range);
                if (found.activity.device.all().empty())
                    tally.add(range, span.slice);
                for (auto gap = std::ranges::upper_bound(found.gaps, range.startNs, {},
                                                         [](const Gap& each) { return each.range.endNs; });
                     gap != found.gaps.end() && gap->range.startNs < range.endNs; ++gap)
                    tally.add(range.intersected(gap->range), span.slice);
            }
        }
    }
    return tally;
}

/// The innermost line of the user's source behind a host slice, or else its outermost operator.
std::string sourceOf(const Rank& rank, SliceId id)
{
    constexpr int kMostLevels = 64;
    ArgsReader reader(rank);
    std::string outermost;
    for (int level = 0; id != SliceId::None && level < kMostLevels; id = rank.parentOf(id), ++level) {
        const Slice& slice = rank.slice(id);
        if (isUsersFrame(rank.name(slice)))
            return std::string(rank.name(slice));
        if (rank.role(slice) != Role::HostOperator && level > 0)
            continue;
        outermost = rank.name(slice);
        for (const Argument& argument : reader.list(slice.args).value_or(std::vector<Argument>())) {
            if (lowered(argument.key) != kCallStackKey)
                continue;
            for (const std::string_view line : split(argument.value, '\n')) {
                if (isUsersFrame(line))
                    return std::string(trimmed(line.substr(0, line.find(';'))));
            }
        }
    }
    return outermost;
}

/// The operator types whose input shapes differ between steps.
std::int64_t typesWithChangingShapes(const RankCase& found)
{
    std::map<StringId, std::map<const Step*, std::set<StringId>>> shapes;
    CallWalker walker(found.rank);
    walker.forEach(found.scope, {}, found.job, [&](const Track& track, const Slice& slice, TimeNs) {
        if (const Step* step = found.rank.stepOf(track, slice))
            shapes[found.rank.label(slice).type][step].insert(walker.shapesOf(track, slice));
    });
    return std::ranges::count_if(shapes, [](const auto& type) {
        return std::ranges::any_of(type.second,
                                   [&](const auto& step) { return step.second != type.second.begin()->second; });
    });
}

} // namespace

std::optional<Finding> hostBound(const RankCase& found)
{
    const Tally tally = gapsCausedBy(found, {GapCause::Host, GapCause::GarbageCollection});
    const TimeNs savingNs = found.perStep(tally.totalNs());
    return Finding{
        "host-bound",
        found.rank.number,
        msg("The device waits for the host"),
        msg("The device is idle for %1 a step because the host has not launched the next kernel yet. Most of that passes in: %2.",
            formatDuration(savingNs), tally.leaders()),
        msg("Capture or compile the step (graph mode, torch.compile, CUDA or ACL graphs), or use larger batches, so that each launch carries more work."),
        savingNs,
        {},
        tally.evidence()};
}

std::optional<Finding> inputBound(const RankCase& found)
{
    Tally tally = found.activity.device.all().empty() ? stallsOf(found, HostActivity::DataLoading, found.windows)
                                                      : gapsCausedBy(found, {GapCause::DataLoading});
    // With data sinking, the device itself waits for the batch.
    for (const TimeRange window : found.windows) {
        for (const DeviceTask& task : found.activity.device.around(window)) {
            if (found.rank.traits(*task.slice).marker == Marker::Batch)
                tally.add(window.intersected(task.slice->range()), task.id());
        }
    }
    TimeNs totalNs = tally.totalNs();
    Message fix = msg(
        "Give the data loader more workers, prefetch batches into pinned memory, and move heavy preprocessing out of the step.");
    std::string reason;
    if (const PipelineStats pipeline = pipelineStats(found.rank, found.scope); pipeline.verdict.isInputBound()) {
        reason = pipeline.verdict.reason.text();
        for (const QueueRow& queue : totalNs == 0 ? pipeline.queues : std::span<const QueueRow>())
            totalNs = std::max(totalNs, queue.waitNs.value_or(0));
        if (const auto& slowest = pipeline.verdict.slowest;
            slowest && pipeline.verdict.kind == PipelineVerdict::Kind::Operator)
            fix = msg(
                "Give the pipeline operator %1 (id %2) more workers with num_parallel_workers, and raise the prefetch size.",
                slowest->type, slowest->id);
    }
    const TimeNs savingNs = std::min(found.perStep(totalNs), found.meanStepNs);
    std::vector<Target> evidence = tally.evidence();
    if (evidence.empty())
        evidence.push_back({found.rank.number, found.windows.front()});
    const Message waits = msg("Training waits %1 a step for its next batch.", formatDuration(savingNs));
    return Finding{"input-bound",
                   found.rank.number,
                   msg("Training waits for input"),
                   reason.empty() ? waits : verbatim(waits.text() + " " + reason),
                   fix,
                   savingNs,
                   {},
                   evidence};
}

std::optional<Finding> blockingCall(const RankCase& found)
{
    // The cost of draining the device is the gap that opens while the call blocks: the host could have been ahead.
    Tally tally(found.rank);
    constexpr std::size_t kMostThreads = 64;
    std::vector<const HostThread*> blocking;
    for (const HostThread& thread : found.activity.host.all()) {
        if (blocking.size() < kMostThreads && !thread.spansOf(HostActivity::Synchronization, kAllTime).empty())
            blocking.push_back(&thread);
    }
    for (const Gap& gap : found.gaps) {
        if (gap.cause == GapCause::Synchronization)
            tally.add(gap.range, gap.behind);
        if (gap.cause != GapCause::Host)
            continue;
        for (const HostThread* thread : blocking) {
            const auto calls =
                thread->spansOf(HostActivity::Synchronization, {gap.range.startNs - 1, gap.range.startNs + 1});
            if (!calls.empty() && calls[0].range.startNs < gap.range.startNs) {
                tally.add(gap.range, calls[0].slice);
                break;
            }
        }
    }
    if (tally.evidence().empty())
        return {};
    const TimeNs savingNs = found.perStep(tally.totalNs());
    return Finding{
        "blocking call",
        found.rank.number,
        msg("Blocking calls drain the device"),
        msg("The host waits for the device in %1, which then has nothing to do for %2 a step. The worst comes from %3.",
            tally.leaders(), formatDuration(savingNs), sourceOf(found.rank, tally.evidence()[0].slice)),
        msg("Keep such values on the device and read them later or every few steps, and make copies non-blocking from pinned memory."),
        savingNs,
        {},
        tally.evidence()};
}

std::optional<Finding> exposedCopy(const RankCase& found)
{
    const Tally tally = gapsCausedBy(found, {GapCause::Copy});
    const TimeNs savingNs = found.perStep(tally.totalNs());
    return Finding{
        "exposed copy",
        found.rank.number,
        msg("The device waits for copies"),
        msg("No kernel runs for %1 a step while data is copied, mostly by: %2.", formatDuration(savingNs),
            tally.leaders()),
        msg("Keep tensors on the device, or copy them ahead of their use, from pinned memory and on a stream of their own."),
        savingNs,
        {},
        tally.evidence()};
}

std::optional<Finding> recompilation(const RankCase& found)
{
    const Tally tally = stallsOf(found, HostActivity::Compilation, steadyWindows(found));
    if (tally.count() == 0)
        return {};
    const std::int64_t changing = typesWithChangingShapes(found);
    const std::string total = formatDuration(tally.totalNs());
    return Finding{
        "recompilation",
        found.rank.number,
        msg("Operators are compiled after the first step"),
        changing > 0
            ? msg("Compiling in %1 holds up the selected steps for %2 in all, and the input shapes of %3 operator types change between steps.",
                  tally.leaders(), total, changing)
            : msg("Compiling in %1 holds up the selected steps for %2 in all.", tally.leaders(), total),
        msg("Pad or bucket the inputs to a few shapes, or use precompiled operators or dynamic-shape compilation."),
        found.perStep(tally.totalNs()),
        {},
        tally.evidence()};
}

std::optional<Finding> allocatorStall(const RankCase& found)
{
    const std::vector<TimeRange> windows = steadyWindows(found);
    if (windows.empty())
        return {};
    const Tally tally = stallsOf(found, HostActivity::Allocation, windows);
    const TimeNs savingNs = tally.totalNs() / std::ssize(windows);
    return Finding{
        "allocator stall",
        found.rank.number,
        msg("Memory is allocated from the driver in steady state"),
        msg("The device is idle for %1 a step during %2. The framework's pool should serve these.",
            formatDuration(savingNs), tally.leaders()),
        msg("Do not empty the pool's cache between steps, leave it some headroom, and set expandable_segments:True in PYTORCH_CUDA_ALLOC_CONF or PYTORCH_NPU_ALLOC_CONF."),
        savingNs,
        {},
        tally.evidence()};
}

} // namespace stepscope::advice
