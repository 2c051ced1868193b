#include "core/analysis/advice/Rules.h"
#include "core/analysis/resources/Memory.h"
#include "core/analysis/shared/Statistics.h"
#include "core/base/Units.h"

#include <numeric>

namespace stepscope::advice {
namespace {

/// The time on the critical path of the kernels that `counts`, as a finding.
std::optional<Finding> kernelsOnPath(const RankCase& facts, std::string rule, Message title, Message fix,
                                     const std::function<bool(const Label&)>& counts)
{
    const Rank& rank = facts.rank;
    const auto isCounted = [&](const Label& label) { return label.role == Role::Kernel && counts(label); };
    if (std::ranges::none_of(rank.labels, isCounted))
        return {};
    Tally tally(facts);
    const TimeNs savingNs = facts.typicalInGraph([&](std::size_t window) {
        const TimeNs beforeNs = tally.totalNs();
        for (const auto& [range, work] : facts.graph().pathOf(window)) {
            if (work.kind == PieceKind::Kernel && isCounted(rank.label(rank.slice(work.slice.id))))
                tally.add(range, work.slice.id);
        }
        return tally.totalNs() - beforeNs;
    });
    Finding finding = tally.finding(
        std::move(rule), std::move(title),
        msg("%1 a step of the critical path goes to: %2.", formatDuration(savingNs), tally.leaders()), std::move(fix));
    // The tally has only the steps of the graph.
    finding.savingNs = std::min(savingNs, facts.typicalStepNs);
    finding.onceNs.reset();
    return finding;
}

} // namespace

std::optional<Finding> layoutAndCast(const RankCase& facts)
{
    const auto changesLayout = [](const Label& label) { return label.traits.convertsLayout; };
    auto finding = kernelsOnPath(
        facts, "layout and cast", msg("Kernels only change layout or type"),
        msg("Keep one memory format and one data type through the model, and convert weights and inputs once."),
        changesLayout);
    if (finding) {
        finding->expectedNs = facts.replayedSavingNs([&](const Work& work, TimeRange) {
            return work.kind == PieceKind::Kernel && changesLayout(facts.rank.label(facts.rank.slice(work.slice.id)))
                       ? 0
                       : 1;
        });
    }
    return finding;
}

std::optional<Finding> aiCpuFallback(const RankCase& facts)
{
    const auto fallsBack = [&](const Label& label) {
        // The data queue's own operators always run there.
        return facts.rank.text(label.core) == cores::kAiCpu && !label.traits.servesDataQueue;
    };
    return kernelsOnPath(
        facts, "AI CPU fallback", msg("Operators fall back to the AI CPU"),
        msg("Give them a data type that the AI Core supports, such as int32 or float32 for int64 or float64, or use an equivalent operator."),
        fallsBack);
}

std::optional<Finding> growingMemory(const RankCase& facts)
{
    const MemoryGrowth growth = memoryGrowth(facts.rank, facts.scope, facts.job);
    // Growth counts where a hundred steps of it would double the memory in use, or where it exceeds a mebibyte.
    if (!growth.bytesPerStep ||
        *growth.bytesPerStep < std::min<std::int64_t>(growth.steps.back().endBytes / 100, 1 << 20))
        return {};
    Finding finding{
        "memory growth", facts.rank.number, msg("Allocated memory grows with each step"),
        msg("On %1 it rises by %2 a step.", growth.device, formatBytes(*growth.bytesPerStep)),
        msg("Look for tensors that outlive their step, such as losses kept with their graphs, and detach or drop them.")};
    if (!growth.kept.empty() && !growth.kept[0].name.empty()) {
        finding.detail =
            msg("On %1 it rises by %2 a step. %3 made allocations of %4 that were never released.", growth.device,
                formatBytes(*growth.bytesPerStep), growth.kept[0].name, formatBytes(growth.kept[0].bytes));
        if (growth.kept[0].origin)
            finding.evidence.push_back(*growth.kept[0].origin);
    }
    finding.evidence.push_back({facts.rank.number, facts.windows.front().united(facts.windows.back())});
    return finding;
}

std::optional<Finding> irregularStep(const RankCase& facts)
{
    const auto worst = std::ranges::max_element(
        facts.steps, {}, [](const StepRow& row) { return row.isOutlier ? row.step.range.durationNs() : 0; });
    if (worst == facts.steps.end() || !worst->isOutlier)
        return {};
    const std::vector<StepRow> all = soundSteps(stepRows(facts.rank, {}));
    const auto excessOf = [&](const std::function<TimeNs(const StepRow&)>& get) {
        std::vector<TimeNs> values;
        for (const StepRow& row : all) {
            if (row.step.iteration.kind == worst->step.iteration.kind)
                values.push_back(get(row));
        }
        return values.empty() ? 0 : get(*worst) - medianOf(values);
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
    for (const Gap& gap : facts.gaps) {
        if (gap.step->number == worst->step.number &&
            gap.range.durationNs() > (longest != nullptr ? longest->range.durationNs() : excessNs / 3))
            longest = &gap;
    }

    // A step that is slow once costs its excess once, not in every step.
    TimeNs allExcessNs = 0;
    for (const StepRow& row : facts.steps)
        allExcessNs = saturatingAdd(
            allExcessNs, row.isOutlier ? row.step.range.durationNs() - (worst->step.range.durationNs() - excessNs) : 0);
    Finding finding{
        .rule = "irregular step",
        .rank = facts.rank.number,
        .title = msg("Step %1 is far slower than the others", worst->step.number),
        .detail = msg("It takes %1 longer than the median step.", formatDuration(excessNs)),
        .fix = msg(
            "Compare it with an ordinary step. Warm-up, checkpoints, evaluation, logging and new shapes are the usual reasons."),
        .savingNs = 0,
        .onceNs = allExcessNs,
        .evidence = {{facts.rank.number, worst->step.range}}};
    if (worst->step.number == facts.rank.steps.front().number)
        finding.fix = msg(
            "It is the first that was recorded, so this is likely warm-up, or a rank or the profiler that started late. Select the later steps to leave it out.");
    if (longest != nullptr && longest->cause != GapCause::Unknown) {
        finding.detail =
            msg("It takes %1 longer than the median step. The device is idle for %2 at a stretch in it, caused by: %3.",
                formatDuration(excessNs), formatDuration(longest->range.durationNs()), causeTitle(longest->cause));
        finding.evidence.push_back({facts.rank.number, longest->range, longest->behind});
    } else if (largest.first > 0) {
        finding.detail = msg("It takes %1 longer than the median step, with %2 more %3.", formatDuration(excessNs),
                             formatDuration(largest.first), largest.second);
    }
    return finding;
}

std::optional<Finding> throttling(const RankCase& facts)
{
    constexpr double kLeastDrop = 0.03;
    const Rank& rank = facts.rank;
    for (const Counter& counter : rank.counters) {
        if (!counter.isCoreClock || counter.info.side != Side::Device || !rank.isAligned(counter.info))
            continue;
        // Compute at a lower frequency would have been shorter in proportion at the highest one so far.
        double highest = 0;
        std::vector<TimeNs> lostNs(facts.windows.size());
        std::optional<std::tuple<double, double, TimeRange>> lowest;
        const TimeRange all = facts.windows.front().united(facts.windows.back());
        for (const Sample* sample = counter.samples.begin(); sample != counter.samples.end(); ++sample) {
            highest = std::max(highest, sample->value);
            const TimeRange held =
                all.intersected({sample->timeNs, sample + 1 != counter.samples.end() ? sample[1].timeNs : kMaxTimeNs});
            if (sample->value <= 0 || sample->value > highest * (1 - kLeastDrop) || held.empty())
                continue;
            for (auto window = std::ranges::upper_bound(facts.windows, held.startNs, {}, &TimeRange::endNs);
                 window != facts.windows.end() && window->startNs < held.endNs; ++window) {
                const TimeNs computeNs = coveredNs(rank.derivedTrack(TrackKind::Compute), held.intersected(*window));
                lostNs[static_cast<std::size_t>(window - facts.windows.begin())] +=
                    roundToInteger(static_cast<double>(computeNs) * (1 - sample->value / highest));
            }
            if (!lowest || sample->value < std::get<0>(*lowest))
                lowest = {sample->value, highest, held};
        }
        if (lowest) {
            const auto& [low, high, range] = *lowest;
            Finding finding{
                .rule = "throttling",
                .rank = rank.number,
                .title = msg("The core frequency falls during the run"),
                .detail = msg("%1 drops from %2 to %3.", counter.info.name, roundToInteger(high), roundToInteger(low)),
                .fix = msg("Check the device's temperature, its cooling and its power cap."),
                .savingNs = medianOf(lostNs),
                .evidence = {{rank.number, range}}};
            const TimeNs totalNs = std::accumulate(lostNs.begin(), lostNs.end(), TimeNs{0}, saturatingAdd);
            if (finding.savingNs == 0 && totalNs / std::ssize(lostNs) >= facts.typicalStepNs / 100)
                finding.onceNs = totalNs;
            return finding;
        }
    }
    return {};
}

} // namespace stepscope::advice
