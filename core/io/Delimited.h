#pragma once

#include <cstdint>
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
    /// False where a look at the cell can be spared: between commas, only a quoted cell holds one.
    [[nodiscard]] bool mayHoldComma(std::size_t cell) const
    {
        return m_separator != ',' || cell >= kMarkedCells || (m_quotedCells >> cell & 1) != 0;
    }

private:
    static constexpr std::size_t kMarkedCells = 64;

    char m_separator;
    std::uint64_t m_quotedCells = 0; ///< A bit for each of the first cells.
    std::vector<std::string_view> m_cells;
    std::vector<std::size_t> m_escaped;
    std::size_t m_lineCount = 0;
};

} // namespace stepscope
