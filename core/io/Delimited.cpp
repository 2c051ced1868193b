#include "core/io/Delimited.h"

#include <algorithm>
#include <cstring>

namespace stepscope {
namespace {

bool isPadding(char character)
{
    return character == ' ' || character == '\t' || character == '\r';
}

std::string_view withoutPadding(const char* first, const char* last)
{
    while (last != first && isPadding(last[-1]))
        --last;
    while (first != last && isPadding(*first))
        ++first;
    return {first, last};
}

/// The quote that closes a cell whose text starts at `at`, or null.
char* closingQuote(char* at, const char* end, bool& escaped)
{
    while ((at = static_cast<char*>(std::memchr(at, '"', end - at))) != nullptr && at + 1 != end && at[1] == '"') {
        escaped = true;
        at += 2;
    }
    return at;
}

std::string_view unescaped(std::string_view cell)
{
    char* const first = const_cast<char*>(cell.data());
    char* to = first;
    for (std::size_t from = 0; from < cell.size(); from += cell[from] == '"' ? 2 : 1)
        *to++ = cell[from];
    return {first, to};
}

} // namespace

std::size_t RecordSplitter::split(std::span<char> text)
{
    m_cells.clear();
    m_escaped.clear();
    m_lineCount = 1;
    const char separator = m_separator;
    const char otherSeparator = separator == ' ' ? '\t' : separator;
    char* at = text.data();
    char* const end = at + text.size();
    while (true) {
        while (at != end && isPadding(*at) && (*at != separator || separator == ' '))
            ++at;
        const char* const first = at;
        const char* quote = nullptr;
        if (at != end && *at == '"') {
            bool escaped = false;
            at = closingQuote(at + 1, end, escaped);
            if (at == nullptr)
                return 0;
            quote = at;
            m_lineCount += static_cast<std::size_t>(std::count(first, quote, '\n'));
            if (escaped)
                m_escaped.push_back(m_cells.size());
        }
        while (at != end && *at != separator && *at != '\n' && *at != otherSeparator)
            ++at;
        m_cells.push_back(quote != nullptr ? withoutPadding(first + 1, quote) : withoutPadding(first, at));
        const bool isLast = at == end || *at == '\n';
        at += at == end ? 0 : 1;
        if (isLast)
            break;
    }
    for (const std::size_t index : m_escaped)
        m_cells[index] = unescaped(m_cells[index]);
    return static_cast<std::size_t>(at - text.data());
}

} // namespace stepscope
