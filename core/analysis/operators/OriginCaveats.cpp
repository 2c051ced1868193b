#include "core/analysis/operators/OriginCaveats.h"

#include "core/base/Units.h"
#include "core/import/vocabulary/OperatorRemedies.h"

namespace stepscope {

void OriginCaveats::add(const Origin& origin, TimeNs durationNs)
{
    const auto timeNs = static_cast<double>(durationNs);
    m_linksNs[indexOf(origin.link)] += timeNs;
    m_totalNs += timeNs;
    m_unknownPhaseNs += origin.phase == Phase::Unknown && origin.link != Origin::Link::BeforeRecording ? timeNs : 0;
}

void OriginCaveats::report(const Rank& rank, Diagnostics& diagnostics) const
{
    using enum Origin::Link;
    constexpr double kLeastPercent = 1;
    const auto percentOf = [&](Origin::Link link) {
        return m_totalNs > 0 ? 100 * m_linksNs[indexOf(link)] / m_totalNs : 0;
    };
    if (percentOf(Graph) >= kLeastPercent)
        diagnostics.info(
            "graph-without-capture", {},
            msg("Replayed graphs take %1 of the device time of rank %2, and no capture of them is at hand, so they have no operators or shapes. Profile the capture too, and put its trace in a folder capture_traces beside this one.",
                formatPercent(percentOf(Graph)), rank.number));
    if (const double percent = percentOf(NoOperator) + percentOf(Unlinked); percent >= kLeastPercent)
        diagnostics.info("no-operator", {},
                         msg("%1 of the device time of rank %2 was launched by no recorded operator.",
                             formatPercent(percent), rank.number));
}

void OriginCaveats::reportWhatLacks(const Rank& rank, GroupBy by, Diagnostics& diagnostics) const
{
    if (m_totalNs == 0)
        return;
    const double earlierNs = m_linksNs[indexOf(Origin::Link::BeforeRecording)];
    if (by == GroupBy::Phase && earlierNs > 0)
        diagnostics.info("before-recording", {},
                         msg("%1 of device work was launched before the recording began, so its phase is not known.",
                             formatDuration(roundToInteger(earlierNs))));
    if (by == GroupBy::OperatorShape)
        diagnostics.add(lackOfShapes(rank));
    const auto hasScope = [](const Label& label) { return label.scope != StringId::Empty; };
    const auto isModule = [](const Label& label) { return label.traits.naming == Naming::Module; };
    const bool isByModule = by == GroupBy::Module || by == GroupBy::ModuleClass;
    if (isByModule && std::ranges::none_of(rank.labels, hasScope) && std::ranges::none_of(rank.labels, isModule))
        diagnostics.info("no-modules", {}, remedies::forRecordingModules(rank.setup));
    if ((isByModule || by == GroupBy::Phase) && m_unknownPhaseNs > m_totalNs / 2)
        diagnostics.info(
            "no-phases", {},
            msg("Most of the device time has no host operator or scope that tells the forward pass from the backward pass."));
}

std::vector<Diagnostic> lackOfShapes(const Rank& rank)
{
    if (std::ranges::any_of(rank.details, [](const Detail& detail) { return detail.inputShapes != StringId::Empty; }))
        return {};
    return {{Severity::Info, "no-shapes", {}, remedies::forRecordingShapes(rank.setup)}};
}

} // namespace stepscope
