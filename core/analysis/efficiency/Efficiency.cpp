#include "core/analysis/efficiency/Efficiency.h"

#include "core/analysis/communication/StepWaits.h"
#include "core/analysis/efficiency/Waterfall.h"
#include "core/analysis/shared/Caveats.h"
#include "core/analysis/shared/SourceLines.h"
#include "core/base/Units.h"
#include "core/io/TextReader.h"

namespace stepscope {
namespace {

std::optional<double> rateOf(const CallKind& kind, std::optional<double> ofOneCall)
{
    if (ofOneCall <= 0 || kind.totalNs <= 0)
        return {};
    return *ofOneCall * static_cast<double>(kind.count) * 1e9 / static_cast<double>(kind.totalNs);
}

void addToClass(ClassEfficiency& total, const CallKind& kind)
{
    const auto add = [&](std::optional<double>& sum, std::optional<double> ofOneCall) {
        if (ofOneCall)
            sum = sum.value_or(0) + *ofOneCall * static_cast<double>(kind.count);
    };
    total.count += kind.count;
    total.totalNs = saturatingAdd(total.totalNs, kind.totalNs);
    if (!kind.cost)
        return;
    total.modelledNs = saturatingAdd(total.modelledNs, kind.totalNs);
    total.limitedNs = saturatingAdd(total.limitedNs, kind.limitNs ? kind.totalNs : 0);
    add(total.flops, kind.cost->flops);
    add(total.bytes, kind.cost->bytes);
    // Data that stayed in the cache must not hide what other calls lose.
    if (kind.limitNs)
        add(total.limitNs,
            std::min(*kind.limitNs, static_cast<double>(kind.totalNs) / static_cast<double>(kind.count)));
}

std::vector<ClassEfficiency> classesOf(const std::vector<EfficiencyRow>& rows)
{
    std::vector<ClassEfficiency> classes(kWorkClassCount);
    for (const EfficiencyRow& row : rows) {
        classes[indexOf(row.kind.workClass)].workClass = row.kind.workClass;
        addToClass(classes[indexOf(row.kind.workClass)], row.kind);
    }
    std::erase_if(classes, [](const ClassEfficiency& total) { return total.count == 0; });
    std::ranges::stable_sort(classes, std::greater(), &ClassEfficiency::totalNs);
    return classes;
}

void addCaveatsOfModels(const Rank& rank, const CostedCalls& costed, Diagnostics& diagnostics)
{
    costed.caveats.report(rank, diagnostics);
    const std::vector<Diagnostic> noShapes = lackOfShapes(rank);
    diagnostics.add(noShapes);
    const Peaks& peaks = costed.device.peaks;
    if (!peaks.bytesPerSecond)
        diagnostics.info(
            "unknown-device", {},
            msg("The peaks of the device “%1” are not known, so there are rates but no limits. Give them in a hardware file.",
                costed.device.name));
    if (costed.beforeRecordingNs > 0)
        diagnostics.info("before-recording", {},
                         msg("%1 of device work was launched before the recording began, and is left out.",
                             formatDuration(costed.beforeRecordingNs)));
    double matrixNs = 0;
    double unmodelledNs = 0;
    for (const CallKind& kind : costed.kinds) {
        if (kind.count == 0 || !isMatrixWork(kind.workClass))
            continue;
        matrixNs += static_cast<double>(kind.totalNs);
        unmodelledNs += kind.cost ? 0 : static_cast<double>(kind.totalNs);
        if (kind.isComputeBound && kind.shareOfLimit() > 1)
            diagnostics.warn("above-peak", {},
                             msg("%1 %2 comes out above the peak, so its model or the peak is in doubt.", kind.name,
                                 excerpt(kind.inputShapes)));
        if (kind.cost && peaks.bytesPerSecond && !kind.peakFlopsPerSecond && !kind.type.name.empty())
            diagnostics.info(
                "no-peak-for-type", {},
                msg("No peak is known for %1 on this device, so such calls have no limit. Give it as %2 in a hardware file.",
                    kind.type.name, precisionKey(kind.type.precision)));
    }
    if (noShapes.empty() && unmodelledNs > matrixNs / 20)
        diagnostics.info(
            "flops-incomplete", {},
            msg("%1 of the time of matmuls, convolutions and attentions has no model, so a step's FLOPs and its share of the peak are too low.",
                formatPercent(100 * unmodelledNs / matrixNs)));
}

void addRows(std::vector<EfficiencyRow>& rows, const Rank& rank, std::vector<CallKind> kinds)
{
    std::erase_if(kinds, [](const CallKind& kind) { return kind.count == 0; });
    std::ranges::stable_sort(kinds, {}, [](const CallKind& kind) { return kind.origin.call; });
    SourceLines lines(rank);
    for (CallKind& kind : kinds) {
        const Target longest{rank.number, rank.slice(kind.kernel).range(), kind.kernel};
        std::string line = lines.of(kind.origin);
        rows.push_back({rank.number, std::move(kind), std::move(line), longest});
    }
}

/// Takes the waits and the bubble out of each step's exposed communication.
void divideCommunication(std::vector<StepEfficiency>& steps, const RankSet& ranks, const Scope& scope, const Job& job,
                         Diagnostics& diagnostics)
{
    if (std::ranges::none_of(steps, [](const StepEfficiency& step) { return step.waterfall.communicationNs > 0; }))
        return;
    std::map<RankStep, StepWaits> allWaits = stepWaits(ranks, scope, job);
    bool lacksWaits = false;
    for (StepEfficiency& step : steps) {
        const StepWaits& waits = allWaits[{step.rank, step.step}];
        Waterfall& fall = step.waterfall;
        fall.bubbleNs = std::min(waits.bubbleNs, fall.communicationNs);
        fall.waitNs = std::min(waits.waitNs.value_or(0), fall.communicationNs - fall.bubbleNs);
        fall.communicationNs -= fall.bubbleNs + fall.waitNs;
        lacksWaits |= !waits.waitNs && fall.communicationNs > step.window.durationNs() / 100;
    }
    if (lacksWaits)
        diagnostics.info("unknown-waits", {},
                         msg("The waits of some ranks are unknown. Their transfer time includes them."));
}

} // namespace

std::optional<double> EfficiencyRow::flopsPerSecond() const
{
    return kind.cost ? rateOf(kind, kind.cost->flops) : std::nullopt;
}

std::optional<double> EfficiencyRow::bytesPerSecond() const
{
    return kind.cost ? rateOf(kind, kind.cost->bytes) : std::nullopt;
}

std::optional<TimeNs> EfficiencyRow::excessNs() const
{
    if (!kind.limitNs)
        return {};
    return std::max<TimeNs>(0, kind.totalNs - roundToInteger(*kind.limitNs * static_cast<double>(kind.count)));
}

std::optional<double> Efficiency::modelledPercent() const
{
    double totalNs = 0;
    double modelledNs = 0;
    for (const ClassEfficiency& total : classes) {
        if (isOfClass(total.workClass, kComputeClass)) {
            totalNs += static_cast<double>(total.totalNs);
            modelledNs += static_cast<double>(total.modelledNs);
        }
    }
    return totalNs > 0 ? std::optional(100 * modelledNs / totalNs) : std::nullopt;
}

std::optional<StepEfficiency> Efficiency::meanStep() const
{
    std::vector<StepEfficiency> sound;
    std::ranges::copy_if(steps, std::back_inserter(sound), &StepEfficiency::isSound);
    return sound.empty() ? std::nullopt : std::optional(meanOfSteps(sound));
}

Efficiency efficiencyOf(const RankSet& ranks, const Scope& scope, const Hardware& hardware, const Job& job)
{
    Efficiency efficiency;
    Diagnostics diagnostics;
    ranks.forEach(job, [&](const RankPtr& rank) {
        if (std::ranges::none_of(rank->tracks, [](const Track& track) { return track.has(Role::Kernel); })) {
            diagnostics.info("no-kernels", {}, msg("Rank %1 has no recorded kernels, and is left out.", rank->number));
            return;
        }
        diagnostics.add(caveatsOfSteps(*rank, scope));
        std::optional<CostedCalls> costed;
        std::vector<Gap> gaps;
        runTogether({[&] { costed.emplace(*rank, scope, hardware, job); },
                     [&] { gaps = gapsOf(RankActivity(*rank, job), scope, job); }});
        addCaveatsOfModels(*rank, *costed, diagnostics);
        std::ranges::move(stepEfficiencies(*rank, scope, *costed, gaps), std::back_inserter(efficiency.steps));
        efficiency.devices.push_back({rank->number, costed->device});
        addRows(efficiency.rows, *rank, std::move(costed->kinds));
    });
    divideCommunication(efficiency.steps, ranks, scope, job, diagnostics);
    std::ranges::stable_sort(efficiency.rows, std::greater(),
                             [](const EfficiencyRow& row) { return row.kind.totalNs; });
    efficiency.classes = classesOf(efficiency.rows);
    efficiency.diagnostics = diagnostics.all();
    return efficiency;
}

} // namespace stepscope
