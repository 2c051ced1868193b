#include "core/analysis/advice/Rules.h"
#include "core/analysis/resources/Memory.h"
#include "core/analysis/shared/Statistics.h"
#include "core/base/Text.h"
#include "core/base/Units.h"

namespace stepscope::advice {
namespace {

/// A finding about the time on the critical path of the kernels that `counts`.
Finding kernelsOnPath(const RankCase& found, std::string rule, Message title, Message fix,
                      const std::function<bool(const Label&)>& counts)
{
    std::vector<bool> isCounted;
    for (const Label& label : found.rank.labels)
        isCounted.push_back(label.role == Role::Kernel && counts(label));
    Tally tally(found.rank);
    for (const auto& [range, work] : found.path) {
        if (work.kind == PieceKind::Kernel && isCounted[indexOf(found.rank.slice(work.slice.id).label)])
            tally.add(range, work.slice.id);
    }
    const TimeNs savingNs = tally.totalNs() / found.pathWindows;
    return {std::move(rule),
            found.rank.number,
            std::move(title),
            msg("%1 a step of the critical path goes to: %2.", formatDuration(savingNs), tally.leaders()),
            std::move(fix),
            savingNs,
            {},
            tally.evidence()};
}

/// Kernels on one stream that follow each other, each shorter than the call that launched it.
struct KernelRun {
    TimeRange range;
    SliceId first = SliceId::None;
    std::int64_t count = 0;
    TimeNs idleNs = 0;
};

} // namespace

std::optional<Finding> smallKernels(const RankCase& found)
{
    constexpr std::int64_t kShortestRun = 10;
    // A longer pause has another reason than the cost of one launch.
    constexpr TimeNs kLongestPauseNs = 500'000;
    const Rank& rank = found.rank;
    Tally tally(rank);
    KernelRun all;
    const auto endRun = [&](KernelRun& run) {
        if (run.count >= kShortestRun) {
            tally.add(run.range, run.first);
            all.count += run.count;
            all.idleNs = saturatingAdd(all.idleNs, run.idleNs);
        }
        run = {};
    };
    for (const TimeRange window : found.windows) {
        std::map<const Track*, KernelRun> runs;
        for (const DeviceTask& task : found.activity.device.around(window)) {
            const Slice& slice = *task.slice;
            const Slice* launch = launchOf(rank, slice);
            KernelRun& run = runs[task.track];
            const bool isSmall = rank.role(slice) == Role::Kernel && launch != nullptr &&
                                 slice.durationNs < launch->durationNs && window.contains(slice.startNs);
            if (!isSmall || slice.startNs - run.range.endNs > kLongestPauseNs)
                endRun(run);
            if (!isSmall)
                continue;
            if (run.count++ == 0)
                run = {slice.range(), task.id(), 1};
            run.idleNs += coveredNs(rank.derivedTrack(TrackKind::Idle), {run.range.endNs, slice.startNs});
            run.range = run.range.united(slice.range());
        }
        for (auto& [track, run] : runs)
            endRun(run);
    }
    return Finding{
        "small kernels",
        rank.number,
        msg("Many kernels are shorter than their launches"),
        msg("%1 such kernels a step come in long runs, with the device idle for %2 between them. The longest runs start with: %3.",
            all.count / std::ssize(found.windows), formatDuration(found.perStep(all.idleNs)), tally.leaders()),
        msg("Fuse them: use a fused or foreach optimizer, fused operators, or a compiler such as torch.compile."),
        found.perStep(all.idleNs),
        {},
        tally.evidence()};
}

std::optional<Finding> layoutAndCast(const RankCase& found)
{
    const auto counts = [](const Label& label) { return label.traits.workClass == WorkClass::Layout; };
    return kernelsOnPath(
        found, "layout and cast", msg("Kernels only change layout or type"),
        msg("Keep one memory format and one data type through the model, and convert weights and inputs once."),
        counts);
}

std::optional<Finding> aiCpuFallback(const RankCase& found)
{
    const auto counts = [&](const Label& label) {
        // The data queue's own operators always run there.
        return found.rank.text(label.core) == cores::kAiCpu && !label.traits.servesDataQueue;
    };
    return kernelsOnPath(
        found, "AI CPU fallback", msg("Operators fall back to the AI CPU"),
        msg("Give them a data type that the AI Core supports, such as int32 or float32 for int64 or float64, or use an equivalent operator."),
        counts);
}

std::optional<Finding> growingMemory(const RankCase& found)
{
    const MemoryGrowth growth = memoryGrowth(found.rank, found.scope, found.job);
    // Growth counts where a hundred steps of it would double the memory in use, or where it exceeds a mebibyte.
    if (!growth.bytesPerStep ||
        *growth.bytesPerStep < std::min<std::int64_t>(growth.steps.back().endBytes / 100, 1 << 20))
        return {};
    Finding finding{
        "memory growth", found.rank.number, msg("Allocated memory grows with each step"),
        msg("On %1 it rises by %2 a step.", growth.device, formatBytes(*growth.bytesPerStep)),
        msg("Look for tensors that outlive their step, such as losses kept with their graphs, and detach or drop them.")};
    if (!growth.kept.empty() && !growth.kept[0].name.empty()) {
        finding.detail =
            msg("On %1 it rises by %2 a step. %3 made allocations of %4 that were never released.", growth.device,
                formatBytes(*growth.bytesPerStep), growth.kept[0].name, formatBytes(growth.kept[0].bytes));
        if (growth.kept[0].origin)
            finding.evidence.push_back(*growth.kept[0].origin);
    }
    finding.evidence.push_back({found.rank.number, found.windows.front().united(found.windows.back())});
    return finding;
}

std::optional<Finding> irregularStep(const RankCase& found)
{
    const auto worst = std::ranges::max_element(
        found.steps, {}, [](const StepRow& row) { return row.isOutlier ? row.step.range.durationNs() : 0; });
    if (worst == found.steps.end() || !worst->isOutlier)
        return {};
    const std::vector<StepRow> all = stepRows(found.rank, {});
    const auto excessOf = [&](const std::function<TimeNs(const StepRow&)>& get) {
        std::vector<TimeNs> values;
        std::ranges::transform(all, std::back_inserter(values), get);
        return get(*worst) - medianOf(values);
    };
    const TimeNs excessNs = excessOf([](const StepRow& row) { return row.step.range.durationNs(); });
    std::pair<TimeNs, Message> largest;
    for (const auto& [part, title] : {std::pair{&Breakdown::computeNs, msg("compute")},
                                      {&Breakdown::exposedCommunicationNs, msg("exposed communication")},
                                      {&Breakdown::idleNs, msg("idle time")}}) {
        if (const TimeNs partNs =
                excessOf([member = part](const StepRow& row) { return (row.parts.*member).value_or(0); });
            partNs > largest.first)
            largest = {partNs, title};
    }
    const Gap* longest = nullptr;
    for (const Gap& gap : found.gaps) {
        if (gap.step->number == worst->step.number &&
            gap.range.durationNs() > (longest != nullptr ? longest->range.durationNs() : excessNs / 3))
            longest = &gap;
    }

    // A step that is slow once costs its excess once, not in every step.
    TimeNs allExcessNs = 0;
    for (const StepRow& row : found.steps)
        allExcessNs = saturatingAdd(
            allExcessNs, row.isOutlier ? row.step.range.durationNs() - (worst->step.range.durationNs() - excessNs) : 0);
    Finding finding{
        "irregular step",
        found.rank.number,
        msg("Step %1 is far slower than the others", worst->step.number),
        msg("It takes %1 longer than the median step.", formatDuration(excessNs)),
        msg("Compare it with an ordinary step. Warm-up, checkpoints, evaluation, logging and new shapes are the usual reasons."),
        found.perStep(allExcessNs),
        {},
        {{found.rank.number, worst->step.range}}};
    if (longest != nullptr && longest->cause != GapCause::Unknown) {
        finding.detail =
            msg("It takes %1 longer than the median step. The device is idle for %2 at a stretch in it, caused by: %3.",
                formatDuration(excessNs), formatDuration(longest->range.durationNs()), causeTitle(longest->cause));
        finding.evidence.push_back({found.rank.number, longest->range, longest->behind});
    } else if (largest.first > 0) {
        finding.detail = msg("It takes %1 longer than the median step, with %2 more %3.", formatDuration(excessNs),
                             formatDuration(largest.first), largest.second);
    }
    return finding;
}

std::optional<Finding> throttling(const RankCase& found)
{
    constexpr double kLeastDrop = 0.03;
    const Rank& rank = found.rank;
    for (const Counter& counter : rank.counters) {
        if (!counter.isCoreClock || counter.info.side != Side::Device || !rank.isAligned(counter.info))
            continue;
        // Compute at a lower frequency would have been shorter in proportion at the highest one so far.
        double highest = 0;
        double lostNs = 0;
        std::optional<std::tuple<double, double, TimeRange>> lowest;
        const TimeRange all = found.windows.front().united(found.windows.back());
        for (const Sample* sample = counter.samples.begin(); sample != counter.samples.end(); ++sample) {
            highest = std::max(highest, sample->value);
            const TimeRange held =
                all.intersected({sample->timeNs, sample + 1 != counter.samples.end() ? sample[1].timeNs : kMaxTimeNs});
            if (sample->value <= 0 || sample->value > highest * (1 - kLeastDrop) || held.empty())
                continue;
            lostNs += static_cast<double>(coveredNs(rank.derivedTrack(TrackKind::Compute), held)) *
                      (1 - sample->value / highest);
            if (!lowest || sample->value < std::get<0>(*lowest))
                lowest = {sample->value, highest, held};
        }
        if (lowest) {
            const auto& [low, high, range] = *lowest;
            return Finding{"throttling",
                           rank.number,
                           msg("The core frequency falls during the run"),
                           msg("%1 drops from %2 to %3.", counter.info.name, roundToInteger(high), roundToInteger(low)),
                           msg("Check the device's temperature, its cooling and its power cap."),
                           found.perStep(roundToInteger(lostNs)),
                           {},
                           {{rank.number, range}}};
        }
    }
    return {};
}

} // namespace stepscope::advice
