#include "core/analysis/steps/StepCount.h"
#include "core/analysis/steps/Steps.h"
#include "core/base/Units.h"
#include "core/report/Sections.h"

namespace stepscope::report {
namespace {

Ink inkOfPart(WaterfallPart::Sort sort)
{
    constexpr std::array kInks{Ink::Limit, Ink::Compute, Ink::Unmodelled, Ink::Communication, Ink::Idle};
    return kInks[indexOf(sort)];
}

/// Each bar begins where the one above ends. Parts below a hundredth of the step share one.
Bars waterfallBars(const std::vector<WaterfallPart>& parts, TimeNs stepNs, bool isOfSteps)
{
    Bars chart{.title = msg("Where the step's time goes").text()};
    const auto add = [&](const Message& title, TimeNs fromNs, TimeNs timeNs, Ink ink) {
        chart.bars.push_back({title.text(),
                              formatDuration(timeNs) + " · " + shareText(timeNs, stepNs),
                              {{static_cast<double>(fromNs), static_cast<double>(timeNs), ink}}});
    };
    TimeNs fromNs = 0;
    TimeNs smallNs = 0;
    for (const WaterfallPart& part : parts) {
        if (part.timeNs > stepNs / 100 || (part.timeNs > 0 && part.sort == WaterfallPart::Sort::Limit)) {
            add(part.title, fromNs, part.timeNs, inkOfPart(part.sort));
            fromNs = saturatingAdd(fromNs, part.timeNs);
        } else {
            smallNs = saturatingAdd(smallNs, part.timeNs);
        }
    }
    if (smallNs > 0)
        add(msg("Smaller parts"), fromNs, smallNs, Ink::Idle);
    add(isOfSteps ? msg("The step") : msg("Device span"), 0, stepNs, Ink::Whole);
    return chart;
}

void addWaterfall(Section& section, const MeanStep& mean, const Efficiency& efficiency)
{
    using enum WaterfallPart::Sort;
    const std::optional<StepEfficiency> step = efficiency.meanStep();
    if (!step || step->window.empty()) {
        if (mean.parts.computeNs)
            section.blocks.emplace_back(waterfallBars(
                {{{}, msg("Compute"), Excess, *mean.parts.computeNs},
                 {{}, msg("Exposed communication"), Communication, mean.parts.exposedCommunicationNs.value_or(0)},
                 {{}, msg("Idle"), Idle, mean.parts.idleNs.value_or(0)}},
                mean.durationNs, mean.isOfSteps));
        return;
    }
    const TimeNs limitNs = step->waterfall.limitNs;
    std::vector<WaterfallPart> parts = partsOf(step->waterfall);
    for (WaterfallPart& part : parts) {
        if (limitNs == 0 && part.sort == Unmodelled)
            part = {{}, msg("Compute"), Excess, part.timeNs};
    }
    section.blocks.emplace_back(waterfallBars(parts, step->window.durationNs(), mean.isOfSteps));
    if (limitNs == 0)
        return;
    section.addText(
        msg("The hardware's limit is the time that the modelled kernels would take at the device's peak FLOP/s and memory bandwidth. They have %1 of the kernels' time. Each bar below it adds what the step takes beyond that.",
            formatPercent(efficiency.modelledPercent().value_or(0))),
        Tone::Muted);
    section.addText(efficiency.devices.front().limits.basis, Tone::Muted);
}

Figures figuresOfStep(const MeanStep& mean, const Message& ofSteps, const Efficiency& efficiency)
{
    Figures figures{{{(mean.isOfSteps ? msg("Step time") : msg("Device span")).text(), formatDuration(mean.durationNs),
                      (mean.isOfSteps ? ofSteps : msg("no steps were recorded")).text()}}};
    const auto add = [&](const Message& title, std::optional<TimeNs> partNs) {
        if (!partNs)
            return;
        const std::string share = shareText(*partNs, mean.durationNs);
        figures.items.push_back(
            {title.text(), formatDuration(*partNs),
             (mean.isOfSteps ? msg("%1 of the step", share) : msg("%1 of the span", share)).text()});
    };
    add(msg("Compute"), mean.parts.computeNs);
    add(msg("Exposed communication"), mean.parts.exposedCommunicationNs);
    add(mean.parts.unrecordedNs > 0 ? msg("Idle or unrecorded") : msg("Idle"), mean.parts.idleNs);
    if (const std::optional<StepEfficiency> step = efficiency.meanStep(); step && step->flopsPercent && step->flops)
        figures.items.push_back({msg("FLOPs, of the peak").text(), formatPercent(*step->flopsPercent),
                                 msg("%1 of matrix work", formatRate(*step->flops, "FLOP")).text()});
    return figures;
}

std::vector<StepRow> stepsByLength(const StepStats& stats)
{
    std::vector<StepRow> rows = soundSteps(stats.rows);
    std::ranges::stable_sort(rows, {}, [](const StepRow& row) { return row.step.range.durationNs(); });
    return rows;
}

/// The step of median length among those with a timeline, or else all the work of the first rank.
std::optional<Picture> pictureOfStep(const StepStats& stats, const std::vector<RankInfo>& infos)
{
    std::set<int> withKernels;
    for (const RankInfo& info : infos) {
        if (info.streamCount > 0)
            withKernels.insert(info.rank);
    }
    std::vector<StepRow> rows = stepsByLength(stats);
    std::erase_if(rows, [&](const StepRow& row) {
        return !row.hasStart || (!withKernels.empty() && !withKernels.contains(row.rank));
    });
    if (!rows.empty()) {
        const StepRow& row = rows[(rows.size() - 1) / 2];
        return Picture{.caption = msg("A typical step: step %1 of rank %2", row.step.number, row.rank).text(),
                       .place = {row.rank, row.step.range}};
    }
    for (const WholeRow& row : stats.whole) {
        if (row.span)
            return Picture{.caption = msg("All the device's work on rank %1", row.rank).text(),
                           .place = {row.rank, *row.span}};
    }
    return {};
}

/// What may make the figures wrong or misleading stands beside them, as well as among the caveats.
void addRemarksOnStep(Section& section, const StepStats& stats, const MeanStep& mean, const Efficiency& efficiency)
{
    addWarnings(section, stats.diagnostics);
    const auto low = std::ranges::find(efficiency.diagnostics, "flops-incomplete", &Diagnostic::code);
    if (low != efficiency.diagnostics.end() && efficiency.meanStep().value_or(StepEfficiency()).flopsPercent)
        section.addText(low->message, Tone::Warning);
    if (mean.hostDurationNs && mean.lagNs > mean.durationNs / 20)
        section.addText(msg(
            "The device runs behind the host, and ends a step %1 later. The step's time of %2 follows the device; its marker on the host takes %3.",
            formatDuration(*mean.lagNs), formatDuration(mean.durationNs), formatDuration(*mean.hostDurationNs)));
    const std::vector<StepRow> rows = stepsByLength(stats);
    if (rows.empty())
        return;
    const TimeNs medianNs = rows[(rows.size() - 1) / 2].step.range.durationNs();
    if (std::abs(mean.durationNs - medianNs) > medianNs / 5)
        section.addText(
            msg("The steps differ widely. The median one takes %1, and the slowest, step %2 of rank %3, takes %4.",
                formatDuration(medianNs), rows.back().step.number, rows.back().rank,
                formatDuration(rows.back().step.range.durationNs())));
}

} // namespace

Section stepSection(Draft& draft, const Efficiency& efficiency)
{
    Section section{msg("Step time").text()};
    StepStats stats = stepStats(draft.ranks, draft.scope, draft.job);
    draft.addCaveats(stats.diagnostics);
    draft.addCaveats(efficiency.diagnostics);
    const std::vector<KindRow> kinds = kindRows(stats.rows);
    const StepKind kind = mainKindOf(soundSteps(stats.rows));
    const bool mixesKinds =
        std::erase_if(stats.rows, [&](const StepRow& row) { return row.step.iteration.kind != kind; }) > 0;
    const MeanStep mean = meanStep(stats);
    if (mean.count == 0 || mean.durationNs <= 0)
        return section;

    StepCount count;
    for (const StepRow& row : soundSteps(stats.rows))
        count.add(row.rank, row.step.number);
    section.blocks.emplace_back(figuresOfStep(mean, count.note(areInferred(stats.rows)), efficiency));
    section.addText(draft.lackOfKernels(), Tone::Warning);
    addRemarksOnStep(section, stats, mean, efficiency);
    if (mixesKinds) {
        section.addText(msg("These figures are for the iterations of the kind “%1”, which take most of the time.",
                            kindTitle(kind)));
        section.addTable(kindsTable(kinds),
                         {draft.rankKey(), "kind_title", "count", "tokens", "duration_ns", "compute_ns",
                          "exposed_communication_ns", "idle_ns"},
                         12);
    }
    addWaterfall(section, mean, efficiency);
    if (std::optional<Picture> picture = pictureOfStep(stats, draft.infos))
        section.blocks.emplace_back(std::move(*picture));
    return section;
}

} // namespace stepscope::report
