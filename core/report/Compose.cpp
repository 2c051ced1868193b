#include "core/report/Compose.h"

#include "core/analysis/communication/Traffic.h"
#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/report/Sections.h"

namespace stepscope::report {

Diagnostic forReaders(Diagnostic caveat)
{
    if (caveat.code == "inferred-steps" && !caveat.message.values.empty())
        caveat.message = msg("The profile marks no steps, so they are inferred: each runs from one %1 to the next.",
                             brief(caveat.message.values.front()));
    else if (caveat.code == "no-steps" && contains(caveat.message.text(), "--step-marker"))
        caveat.message = msg("The profile has no steps, so all of its work is taken as one, warm-up included.");
    return caveat;
}

void addWarnings(Section& section, const std::vector<Diagnostic>& caveats)
{
    std::set<std::string> codes;
    for (const Diagnostic& caveat : caveats) {
        const bool isOfSteps = caveat.code == "inferred-steps" || caveat.code == "no-steps";
        if ((caveat.severity != Severity::Info || isOfSteps) && codes.insert(caveat.code).second)
            section.addText(forReaders(caveat).message, Tone::Warning);
    }
}

void Draft::addCaveats(const std::vector<Diagnostic>& more)
{
    const bool namesRanks = !lackOfKernels().empty();
    for (const Diagnostic& caveat : more) {
        const bool isOfKernels = caveat.code == "no-kernels" || caveat.code == "step-totals";
        const bool isSaid =
            isOfKernels && (namesRanks || std::ranges::count(caveats, "no-kernels", &Diagnostic::code) > 0);
        if (!isSaid)
            caveats.push_back(forReaders(caveat));
    }
}

Message Draft::lackOfKernels() const
{
    std::vector<int> lacking;
    for (const RankInfo& info : infos) {
        if (info.streamCount == 0)
            lacking.push_back(info.rank);
    }
    if (lacking.empty() || lacking.size() == infos.size())
        return {};
    return msg(
        "These ranks have no recorded kernels: %1. What is known of their steps comes from the profiler's own totals. The waterfall, the operators and the causes of idle time are those of the other ranks.",
        ranksText(lacking));
}

GroupBy groupingFor(const RankSet& ranks, const Job& job)
{
    for (const int number : ranks.numbers()) {
        if (const RankPtr rank = ranks.load(number, job))
            return knowsOperators(*rank) ? GroupBy::Operator : GroupBy::Type;
    }
    return GroupBy::Type;
}

std::string shareText(TimeNs partNs, TimeNs wholeNs)
{
    return wholeNs > 0 ? formatPercent(100 * static_cast<double>(partNs) / static_cast<double>(wholeNs)) : "";
}

Document compose(const Request& request, const Job& job)
{
    const Source& source = request.source;
    Draft draft{request, source.ranks, source.scope, job, rankInfos(source.ranks, source.scope, job)};
    if (Message lack = draft.lackOfKernels(); !lack.empty())
        draft.caveats.push_back({Severity::Warning, "some-kernels", {}, std::move(lack)});
    const Efficiency efficiency = efficiencyOf(source.ranks, source.scope, request.hardware, job);

    Document document{.language = request.language,
                      .title = brief(source.profile->run().name),
                      .subtitle = msg("A performance report by Stepscope").text()};
    std::vector<Section>& sections = document.sections;
    if (request.base)
        sections.push_back(changeSection(draft, *request.base));
    sections.push_back(runSection(draft));
    sections.push_back(stepSection(draft, efficiency));
    sections.push_back(findingSection(draft));
    sections.push_back(operatorSection(draft, efficiency));
    sections.push_back(rankSection(draft));
    sections.push_back(memorySection(draft));
    sections.push_back(noteSection(draft));
    draft.addCaveats(source.profile->diagnostics());
    sections.push_back(caveatSection(draft));
    std::erase_if(sections, [](const Section& section) { return section.blocks.empty(); });
    return document;
}

} // namespace stepscope::report
