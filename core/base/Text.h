#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace stepscope {

/// Without ASCII white space at either end.
[[nodiscard]] inline std::string_view trimmed(std::string_view text)
{
    const auto isBlank = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
    while (!text.empty() && isBlank(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && isBlank(text.back()))
        text.remove_suffix(1);
    return text;
}
/// ASCII letters in lower case.
[[nodiscard]] std::string lowered(std::string_view text);
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);
[[nodiscard]] inline bool contains(std::string_view text, std::string_view part)
{
    return text.find(part) != std::string_view::npos;
}
/// Orders runs of digits by value, so that `stream 9` precedes `stream 10`.
[[nodiscard]] bool naturalLess(std::string_view a, std::string_view b);

[[nodiscard]] bool isAscii(std::string_view text);
/// The length of the well-formed UTF-8 sequence that starts `text`, or 0.
[[nodiscard]] std::size_t utf8SequenceLength(std::string_view text);
[[nodiscard]] bool isUtf8(std::string_view text);
/// Each byte that is not UTF-8 becomes U+FFFD.
[[nodiscard]] std::string validUtf8(std::string_view text);
/// A surrogate, or a value beyond Unicode, becomes U+FFFD.
void appendUtf8(std::string& out, char32_t codePoint);

/// Whether JSON's grammar takes `text` as a number, and a double's range holds it.
[[nodiscard]] bool isJsonNumber(std::string_view text);
/// Appends `text` in quotes, as valid JSON that holds no control character.
void appendJsonString(std::string& out, std::string_view text);
[[nodiscard]] std::string jsonString(std::string_view text);
/// One line that a terminal shows as text: control and direction characters are spelled out.
[[nodiscard]] std::string printable(std::string_view text);
/// As one word for a POSIX shell, in quotes where it needs them.
[[nodiscard]] std::string shellWord(std::string_view text);

} // namespace stepscope
