#include "core/base/Units.h"
#include "core/report/Sections.h"

namespace stepscope::report {
namespace {

std::string signedText(std::int64_t change, const std::string& text)
{
    return change > 0 ? "+" + text : text;
}

} // namespace

Section changeSection(Draft& draft, const Source& base)
{
    const GroupBy by =
        groupingFor(base.ranks, draft.job) == GroupBy::Operator ? groupingFor(draft.ranks, draft.job) : GroupBy::Type;
    const Comparison comparison = compare({base.ranks, base.scope}, {draft.ranks, draft.scope}, by, {}, draft.job);
    draft.addCaveats(comparison.diagnostics);
    for (Diagnostic caveat : base.profile->diagnostics()) {
        caveat.message = msg("Base: %1", caveat.message);
        if (caveat.severity != Severity::Info)
            draft.caveats.push_back(std::move(caveat));
    }

    Section section{msg("What changed").text()};
    section.addText(msg("This run is compared with the base “%1”. Times and calls are means for one step of one rank.",
                        brief(base.profile->run().name)));
    Figures figures;
    const Change& step = comparison.step;
    if (const auto percent = step.percent(); percent && step.before && step.after) {
        const std::int64_t changeNs = step.delta().value_or(0);
        figures.items = {{msg("Change in step time").text(), signedText(changeNs, formatDuration(changeNs)),
                          signedText(changeNs, formatPercent(*percent))},
                         {msg("Step time of the base").text(), formatDuration(*step.before)},
                         {msg("Step time of this run").text(), formatDuration(*step.after)}};
    }
    if (const Change& peak = comparison.peakMemory; peak.before && peak.after)
        figures.items.push_back(
            {msg("Peak memory").text(), formatBytes(*peak.after), msg("Base: %1", formatBytes(*peak.before)).text()});
    if (!figures.items.empty())
        section.blocks.emplace_back(std::move(figures));
    addWarnings(section, comparison.diagnostics);
    if (step.before || step.after)
        section.addTable(changedPartsTable(comparison), {"title", "base_ns", "new_ns", "delta_ns", "delta_percent"},
                         10);
    if (!comparison.operators.empty()) {
        section.addHeading(msg("The operators that changed most"));
        section.addTable(
            changedOperatorsTable(comparison.operators),
            {"name", "delta_ns", "base_total_ns", "new_total_ns", "base_count", "new_count", "status_title"}, 12);
    }
    return section;
}

} // namespace stepscope::report
