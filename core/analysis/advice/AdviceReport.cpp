#include "core/analysis/advice/Advice.h"

#include "core/analysis/advice/Tally.h"
#include "core/table/TableText.h"

#include <fmt/format.h>

namespace stepscope {
namespace {

std::string evidenceJson(const Finding& finding)
{
    return jsonRows(
        TableOf(finding.evidence)
            .add("rank", {}, CellKind::Number, &Target::rank)
            .add("start_ns", {}, CellKind::Instant, [](const Target& target) { return target.range.startNs; })
            .add("end_ns", {}, CellKind::Instant, [](const Target& target) { return target.range.endNs; })
            .build());
}

Cell textOrNothing(const std::string& text)
{
    return text.empty() ? Cell() : text;
}

std::string culpritsJson(const Finding& finding)
{
    return jsonRows(
        TableOf(finding.culprits)
            .add("name", {}, CellKind::Text, &Culprit::name)
            .add("input_shapes", {}, CellKind::Text,
                 [](const Culprit& each) { return textOrNothing(each.inputShapes); })
            .add("source_line", {}, CellKind::Text, [](const Culprit& each) { return textOrNothing(each.sourceLine); })
            .build());
}

} // namespace

std::string Finding::where() const
{
    std::vector<std::string> texts;
    for (const Culprit& culprit : culprits) {
        // Arguments that are no tensors have empty shapes.
        const bool hasShapes = culprit.inputShapes.find_first_of("0123456789") != std::string::npos;
        if (!hasShapes && culprit.sourceLine.empty())
            continue;
        std::string text = culprit.name;
        if (hasShapes)
            text += " " + advice::briefName(culprit.inputShapes);
        if (!culprit.sourceLine.empty() && advice::briefName(culprit.sourceLine) == culprit.name)
            text = culprit.sourceLine;
        else if (!culprit.sourceLine.empty())
            text = msg("%1 at %2", text, culprit.sourceLine).text();
        if (std::ranges::count(texts, text) == 0)
            texts.push_back(text);
    }
    return fmt::format("{}", fmt::join(texts, "; "));
}

Table findingsTable(std::vector<Finding> findings)
{
    return TableOf(std::move(findings))
        .add("rule", msg("Rule"), CellKind::Text, &Finding::rule, Audience::Scripts)
        .add("title", msg("Finding"), CellKind::Text, &Finding::title)
        .add("saving_ns", msg("Saves at most"), CellKind::Duration, &Finding::savingNs)
        .add("percent", msg("Of the step"), CellKind::Percent, &Finding::percent)
        .add("rank", msg("Rank"), CellKind::Number, &Finding::rank)
        .add("detail", msg("Evidence"), CellKind::Prose, &Finding::detail)
        .add(
            "where", msg("Where"), CellKind::Prose,
            [](const Finding& finding) { return textOrNothing(finding.where()); }, Audience::People)
        .add("fix", msg("Fix"), CellKind::Prose, &Finding::fix)
        .add("evidence", msg("Evidence"), CellKind::Json, evidenceJson, Audience::Scripts)
        .add("expected_ns", msg("Expected saving"), CellKind::Duration, &Finding::expectedNs)
        .add("once_ns", msg("In some steps only"), CellKind::Duration, &Finding::onceNs)
        .add("operators", msg("Operators"), CellKind::Json, culpritsJson, Audience::Scripts)
        .leadsTo([](const Finding& finding) {
            return finding.evidence.empty() ? std::nullopt : std::optional(finding.evidence[0]);
        })
        .build();
}

Report adviceReport(Advice advice)
{
    if (advice.findings.empty())
        advice.diagnostics.push_back(
            {Severity::Info,
             "no-findings",
             {},
             msg("No rule found 1% or more of the step at stake. Allocating and compiling in the first step count as warm-up; see the idle gaps for those.")});
    return {{}, {{"rows", msg("Findings"), findingsTable(std::move(advice.findings))}}, std::move(advice.diagnostics)};
}

} // namespace stepscope
