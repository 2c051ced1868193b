#include "core/io/Delimited.h"

#include "core/base/Hash.h"

#include <bit>

namespace stepscope {
namespace {

bool isPadding(char character)
{
    return character == ' ' || character == '\t' || character == '\r';
}

inline std::string_view withoutPadding(const char* first, const char* last)
{
    while (last != first && isPadding(last[-1]))
        --last;
    while (first != last && isPadding(*first))
        ++first;
    return {first, last};
}

/// The first of three characters, or `end`. It looks at eight bytes at a time.
inline char* findAny(char* at, const char* end, char a, char b, char c)
{
    constexpr std::uint64_t kEachByte = 0x0101010101010101;
    for (; std::endian::native == std::endian::little && end - at >= 8; at += 8) {
        const auto marksOf = [word = loadWord(at)](char character) {
            const std::uint64_t difference = word ^ kEachByte * static_cast<unsigned char>(character);
            return (difference - kEachByte) & ~difference;
        };
        if (const std::uint64_t marks = (marksOf(a) | marksOf(b) | marksOf(c)) & kEachByte * 0x80; marks != 0)
            return at + std::countr_zero(marks) / 8;
    }
    while (at != end && *at != a && *at != b && *at != c)
        ++at;
    return at;
}

/// The quote that closes a cell whose text starts at `at`, or null.
char* closingQuote(char* at, const char* end, std::size_t& escapes, std::size_t& lineCount)
{
    for (; (at = findAny(at, end, '"', '\n', '\n')) != end; ++at) {
        if (*at == '\n') {
            ++lineCount;
        } else if (at + 1 != end && at[1] == '"') {
            ++escapes;
            ++at;
        } else {
            return at;
        }
    }
    return nullptr;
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
    m_quotedCells = 0;
    const char separator = m_separator;
    const char otherSeparator = separator == ' ' ? '\t' : separator;
    char* at = text.data();
    char* const end = at + text.size();
    while (true) {
        while (at != end && isPadding(*at) && (*at != separator || separator == ' '))
            ++at;
        const char* first = at;
        const char* quote = nullptr;
        if (at != end && *at == '"') {
            std::size_t escapes = 0;
            quote = at = closingQuote(at + 1, end, escapes, m_lineCount);
            if (at == nullptr)
                return 0;
            ++first;
            m_quotedCells |= m_cells.size() < kMarkedCells ? std::uint64_t{1} << m_cells.size() : 0;
            if (escapes == 2 && *first == '"' && quote[-1] == '"') { // Ascend's shapes, which need no rewriting.
                ++first;
                --quote;
            } else if (escapes > 0) {
                m_escaped.push_back(m_cells.size());
            }
        }
        at = findAny(at, end, separator, otherSeparator, '\n');
        const std::string_view cell = withoutPadding(first, quote != nullptr ? quote : at);
        m_cells.emplace_back(cell.data(), cell.size());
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
