#include "core/import/vocabulary/UserTerms.h"

#include "core/base/Text.h"

#include <re2/re2.h>

namespace stepscope {

std::string UserTerms::key() const
{
    if (*this == UserTerms())
        return {};
    std::string text = jsonString(stepMarker);
    for (const std::string& pattern : collectives)
        text += jsonString(pattern);
    return text;
}

Result<NamePattern> NamePattern::parse(const std::string& pattern)
{
    if (pattern.empty())
        return failure({}, msg("The pattern is empty."));
    NamePattern parsed;
    parsed.m_expression = std::make_shared<const RE2>(pattern, RE2::Quiet);
    if (!parsed.m_expression->ok())
        return failure({}, msg("“%1” is no regular expression: %2", pattern, parsed.m_expression->error()));
    return parsed;
}

std::string NamePattern::exactly(std::string_view name)
{
    // RE2::QuoteMeta() would also escape spaces and colons, and this is shown to people.
    std::string pattern = "^";
    for (const char character : name) {
        if (contains(R"(\^$.|?*+()[]{})", {&character, 1}))
            pattern += '\\';
        pattern += character;
    }
    return pattern + '$';
}

bool NamePattern::isFoundIn(std::string_view name) const
{
    return RE2::PartialMatch(re2::StringPiece(name.data(), name.size()), *m_expression);
}

} // namespace stepscope
