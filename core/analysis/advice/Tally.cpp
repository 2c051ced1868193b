#include "core/analysis/advice/Tally.h"

#include "core/base/Median.h"
#include "core/base/ReadableNames.h"
#include "core/base/Text.h"

#include <fmt/format.h>

namespace stepscope::advice {

void Tally::add(TimeRange range, SliceId slice)
{
    const std::optional<std::size_t> window = m_facts.windowAt(range.startNs);
    if (!window || range.empty())
        return;
    range = range.intersected(m_facts.windows[*window]);
    const TimeNs durationNs = range.durationNs();
    m_totalNs = saturatingAdd(m_totalNs, durationNs);
    m_stepsNs[*window] = std::min(m_stepsNs[*window] + durationNs, m_facts.windows[*window].durationNs());

    const Rank& rank = m_facts.rank;
    const StringId type = slice == SliceId::None ? StringId::Empty : rank.label(rank.slice(slice)).type;
    Named& named = m_byName[type];
    named.name = rank.text(type);
    named.totalNs = saturatingAdd(named.totalNs, durationNs);
    if (durationNs > named.longestNs) {
        named.longestNs = durationNs;
        named.longest = slice;
    }

    constexpr std::size_t kMostEvidence = 8;
    const auto shorter = std::ranges::upper_bound(m_evidence, durationNs, std::greater(),
                                                  [](const Target& target) { return target.range.durationNs(); });
    m_evidence.insert(shorter, {rank.number, range, slice});
    m_evidence.resize(std::min(m_evidence.size(), kMostEvidence));
}

TimeNs Tally::typicalNs() const
{
    return medianOf(m_stepsNs);
}

bool Tally::isEnough(TimeNs timeNs) const
{
    return isWorthAFinding(timeNs, m_facts.typicalStepNs);
}

bool Tally::isTypical() const
{
    return isEnough(typicalNs());
}

bool Tally::isOccasional() const
{
    return !isTypical() && isEnough(m_totalNs / std::ssize(m_stepsNs) / 2);
}

std::int64_t Tally::stepCount() const
{
    return std::ranges::count_if(m_stepsNs, [this](TimeNs timeNs) { return isEnough(timeNs); });
}

std::vector<Tally::Named> Tally::leading() const
{
    constexpr std::size_t kMostNames = 3;
    std::vector<Named> names;
    names.reserve(m_byName.size());
    for (const auto& [type, named] : m_byName)
        names.push_back(named);
    std::ranges::sort(names, [](const Named& a, const Named& b) {
        return std::tie(b.totalNs, a.name) < std::tie(a.totalNs, b.name);
    });
    names.resize(std::min(names.size(), kMostNames));
    while (!names.empty() && names.back().totalNs < names.front().totalNs / 10)
        names.pop_back();
    return names;
}

std::string Tally::leaders() const
{
    std::vector<std::string> texts;
    for (const Named& named : leading()) {
        const std::string text =
            named.longest == SliceId::None ? msg("code that the profile does not trace").text() : briefName(named.name);
        if (std::ranges::count(texts, text) == 0)
            texts.push_back(text);
    }
    return fmt::format("{}", fmt::join(texts, ", "));
}

const Slice* Tally::leadingSlice() const
{
    const std::vector<Named> names = leading();
    return names.empty() || names[0].longest == SliceId::None ? nullptr : &m_facts.rank.slice(names[0].longest);
}

Finding Tally::finding(std::string rule, Message title, Message detail, Message fix) const
{
    Finding finding{.rule = std::move(rule),
                    .rank = m_facts.rank.number,
                    .title = std::move(title),
                    .detail = std::move(detail),
                    .fix = std::move(fix),
                    .savingNs = typicalNs(),
                    .evidence = m_evidence};
    if (isOccasional())
        finding.onceNs = m_totalNs;
    for (const Named& named : leading()) {
        if (named.longest != SliceId::None)
            finding.culprits.push_back({.slice = named.longest});
    }
    return finding;
}

bool isWorthAFinding(TimeNs timeNs, TimeNs stepNs)
{
    return timeNs > 0 && 100 * static_cast<double>(timeNs) >= kLeastPercent * static_cast<double>(stepNs);
}

Message joined(const Message& first, const Message& second)
{
    const std::string sentence = first.text();
    return verbatim(sentence + (sentence.ends_with("。") ? "" : " ") + second.text());
}

std::string briefName(std::string_view name)
{
    constexpr std::size_t kLongestName = 70;
    const std::string readable = readableName(name);
    name = readable;
    std::size_t length = 0;
    while (length < std::min(name.size(), kLongestName))
        length += std::max<std::size_t>(1, utf8SequenceLength(name.substr(length)));
    return fmt::format("{}{}", name.substr(0, length), length < name.size() ? "…" : "");
}

} // namespace stepscope::advice
