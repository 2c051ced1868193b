#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace stepscope {

/// Splits the record at the start of a text into cells. A quoted cell holds separators, doubled quotes and line
/// breaks. With a space as the separator, any run of blanks is one.
class RecordSplitter {
public:
    explicit RecordSplitter(char separator = ',') : m_separator(separator) {}

    /// Returns the record's length with its line break, or 0 where the text ends inside quotes, and is then as it
    /// was. Otherwise doubled quotes are undone in place.
    [[nodiscard]] std::size_t split(std::span<char> text);

    /// Trimmed views of the text.
    [[nodiscard]] std::vector<std::string_view>& cells() { return m_cells; }
    [[nodiscard]] const std::vector<std::string_view>& cells() const { return m_cells; }
    [[nodiscard]] std::size_t lineCount() const { return m_lineCount; }
    [[nodiscard]] char separator() const { return m_separator; }

private:
    char m_separator;
    std::vector<std::string_view> m_cells;
    std::vector<std::size_t> m_escaped;
    std::size_t m_lineCount = 0;
};

} // namespace stepscope
