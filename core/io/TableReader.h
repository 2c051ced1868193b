#pragma once

#include "core/base/Time.h"
#include "core/io/Delimited.h"
#include "core/io/Spelling.h"
#include "core/io/TextReader.h"
#include "core/io/UsualNumbers.h"

namespace stepscope {

/// A column of a table, with its unit. Reading one that the table lacks gives no value.
struct Field {
    static constexpr std::size_t kAbsent = SIZE_MAX;

    std::size_t index = kAbsent;
    int timePower = 0;
    std::int64_t unitBytes = 1;

    explicit operator bool() const { return index != kAbsent; }
};

/// The one reader of delimited text. It finds the header below any title, the separator and the decimal mark, and
/// streams the rows with no allocation for each. Columns are asked for by `names`: spellings separated by `|`, in
/// which letter case, spacing and punctuation do not count. `N/A` and an empty cell are no value; a cell that is no
/// number where one is wanted is reported and gives none.
class TableReader {
public:
    /// The header is the first line that has all `needed` columns; the error names one that is missing.
    [[nodiscard]] static Result<TableReader> open(const std::filesystem::path& path,
                                                  std::initializer_list<std::string_view> needed,
                                                  Diagnostics& diagnostics, const Job& job);

    [[nodiscard]] const std::vector<std::string>& header() const { return m_header; }
    /// `unit` holds where the header gives none.
    [[nodiscard]] Field field(std::string_view names, std::string_view unit = {}) const;
    [[nodiscard]] Field fieldAt(std::size_t index, std::string_view unit = {}) const;

    /// Calls `use` for each row. One for which it returns false is reported. Fails where no row of several was used.
    [[nodiscard]] Result<> forEachRow(const std::function<bool()>& use);
    /// The same in parts: up to `most` rows, and false at the end of the table, after which finish() is due.
    [[nodiscard]] bool readRows(std::size_t most, const std::function<bool()>& use);
    [[nodiscard]] Result<> finish();

    /// The place of the current row, from 0. Rows that were refused keep theirs.
    [[nodiscard]] std::size_t rowIndex() const { return m_rowCount - 1; }

    /// The line of the file on which the current row starts, from 1.
    [[nodiscard]] std::size_t line() const { return m_line; }

    // The cells of the current row. Views last until the next.
    [[nodiscard, gnu::always_inline]] std::string_view text(Field field) const
    {
        return field.index < m_splitter.cells().size() ? m_splitter.cells()[field.index] : std::string_view();
    }
    /// The text, in which a number has a decimal point and no grouping.
    [[nodiscard, gnu::always_inline]] std::string_view plainText(Field field)
    {
        const bool isPlain = m_mark == DecimalMark::Point && !m_splitter.mayHoldComma(field.index);
        return isPlain ? text(field) : respelledText(field);
    }
    [[nodiscard, gnu::always_inline]] std::optional<std::int64_t> integer(Field field)
    {
        if (const std::int64_t value = usualScaled(text(field), 0); value >= 0 && m_trustsPoints)
            return value;
        if (text(field).empty())
            return {};
        return inRegisters(scaled(field, 0));
    }
    [[nodiscard, gnu::always_inline]] std::optional<double> real(Field field)
    {
        if (const double value = usualReal(text(field)); value >= 0 && m_trustsPoints)
            return value;
        if (text(field).empty())
            return {};
        return inRegisters(anyReal(field));
    }
    [[nodiscard]] std::optional<std::int64_t> bytes(Field field);
    /// Within ± kMaxTimeNs, as is the next.
    [[nodiscard, gnu::always_inline]] std::optional<TimeNs> duration(Field field)
    {
        const std::int64_t value = usualScaled(text(field), field.timePower);
        if (value >= 0 && m_trustsPoints && isValidTime(value))
            return value;
        if (text(field).empty())
            return {};
        return inRegisters(anyDuration(field));
    }
    /// Refuses a time that a spreadsheet rounded.
    [[nodiscard]] std::optional<TimeNs> instant(Field field);

private:
    explicit TableReader(TextReader reader) : m_reader(std::move(reader)) {}

    /// A copy, member by member. GCC moves a whole optional through memory, which stalls the caller's quick way too.
    template <typename Value>
    [[nodiscard, gnu::always_inline]] static std::optional<Value> inRegisters(const std::optional<Value>& value)
    {
        if (value)
            return *value; // NOLINT(bugprone-optional-value-conversion)
        return {};
    }

    [[nodiscard]] Result<> findHeader(std::initializer_list<std::string_view> needed);
    void findDecimalMark();
    [[nodiscard]] DecimalMark markFor(std::string_view cell) const;
    [[nodiscard]] bool nextRecord();
    [[nodiscard]] bool isDataRow();
    [[nodiscard]] std::optional<std::int64_t> scaled(Field field, int power);
    [[nodiscard]] std::optional<double> anyReal(Field field);
    [[nodiscard]] std::optional<TimeNs> anyDuration(Field field);
    [[nodiscard]] std::string_view respelledText(Field field);
    /// The cell as a plain decimal number, or empty.
    [[nodiscard]] std::string_view respelled(Field field);
    void rejectCell(std::string_view code, Message message);

    TextReader m_reader;
    RecordSplitter m_splitter;
    std::vector<std::string> m_header;
    std::vector<Heading> m_headings;
    DecimalMark m_mark = DecimalMark::Point;
    bool m_markAssumed = false;
    bool m_trustsPoints = true; ///< `2.500` cannot mean 2500.
    std::size_t m_line = 0;     ///< Of the current row.
    std::size_t m_nextLine = 1;
    std::size_t m_rowCount = 0;
    bool m_rowEnded = true; ///< By a line break.
    bool m_rowReported = false;
    std::vector<bool> m_holdsText; ///< By column: the shape `32,64` is no number.
    std::vector<std::string> m_plainCells;
    std::string m_number;
    std::int64_t m_usedRows = 0;
    std::int64_t m_instants = 0;
    std::int64_t m_clippedInstants = 0;
};

} // namespace stepscope
