#include "core/import/vocabulary/NameTable.h"

#include "core/base/Text.h"
#include "core/import/vocabulary/Terms.h"

#include <algorithm>
#include <array>

namespace stepscope::vocabulary {
namespace {

constexpr std::size_t kPairHashes = 1024;

/// Never 0.
std::uint16_t pairAt(std::string_view text, std::size_t index)
{
    const unsigned hash = static_cast<unsigned char>(text[index]) * 37U + static_cast<unsigned char>(text[index + 1]);
    return static_cast<std::uint16_t>(1 + hash % (kPairHashes - 1));
}

} // namespace

void NameTable::add(std::size_t row, std::string_view names)
{
    for (const std::string_view text : split(names, '|')) {
        if (!contains(text, "*")) {
            m_wholeNames.try_emplace(text, row);
            continue;
        }
        const std::string_view longest = std::ranges::max(split(text, '*'), {}, &std::string_view::size);
        if (longest.size() < 2)
            m_patterns.push_back({text, row});
        else
            m_patterns.push_back({text, row, pairAt(longest, 0), pairAt(longest, longest.size() - 2)});
    }
}

std::optional<std::size_t> NameTable::firstRowOf(std::string_view name) const
{
    const auto whole = m_wholeNames.find(name);
    const std::size_t rowOfWhole = whole == m_wholeNames.end() ? SIZE_MAX : whole->second;
    std::array<bool, kPairHashes> hasPair{true};
    for (std::size_t index = 0; index + 1 < name.size(); ++index)
        hasPair[pairAt(name, index)] = true;
    for (const Pattern& pattern : m_patterns) {
        if (pattern.row >= rowOfWhole)
            break;
        if (hasPair[pattern.firstPair] && hasPair[pattern.lastPair] && isOneOf(name, pattern.text))
            return pattern.row;
    }
    return rowOfWhole == SIZE_MAX ? std::nullopt : std::optional(rowOfWhole);
}

} // namespace stepscope::vocabulary
