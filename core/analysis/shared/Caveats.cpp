#include "core/analysis/shared/Caveats.h"

#include "core/analysis/shared/Statistics.h"
#include "core/base/Units.h"

namespace stepscope {
namespace {

TimeNs unrecordedNs(const Rank& rank, TimeRange window)
{
    return coveredNs(rank.derivedTrack(TrackKind::Unrecorded), window);
}

bool isMuchUnrecorded(const Rank& rank, TimeRange window)
{
    return unrecordedNs(rank, window) > window.durationNs() / 10;
}

void addCaveat(const Rank& rank, const Step& step, Diagnostics& diagnostics)
{
    const StepCaveat caveat = caveatOf(rank, step);
    if (caveat == StepCaveat::NoKernels) {
        diagnostics.info(
            "step-without-kernels", {},
            msg("No kernel was recorded for step %1 of rank %2, so its parts are unknown and it stays out of means.",
                step.number, rank.number));
    } else if (caveat == StepCaveat::Unrecorded) {
        diagnostics.warn(
            "unrecorded", {},
            msg("For %1 of step %2 of rank %3, launched work does not appear on the device, and the profile does not say why. This counts as idle, but the device may have been busy. Such a step stays out of means where others remain.",
                formatDuration(unrecordedNs(rank, step.range)), step.number, rank.number));
    } else if (caveat == StepCaveat::CutShort) {
        diagnostics.info("step-cut-short", {},
                         msg("The recording ends early in step %1, which stays out of means.", step.number));
    }
}

/// Time that no step holds is in no figure of a step, and gets no advice.
void addTimeBetweenSteps(const Rank& rank, const Scope& scope, Diagnostics& diagnostics)
{
    std::vector<TimeNs> pausesNs;
    std::vector<TimeNs> stepsNs;
    for (std::size_t index = 1; index < rank.steps.size(); ++index) {
        const Step& before = rank.steps[index - 1];
        const Step& step = rank.steps[index];
        if (step.source != StepSource::Engine && step.number == saturatingAdd(before.number, 1) &&
            scope.hasStep(rank, step)) {
            pausesNs.push_back(step.range.startNs - before.range.endNs);
            stepsNs.push_back(step.range.durationNs());
        }
    }
    if (!pausesNs.empty() && medianOf(pausesNs) > medianOf(stepsNs) / 10)
        diagnostics.info(
            "between-steps", {},
            msg("On rank %1 another %2 usually passes between two steps, such as for input or the host's own work. No step holds that time.",
                rank.number, formatDuration(medianOf(pausesNs))));
}

} // namespace

StepCaveat caveatOf(const Rank& rank, const Step& step)
{
    if (step.lacksKernels)
        return StepCaveat::NoKernels;
    if (step.isCutShort)
        return StepCaveat::CutShort;
    return isMuchUnrecorded(rank, step.range) ? StepCaveat::Unrecorded : StepCaveat::None;
}

std::string_view caveatKey(StepCaveat caveat)
{
    constexpr std::array<std::string_view, 4> kKeys{"", "no kernels", "unrecorded", "cut short"};
    return kKeys[indexOf(caveat)];
}

Message caveatTitle(StepCaveat caveat)
{
    static const std::array kTitles{Message(), msg("no kernels"), msg("partly unrecorded"), msg("cut short")};
    return kTitles[indexOf(caveat)];
}

bool isIncomplete(const Rank& rank)
{
    constexpr std::string_view kLosses[] = {"cut-short", "stopped-early", "not-closed", "damaged-database"};
    return std::ranges::any_of(rank.diagnostics, [&](const Diagnostic& diagnostic) {
        return diagnostic.severity == Severity::Error || std::ranges::count(kLosses, diagnostic.code) > 0;
    });
}

bool isClaimedTwice(const Rank& rank)
{
    return std::ranges::count(rank.diagnostics, "rank-claimed-twice", &Diagnostic::code) > 0;
}

std::vector<Diagnostic> caveatsOfFiles(const Rank& rank)
{
    // What an importer says of the devices holds for every figure. The rank has counted these already.
    constexpr std::string_view kOfDevices[] = {"stray-device", "shared-device",  "merged-ranks",
                                               "whole-graphs", "no-such-marker", "rank-claimed-twice"};
    std::vector<Diagnostic> caveats;
    for (const Diagnostic& diagnostic : rank.diagnostics) {
        if (std::ranges::count(kOfDevices, diagnostic.code) > 0)
            caveats.push_back({diagnostic.severity, diagnostic.code, diagnostic.file, diagnostic.message, 0});
    }
    if (isIncomplete(rank))
        caveats.push_back(
            {Severity::Warning,
             "incomplete-rank",
             {},
             msg("A file of rank %1 is cut short or damaged. These figures lack what was lost, so work may be missing and show as idle time.",
                 rank.number)});
    return caveats;
}

std::vector<Diagnostic> caveatsOfSteps(const Rank& rank, const Scope& scope)
{
    Diagnostics diagnostics;
    diagnostics.add(caveatsOfFiles(rank));
    if (!rank.inferredFrom.empty())
        diagnostics.info(
            "inferred-steps", {},
            msg("The profile marks no steps, so they are inferred: each runs from one %1 to the next. Choose another marker with --step-marker, or from a slice's menu.",
                rank.inferredFrom));
    for (const Step& step : rank.steps) {
        if (scope.hasStep(rank, step))
            addCaveat(rank, step, diagnostics);
    }
    addTimeBetweenSteps(rank, scope, diagnostics);
    if (rank.steps.empty() && rank.workSpan && isMuchUnrecorded(rank, *rank.workSpan))
        diagnostics.warn(
            "unrecorded", {},
            msg("For %1 on rank %2, launched work does not appear on the device, and the profile does not say why. This counts as idle, but the device may have been busy.",
                formatDuration(unrecordedNs(rank, *rank.workSpan)), rank.number));
    return diagnostics.all();
}

} // namespace stepscope
