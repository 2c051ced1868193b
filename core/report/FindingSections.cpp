#include "core/base/Units.h"
#include "core/report/Sections.h"

namespace stepscope::report {
namespace {

void addSaving(Section& section, const Finding& finding)
{
    const auto add = [&](const Message& text) { section.addText(text, Tone::Plain, msg("Saving")); };
    if (finding.savingNs > 0) {
        const std::string most = formatDuration(*finding.savingNs);
        const std::string share = finding.percent ? formatPercent(*finding.percent) : "?";
        if (finding.expectedNs)
            add(msg("Up to %1 a step, which is %2 of it. A replay with the fix saves %3.", most, share,
                    formatDuration(*finding.expectedNs)));
        else
            add(msg("Up to %1 a step, which is %2 of it.", most, share));
    } else if (finding.onceNs) {
        add(msg("The typical step is free of it. It costs %1 in all, in some steps only.",
                formatDuration(*finding.onceNs)));
    }
}

void addFinding(Section& section, const Finding& finding, std::size_t number)
{
    constexpr std::size_t kMostPlaces = 4;
    section.addHeading(msg("%1. %2", number, finding.title));
    section.addText(finding.detail);
    std::set<std::string> places;
    for (const Culprit& culprit : finding.culprits) {
        if (const std::string place = Finding{.culprits = {culprit}}.where();
            places.size() < kMostPlaces && places.insert(place).second)
            section.addText(verbatim(place), Tone::Muted, msg("Where"));
    }
    addSaving(section, finding);
    section.addText(finding.fix, Tone::Advice, msg("Fix"));
    if (finding.evidence.empty())
        return;
    const Target& first = finding.evidence.front();
    section.blocks.emplace_back(Picture{
        .caption = msg("Finding %1: its weightiest evidence, on rank %2, is framed in red.", number, first.rank).text(),
        .place = first,
        .evidence = finding.evidence});
}

} // namespace

Section findingSection(Draft& draft)
{
    constexpr std::size_t kMostFindings = 20;
    Section section{msg("Findings").text()};
    const Advice advice = advise(draft.ranks, draft.scope, draft.job, draft.request.hardware);
    draft.addCaveats(advice.diagnostics);
    if (advice.findings.empty()) {
        section.addText(msg("No rule found anything to report. The caveats say what this profile cannot show."));
        return section;
    }
    std::vector<Finding> rows = advice.findings;
    for (Finding& row : rows) {
        if (row.savingNs == 0) {
            row.savingNs.reset();
            row.percent.reset();
        }
    }
    section.addTable(findingsTable(std::move(rows)),
                     {"title", "saving_ns", "percent", "expected_ns", "once_ns", draft.rankKey()}, kMostFindings);
    if (std::ranges::any_of(advice.findings, [](const Finding& finding) { return finding.savingNs > 0; }))
        section.addText(msg("Savings are for a typical step. Causes can overlap, so the savings do not add up."),
                        Tone::Muted);
    for (std::size_t index = 0; index < std::min(advice.findings.size(), kMostFindings); ++index)
        addFinding(section, advice.findings[index], index + 1);
    return section;
}

Section operatorSection(Draft& draft, const Efficiency& efficiency)
{
    Section section{msg("Operators").text()};
    OperatorStats stats = operatorStats(draft.ranks, draft.scope, groupingFor(draft.ranks, draft.job), {}, draft.job);
    const bool isOnDevice = !stats.rows.empty();
    if (!isOnDevice)
        stats = operatorStats(draft.ranks, draft.scope, GroupBy::Type, {.side = Side::Host}, draft.job);
    if (stats.rows.empty())
        return section;
    draft.addCaveats(stats.diagnostics);
    for (OperatorRow& row : stats.rows)
        row.sourceLine.erase(0, row.sourceLine.rfind('/') + 1);
    section.addText(isOnDevice ? msg("The costliest on the device, summed over the steps and ranks of this report.")
                               : msg("The costliest on the host, summed over the steps and ranks of this report."));
    section.addTable(operatorsTable(stats),
                     {"name", "class_title", stats.by == GroupBy::Operator ? "calls" : "count", "total_ns", "percent",
                      isOnDevice ? "" : "self_ns", "avg_ns", "pipe", "source_line"},
                     12);

    std::vector<EfficiencyRow> rows;
    std::ranges::copy_if(efficiency.rows, std::back_inserter(rows),
                         [](const EfficiencyRow& row) { return row.excessNs() > 0; });
    std::ranges::stable_sort(rows, std::greater(), &EfficiencyRow::excessNs);
    // The ranks of a job run the same calls, so each stands for its like.
    std::set<std::pair<std::string, std::string>> seen;
    std::erase_if(rows,
                  [&](const EfficiencyRow& row) { return !seen.emplace(row.kind.name, row.kind.inputShapes).second; });
    if (!rows.empty()) {
        section.addHeading(msg("What to tune first"));
        section.addText(msg("These calls take the most time beyond the hardware's limit."));
        section.addTable(efficiencyTable(std::move(rows)),
                         {"operator", "shapes", "count", "total_ns", "excess_ns", "percent_of_limit", "bound_title",
                          draft.rankKey()},
                         5);
    }
    return section;
}

} // namespace stepscope::report
