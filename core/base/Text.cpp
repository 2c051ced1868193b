#include "core/base/Text.h"

#include "core/base/Hash.h"

#include <fmt/format.h>

#include <algorithm>

namespace stepscope {
namespace {

constexpr std::string_view kReplacementCharacter = "\xEF\xBF\xBD";

char32_t decodeSequence(std::string_view sequence)
{
    const auto lead = static_cast<unsigned char>(sequence[0]);
    char32_t value = sequence.size() == 1 ? lead : lead & (0x7fU >> sequence.size());
    for (const char next : sequence.substr(1))
        value = value << 6 | (static_cast<unsigned char>(next) & 0x3fU);
    return value;
}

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
        const char32_t c = length == 0 ? 0 : decodeSequence(text.substr(0, length));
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

std::size_t utf8SequenceLength(std::string_view text)
{
    if (text.empty())
        return 0;
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80)
        return 1;
    const std::size_t length = lead < 0xc2 ? 0 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : lead < 0xf5 ? 4 : 0;
    if (length == 0 || text.size() < length)
        return 0;
    for (const char next : text.substr(1, length - 1)) {
        if ((static_cast<unsigned char>(next) & 0xc0U) != 0x80)
            return 0;
    }
    const char32_t c = decodeSequence(text.substr(0, length));
    const bool overlong = (length == 3 && c < 0x800) || (length == 4 && c < 0x10000);
    return overlong || c > 0x10ffff || (c >= 0xd800 && c < 0xe000) ? 0 : length;
}

bool isUtf8(std::string_view text)
{
    std::size_t i = 0;
    while (i + sizeof(std::uint64_t) <= text.size() && (loadWord(&text[i]) & 0x8080808080808080U) == 0)
        i += sizeof(std::uint64_t);
    while (i < text.size()) {
        const std::size_t length = static_cast<unsigned char>(text[i]) < 0x80 ? 1 : utf8SequenceLength(text.substr(i));
        if (length == 0)
            return false;
        i += length;
    }
    return true;
}

std::string validUtf8(std::string_view text)
{
    std::string result;
    while (!text.empty()) {
        const std::size_t length = utf8SequenceLength(text);
        result += length == 0 ? kReplacementCharacter : text.substr(0, length);
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return result;
}

void appendUtf8(std::string& out, char32_t codePoint)
{
    if (codePoint > 0x10ffff || (codePoint >= 0xd800 && codePoint < 0xe000)) {
        out += kReplacementCharacter;
        return;
    }
    const int following = codePoint < 0x80 ? 0 : codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
    const unsigned mark = following == 0 ? 0 : 0xff80U >> following;
    out += static_cast<char>(mark | codePoint >> (6 * following));
    for (int i = following - 1; i >= 0; --i)
        out += static_cast<char>(0x80U | (codePoint >> (6 * i) & 0x3fU));
}

bool isJsonNumber(std::string_view text)
{
    const auto take = [&](std::string_view anyOf) {
        const bool found = !text.empty() && contains(anyOf, text.substr(0, 1));
        text.remove_prefix(found ? 1 : 0);
        return found;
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
