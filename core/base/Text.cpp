#include "core/base/Text.h"

#include "core/base/Hash.h"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>

namespace stepscope {
namespace {

constexpr std::string_view kReplacementCharacter = "\xEF\xBF\xBD";

bool actsOnTerminal(char32_t c)
{
    return c < 0x20 || (c >= 0x7f && c < 0xa0) || (c >= 0x202a && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

void appendEscaped(std::string& out, std::string_view text, bool forJson)
{
    while (!text.empty()) {
        const auto special = std::ranges::find_if(
            text, [forJson](char c) { return c < 0x20 || c >= 0x7f || (forJson && (c == '"' || c == '\\')); });
        const auto plain = static_cast<std::size_t>(special - text.begin());
        out += text.substr(0, plain);
        text.remove_prefix(plain);
        if (text.empty())
            break;
        const std::size_t length = utf8SequenceLength(text);
        const char32_t c = length == 0 ? 0 : utf8::unchecked::peek_next(text.begin());
        if (length == 0)
            out += kReplacementCharacter;
        else if (c == '"' || c == '\\')
            out += {'\\', text[0]};
        else if (c == '\n' || c == '\r' || c == '\t')
            out += {'\\', c == '\n' ? 'n' : c == '\r' ? 'r' : 't'};
        else if (actsOnTerminal(c))
            out += fmt::format("\\u{:04x}", static_cast<unsigned>(c));
        else
            out += text.substr(0, length);
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
}

/// Without its leading ASCII, of which up to seven bytes may stay. Nearly all text is ASCII, and utfcpp goes by bytes.
std::string_view afterAsciiWords(std::string_view text)
{
    while (text.size() >= sizeof(std::uint64_t) && (loadWord(text.data()) & 0x8080808080808080U) == 0)
        text.remove_prefix(sizeof(std::uint64_t));
    return text;
}

std::string_view takeDigits(std::string_view& text)
{
    std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(digits.size());
    while (digits.size() > 1 && digits[0] == '0')
        digits.remove_prefix(1);
    return digits;
}

} // namespace

std::string lowered(std::string_view text)
{
    std::string result(text);
    for (char& c : result) {
        if (c >= 'A' && c <= 'Z')
            c = static_cast<char>(c - 'A' + 'a');
    }
    return result;
}

std::vector<std::string_view> split(std::string_view text, char separator)
{
    std::vector<std::string_view> parts;
    for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.push_back(text);
    return parts;
}

bool naturalLess(std::string_view a, std::string_view b)
{
    const auto startsWithDigit = [](std::string_view text) { return text[0] >= '0' && text[0] <= '9'; };
    while (!a.empty() && !b.empty()) {
        if (startsWithDigit(a) && startsWithDigit(b)) {
            const std::string_view x = takeDigits(a);
            const std::string_view y = takeDigits(b);
            if (x != y)
                return std::pair(x.size(), x) < std::pair(y.size(), y);
        } else if (a[0] != b[0]) {
            return static_cast<unsigned char>(a[0]) < static_cast<unsigned char>(b[0]);
        } else {
            a.remove_prefix(1);
            b.remove_prefix(1);
        }
    }
    return a.size() < b.size();
}

bool isAscii(std::string_view text)
{
    return std::ranges::all_of(afterAsciiWords(text), [](unsigned char c) { return c < 0x80; });
}

std::size_t utf8SequenceLength(std::string_view text)
{
    // The public utf8::next() throws on a bad byte, and find_invalid() reads on. The trace matcher has time for
    // neither.
    const char* end = text.data();
    if (utf8::internal::validate_next(end, text.data() + text.size()) != utf8::internal::UTF8_OK)
        return 0;
    return static_cast<std::size_t>(end - text.data());
}

bool isUtf8(std::string_view text)
{
    return utf8::is_valid(afterAsciiWords(text));
}

std::string validUtf8(std::string_view text)
{
    // utf8::replace_invalid() would give one U+FFFD for several bytes, and so make more names equal.
    std::string result;
    for (std::size_t bad = utf8::find_invalid(text); bad != std::string_view::npos; bad = utf8::find_invalid(text)) {
        result.append(text.substr(0, bad)).append(kReplacementCharacter);
        text.remove_prefix(bad + 1);
    }
    result += text;
    return result;
}

void appendUtf8(std::string& out, char32_t codePoint)
{
    if (codePoint > 0x10ffff || (codePoint >= 0xd800 && codePoint < 0xe000))
        out += kReplacementCharacter;
    else
        utf8::append(codePoint, out);
}

bool isJsonNumber(std::string_view text)
{
    const auto take = [&](std::string_view anyOf) {
        const bool matches = !text.empty() && contains(anyOf, text.substr(0, 1));
        text.remove_prefix(matches ? 1 : 0);
        return matches;
    };
    const auto digits = [&] {
        const auto count = std::ranges::find_if(text, [](char c) { return c < '0' || c > '9'; }) - text.begin();
        text.remove_prefix(static_cast<std::size_t>(count));
        return count;
    };
    take("-");
    const bool startsWithZero = text.starts_with('0');
    if (const auto whole = digits(); whole == 0 || whole > 100 || (startsWithZero && whole > 1))
        return false;
    if (take(".") && digits() == 0)
        return false;
    if (take("eE")) {
        const bool isNegative = text.starts_with('-');
        take("+-");
        if (const auto exponent = digits(); exponent == 0 || (exponent > 2 && !isNegative))
            return false;
    }
    return text.empty();
}

void appendJsonString(std::string& out, std::string_view text)
{
    out += '"';
    appendEscaped(out, text, true);
    out += '"';
}

std::string jsonString(std::string_view text)
{
    std::string result;
    appendJsonString(result, text);
    return result;
}

std::string printable(std::string_view text)
{
    std::string result;
    appendEscaped(result, text, false);
    return result;
}

std::string shellWord(std::string_view text)
{
    const auto isPlain = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || contains("0123456789_-./+,:@", {&c, 1});
    };
    if (!text.empty() && std::ranges::all_of(text, isPlain))
        return std::string(text);
    return fmt::format("'{}'", fmt::join(split(text, '\''), "'\\''"));
}

} // namespace stepscope
