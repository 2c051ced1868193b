#include "core/analysis/communication/Traffic.h"
#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/report/Sections.h"

#include <fmt/format.h>

namespace stepscope::report {
namespace {

std::string distinctTexts(const std::vector<RankInfo>& infos, std::string RankInfo::* member)
{
    std::set<std::string> texts;
    for (const RankInfo& info : infos)
        texts.insert(info.*member);
    texts.erase("");
    return fmt::format("{}", fmt::join(texts, ", "));
}

Message coveredRanks(const Draft& draft)
{
    std::vector<int> numbers;
    std::ranges::transform(draft.infos, std::back_inserter(numbers), &RankInfo::rank);
    const std::size_t count = draft.request.source.profile->run().ranks.size();
    if (numbers.size() < count)
        return msg("%1 of %2 (rank %3)", numbers.size(), count, ranksText(numbers));
    return msg("%1 (rank %2)", count, ranksText(numbers));
}

/// Without its folders, which tell a colleague nothing.
std::string fileNameOf(const Diagnostic& caveat)
{
    return caveat.file.substr(caveat.file.rfind('/') + 1);
}

} // namespace

Section runSection(Draft& draft)
{
    constexpr std::size_t kMostFacts = 24;
    Section section{msg("What was run").text()};
    if (draft.infos.empty())
        return section;
    Facts facts;
    const auto add = [&](const Message& name, const std::string& value) {
        if (!value.empty() && facts.items.size() < kMostFacts)
            facts.items.push_back({brief(name.text()), brief(value)});
    };
    const RankInfo& first = draft.infos.front();
    add(msg("Device"), distinctTexts(draft.infos, &RankInfo::deviceName));
    if (const RankPtr rank = draft.ranks.load(first.rank, draft.job); rank && rank->deviceMemoryBytes)
        add(msg("Device memory"), formatBytes(*rank->deviceMemoryBytes));
    add(msg("Format"), distinctTexts(draft.infos, &RankInfo::format));
    add(msg("Ranks covered"), coveredRanks(draft).text());
    if (const auto& steps = draft.scope.steps)
        add(msg("Selected steps"), steps->first == steps->last ? std::to_string(steps->first)
                                                               : fmt::format("{}-{}", steps->first, steps->last));
    else if (first.stepCount > 0)
        add(msg("Number of steps"), formatCount(first.stepCount));
    if (draft.scope.time)
        add(msg("Selected range"), formatDuration(draft.scope.time->durationNs()));
    else if (first.span && first.sliceCount > 0)
        add(msg("Recorded time"), formatDuration(first.span->durationNs()));
    add(msg("Step marker"), draft.request.source.profile->options().terms.stepMarker);
    for (const Fact& fact : first.facts)
        add(fact.name, fact.value);
    section.blocks.emplace_back(std::move(facts));
    return section;
}

Section noteSection(const Draft& draft)
{
    constexpr std::size_t kMostNotes = 50;
    constexpr std::size_t kMostNoteBytes = 100'000;
    constexpr std::size_t kMostLines = 1000;
    Section section{msg("Notes").text()};
    std::size_t shown = 0;
    std::size_t bytes = 0;
    for (const Note& note : draft.request.notes) {
        const std::vector<std::string_view> lines = split(note.text, '\n');
        bytes += note.text.size();
        if (shown == kMostNotes || bytes > kMostNoteBytes || section.blocks.size() + lines.size() > kMostLines)
            break;
        ++shown;
        section.addHeading(note.name.empty() ? msg("Note %1", shown) : verbatim(note.name));
        for (const std::string_view line : lines) {
            if (!trimmed(line).empty())
                section.blocks.emplace_back(Paragraph{.text = brief(trimmed(line), kMostNoteBytes)});
        }
        const Message place =
            note.range.empty() ? msg("A mark on rank %1.", note.rank)
                               : msg("A range of %1 on rank %2.", formatDuration(note.range.durationNs()), note.rank);
        section.addText(place, Tone::Muted);
        section.blocks.emplace_back(Picture{.caption = msg("The timeline around the note").text(),
                                            .place = {note.rank, note.range},
                                            .noteName = note.name.empty() ? " " : brief(note.name)});
    }
    if (shown < draft.request.notes.size())
        section.addText(msg("Notes that are left out for lack of room: %1", draft.request.notes.size() - shown),
                        Tone::Warning);
    return section;
}

Section caveatSection(const Draft& draft)
{
    constexpr std::size_t kMostCaveats = 40;
    // A cluster repeats a caveat for each rank, and several analyses give the same one.
    struct Kind {
        const Diagnostic* first = nullptr;
        std::set<std::string> cases;
    };
    std::vector<Kind> kinds;
    for (const Diagnostic& caveat : draft.caveats) {
        const auto isAlike = [&](const Kind& kind) {
            return kind.first->message.pattern == caveat.message.pattern &&
                   (kind.first->code == caveat.code || caveat.message.values.empty());
        };
        auto kind = std::ranges::find_if(kinds, isAlike);
        if (kind == kinds.end())
            kind = kinds.insert(kind, {&caveat});
        kind->cases.insert(caveat.file + caveat.message.text());
    }
    std::ranges::stable_sort(kinds, std::greater(), [](const Kind& kind) { return kind.first->severity; });

    Section section{msg("Caveats").text()};
    for (const Kind& kind : std::span(kinds).first(std::min(kinds.size(), kMostCaveats))) {
        const Diagnostic& caveat = *kind.first;
        Message text = caveat.file.empty() ? caveat.message : msg("%1: %2", fileNameOf(caveat), caveat.message);
        if (const std::int64_t count = std::max(caveat.count, std::ssize(kind.cases));
            count > 1 && !caveat.message.values.empty())
            text = msg("%1 (Cases like this: %2)", text, formatCount(count));
        if (caveat.severity == Severity::Info)
            section.addText(text);
        else
            section.addText(text, Tone::Warning, caveat.severity == Severity::Error ? msg("Error") : msg("Warning"));
    }
    if (kinds.size() > kMostCaveats)
        section.addText(msg("Caveats that are left out for lack of room: %1", kinds.size() - kMostCaveats),
                        Tone::Warning);
    section.addText(msg("Profiling slows a job, most of all on the host. These figures are of the profiled run."));
    return section;
}

} // namespace stepscope::report
