#include "core/io/JsonScanner.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <utility>

namespace stepscope {
namespace {

constexpr std::string_view kEscapeLetters = "\"\\/bfnrt";
constexpr std::string_view kEscapedCharacters = "\"\\/\b\f\n\r\t";

bool hasBadEscape(std::string_view raw)
{
    for (std::size_t at = raw.find('\\'); at != std::string_view::npos;) {
        const std::size_t length = escapeLength(raw.substr(at));
        if (length == 0)
            return true;
        at = raw.find('\\', at + length);
    }
    return false;
}

char32_t takeCodeUnit(std::string_view& raw)
{
    unsigned unit = 0;
    std::from_chars(raw.data() + 2, raw.data() + 6, unit, 16);
    raw.remove_prefix(6);
    return unit;
}

char32_t takeCodePoint(std::string_view& raw)
{
    const char32_t high = takeCodeUnit(raw);
    if (high < 0xd800 || high >= 0xdc00 || !raw.starts_with("\\u"))
        return high;
    std::string_view rest = raw;
    const char32_t low = takeCodeUnit(rest);
    if (low < 0xdc00 || low >= 0xe000)
        return high;
    raw = rest;
    return 0x10000 + ((high - 0xd800) << 10) + (low - 0xdc00);
}

/// Appends a string as strict JSON, which for most is the string as it is written.
void appendDecoded(std::string& out, std::string_view raw)
{
    const bool isPlain =
        std::ranges::none_of(raw, [](unsigned char c) { return c == '\\' || c < 0x20 || c >= 0x7f || c == '"'; });
    if (!isPlain) {
        appendJsonString(out, decodeString(raw));
        return;
    }
    out += '"';
    out += raw;
    out += '"';
}

bool isNotANumber(std::string_view word)
{
    word.remove_prefix(word.starts_with('-') || word.starts_with('+') ? 1 : 0);
    const std::string lower = lowered(word);
    return lower == "nan" || lower == "inf" || lower == "infinity";
}

} // namespace

std::size_t escapeLength(std::string_view text)
{
    if (text.size() >= 2 && kEscapeLetters.find(text[1]) != std::string_view::npos)
        return 2;
    const auto isHex = [](char c) { return std::isxdigit(static_cast<unsigned char>(c)) != 0; };
    return text.size() >= 6 && text[1] == 'u' && std::ranges::all_of(text.substr(2, 4), isHex) ? 6 : 0;
}

std::string decodeString(std::string_view raw)
{
    const bool keepsBackslashes = hasBadEscape(raw);
    std::string text;
    for (std::size_t at = raw.find('\\'); at != std::string_view::npos; at = raw.find('\\')) {
        text += raw.substr(0, at);
        raw.remove_prefix(at);
        if (keepsBackslashes && !raw.starts_with("\\\"")) {
            text += '\\';
            raw.remove_prefix(1);
        } else if (raw[1] == 'u') {
            appendUtf8(text, takeCodePoint(raw));
        } else {
            text += kEscapedCharacters[kEscapeLetters.find(raw[1])];
            raw.remove_prefix(2);
        }
    }
    text += raw;
    if (isUtf8(text))
        return text;
    return validUtf8(text);
}

char JsonScanner::peek()
{
    while (m_position != m_end && isJsonSpace(*m_position))
        ++m_position;
    m_starved = m_starved || m_position == m_end;
    return m_position == m_end ? '\0' : *m_position;
}

bool JsonScanner::take(char c)
{
    if (peek() != c)
        return false;
    ++m_position;
    return true;
}

bool JsonScanner::deepen()
{
    return ++m_depth <= limits::kJsonDepth;
}

bool JsonScanner::guesses(bool fault)
{
    if (fault && m_guessing)
        m_repairs |= BrokenSyntax;
    return fault && m_guessing;
}

bool JsonScanner::key(std::string_view& raw)
{
    const char* const start = m_position;
    if (peek() == '"' && strictString(raw) && take(':'))
        return true;
    if (!guesses(true))
        return false;
    m_position = std::find_if(start, m_end, [](char c) { return c == ':' || c == ',' || c == '{' || c == '}'; });
    raw = trimmed({start, m_position});
    raw.remove_prefix(raw.starts_with('"') ? 1 : 0);
    raw.remove_suffix(raw.ends_with('"') ? 1 : 0);
    return !contains(raw, "\"") && take(':');
}

bool JsonScanner::strictString(std::string_view& raw)
{
    const char* const start = ++m_position;
    bool isPlain = true;
    for (; m_position != m_end && *m_position != '"'; ++m_position) {
        const auto c = static_cast<unsigned char>(*m_position);
        isPlain = isPlain && c >= 0x20 && c < 0x80 && c != '\\';
        if (c == '\\' && m_position + 1 != m_end)
            ++m_position;
    }
    if (m_position == m_end) {
        m_starved = true;
        return false;
    }
    raw = {start, m_position++};
    if (!isPlain)
        noteFaults(raw);
    return true;
}

bool JsonScanner::endsValue(const char* afterQuote, bool inArray) const
{
    constexpr std::ptrdiff_t kLookAhead = 256;
    JsonScanner ahead(afterQuote, afterQuote + std::min(kLookAhead, m_end - afterQuote));
    if (ahead.take(inArray ? ']' : '}'))
        return ahead.peek() == '\0' || ahead.take(',') || ahead.take('}') || ahead.take(']');
    if (!ahead.take(','))
        return false;
    if (inArray || ahead.peek() == '}')
        return true;
    // The next key follows, which may itself have lost a quote.
    const char* const start = ahead.m_position;
    const char* const colon = std::find(start, ahead.m_end, ':');
    std::string_view name = trimmed({start, colon});
    const bool isQuoted = name.starts_with('"') || name.ends_with('"');
    name.remove_prefix(name.starts_with('"') ? 1 : 0);
    name.remove_suffix(name.ends_with('"') ? 1 : 0);
    return colon != ahead.m_end && isQuoted && name.find_first_of("\"\\,{}") == std::string_view::npos;
}

bool JsonScanner::guessedString(std::string_view& raw, bool inArray)
{
    const char* const start = m_position + 1;
    const char* quote = std::find(start, m_end, '"');
    for (; quote != m_end && !endsValue(quote + 1, inArray); quote = std::find(quote + 1, m_end, '"')) {
        // A quote before a colon closes a key: this string lost its own quote, and ran into the next member.
        if (quote[-1] != '\\' && quote + 1 != m_end && quote[1] == ':')
            return false;
    }
    if (quote == m_end)
        return false;
    raw = {start, quote};
    m_position = quote + 1;
    noteFaults(raw);
    return true;
}

void JsonScanner::noteFaults(std::string_view raw)
{
    m_repairs |= hasBadEscape(raw) ? BadEscape : 0;
    m_repairs |= std::ranges::any_of(raw, [](unsigned char c) { return c < 0x20; }) ? ControlCharacter : 0;
    m_repairs |= isUtf8(raw) ? 0 : NotUtf8;
}

bool JsonScanner::scalar(Token& value, std::string* out)
{
    const char* const start = m_position;
    m_position = std::find_if_not(start, m_end, isNumberCharacter);
    const bool isNumber = m_position != start && (isDigit(*start) || *start == '-');
    const char* const numberEnd = m_position;
    m_position = std::find_if_not(m_position, m_end, [](char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; });
    if (m_position == m_end) {
        m_starved = true;
        return false;
    }
    value = {isNumber && m_position == numberEnd ? Token::Kind::Number : Token::Kind::Other, {start, m_position}};
    bool isJson = value.raw == "true" || value.raw == "false" || value.raw == "null";
    if (value.kind == Token::Kind::Number) {
        isJson = out != nullptr && isJsonNumber(value.raw);
    } else if (!isJson && isNotANumber(value.raw)) {
        m_repairs |= NotANumber;
    } else if (!isJson && !guesses(value.raw.empty() && (*start == ',' || *start == '}'))) {
        return false;
    }
    if (out != nullptr && isJson)
        *out += value.raw;
    else if (out != nullptr)
        *out += value.raw.empty() ? "null" : jsonString(value.raw);
    return true;
}

bool JsonScanner::array(std::string* out)
{
    if (!take('[') || !deepen())
        return false;
    for (bool isFirst = true; !take(']'); isFirst = false) {
        if (!isFirst && !take(','))
            return false;
        if (!isFirst && guesses(peek() == ']'))
            continue;
        if (out != nullptr && !isFirst)
            *out += ',';
        if (Token element; !value(element, out, true))
            return false;
    }
    --m_depth;
    return true;
}

bool JsonScanner::value(Token& value, std::string* out, bool inArray)
{
    const char first = peek();
    const char* const start = m_position;
    if (first == '"') {
        value.kind = Token::Kind::String;
        if (!(m_guessing ? guessedString(value.raw, inArray) : strictString(value.raw)))
            return false;
        if (out != nullptr)
            appendDecoded(*out, value.raw);
        return true;
    }
    if (first != '[' && first != '{')
        return scalar(value, out);

    if (out != nullptr)
        *out += first;
    bool isFirst = true;
    const auto member = [&](std::string_view name) {
        if (out != nullptr) {
            if (!std::exchange(isFirst, false))
                *out += ',';
            appendDecoded(*out, name);
            *out += ':';
        }
        Token inner;
        return this->value(inner, out);
    };
    if (!(first == '[' ? array(out) : object(member)))
        return false;
    if (out != nullptr)
        *out += first == '[' ? ']' : '}';
    value = {Token::Kind::Other, {start, m_position}};
    return true;
}

} // namespace stepscope
