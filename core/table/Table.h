#pragma once

#include "core/base/Diagnostics.h"
#include "core/base/Ids.h"
#include "core/base/Time.h"

#include <memory>
#include <optional>
#include <variant>

namespace stepscope {

/// Says how a cell reads, sorts and is written.
enum class CellKind : std::uint8_t {
    Text,
    Name,     ///< Text that may be a kernel's signature, which people see shortened.
    Number,   ///< An integer that names something, such as a rank or a step.
    Count,    ///< An integer amount.
    Real,     ///< A double.
    Duration, ///< Integer nanoseconds.
    Instant,  ///< Integer nanoseconds on the common clock.
    Bytes,    ///< An integer.
    Percent,  ///< A double from 0 to 100.
    Fraction, ///< A double from 0 to 1, shown as a percentage.
    ByteRate, ///< A double, each second.
    FlopRate, ///< A double, each second.
    Flag,     ///< 0 or 1; a boolean in JSON.
    Prose,    ///< Sentences, which aligned text puts below their row.
    Json,     ///< Text that is valid JSON, and is written into JSON as it is.
};

/// std::monostate is a value that the profile does not hold.
using Cell = std::variant<std::monostate, std::int64_t, double, std::string>;

/// Who sees a column or a table.
enum class Audience : std::uint8_t {
    All,
    Scripts, ///< JSON and CSV; as a table of a report, JSON alone.
    People,  ///< The window and aligned text.
};

struct Column {
    std::string key; ///< The JSON field and the CSV header.
    Message title;
    CellKind kind = CellKind::Text;
    Audience audience = Audience::All;
};

/// The place on the timeline that a row leads to.
struct Target {
    int rank = 0;
    TimeRange range;
    SliceId slice = SliceId::None;
};

/// Typed rows behind one declaration, which drives the table widget, aligned text, CSV and JSON. It shares its rows,
/// so a copy is cheap, and any thread may read it.
struct Table {
    std::vector<Column> columns;
    std::size_t rowCount = 0;
    std::function<Cell(std::size_t row, std::size_t column)> cell;
    std::function<std::optional<Target>(std::size_t row)> target; ///< May be null.
    /// For a very long table: a small number that rows share whose text cells are all equal. May be null.
    std::function<std::uint32_t(std::size_t row)> textsOf;

    [[nodiscard]] std::optional<std::size_t> columnOf(std::string_view key) const;
};

/// Empty text is no value.
[[nodiscard]] inline Cell textCell(std::string_view text)
{
    return text.empty() ? Cell() : std::string(text);
}

template <typename Value>
[[nodiscard]] Cell toCell(const Value& value)
{
    if constexpr (std::same_as<Value, Cell>)
        return value;
    else if constexpr (requires { value.has_value(); })
        return value ? toCell(*value) : Cell();
    else if constexpr (std::integral<Value>)
        return static_cast<std::int64_t>(value);
    else if constexpr (std::floating_point<Value>)
        return static_cast<double>(value);
    else
        return messageValue(value);
}

/// Declares a Table over a vector of rows.
template <typename Row>
class TableOf {
public:
    explicit TableOf(std::vector<Row> rows) : m_rows(std::make_shared<const std::vector<Row>>(std::move(rows))) {}

    /// `get` is a member pointer, or a function of a row that gives a number, text, a Message or an optional of one.
    template <typename Get>
    TableOf& add(std::string key, Message title, CellKind kind, const Get& get, Audience audience = Audience::All)
    {
        m_table.columns.push_back({std::move(key), std::move(title), kind, audience});
        m_getters.emplace_back([get](const Row& row) { return toCell(std::invoke(get, row)); });
        return *this;
    }

    TableOf& leadsTo(std::function<std::optional<Target>(const Row&)> get)
    {
        m_table.target = [rows = m_rows, get = std::move(get)](std::size_t row) { return get((*rows)[row]); };
        return *this;
    }

    /// See Table::textsOf.
    TableOf& sharesTexts(std::function<std::uint32_t(const Row&)> get)
    {
        m_table.textsOf = [rows = m_rows, get = std::move(get)](std::size_t row) { return get((*rows)[row]); };
        return *this;
    }

    [[nodiscard]] Table build()
    {
        m_table.rowCount = m_rows->size();
        m_table.cell = [rows = m_rows, getters = std::move(m_getters)](std::size_t row, std::size_t column) {
            return getters[column]((*rows)[row]);
        };
        return std::move(m_table);
    }

private:
    std::shared_ptr<const std::vector<Row>> m_rows;
    std::vector<std::function<Cell(const Row&)>> m_getters;
    Table m_table;
};

/// A command's whole answer: the fields of its JSON object.
struct Report {
    struct Figure {
        Column column;
        Cell value;
    };
    struct Section {
        std::string key;
        Message title;
        Table table;
        Audience audience = Audience::All;
        bool rowsAreArrays = false; ///< In JSON, rather than objects.
    };
    std::vector<Figure> figures;
    std::vector<Section> sections;       ///< CSV gives the first, unless another is asked for.
    std::vector<Diagnostic> diagnostics; ///< The analysis's own; those of the ranks are added by the caller.
};

} // namespace stepscope
