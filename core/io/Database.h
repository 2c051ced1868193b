#pragma once

#include "core/base/Diagnostics.h"
#include "core/base/Job.h"
#include "core/base/Time.h"
#include "core/io/UsualNumbers.h"

#include <array>
#include <optional>
#include <set>

struct sqlite3;
struct sqlite3_stmt;

namespace stepscope {

/// One row of a table. Columns are numbered as they were asked for; one that the table lacks is null.
class DatabaseRow {
public:
    /// Also of a number stored as text, times 10^`power`. Within ± kMaxTimeNs.
    [[nodiscard, gnu::always_inline]] std::optional<std::int64_t> integer(int column, int power = 0) const
    {
        const Value& value = m_values[column];
        if (value.kind == Value::Kind::Integer && power == 0 && isValidTime(value.bits))
            return value.bits;
        if (value.kind == Value::Kind::Text && value.textSize == 0)
            return {};
        if (value.kind == Value::Kind::Text) {
            const std::int64_t number = usualScaled({m_text + value.textStart, value.textSize}, power);
            if (number >= 0 && isValidTime(number))
                return number;
        }
        return parsedInteger(column, power);
    }
    [[nodiscard]] std::optional<double> real(int column) const;
    /// Empty for null. It lasts until the next row.
    [[nodiscard]] std::string_view text(int column) const;
    /// Bytes that are equal only for rows with equal values in these columns. They last until the next call.
    [[nodiscard]] std::string_view key(int firstColumn, int lastColumn) const;

private:
    friend class Database;
    struct Value {
        enum class Kind : std::uint8_t { Text, Integer, Real };

        Kind kind = Kind::Text;
        std::uint32_t textSize = 0;
        std::size_t textStart = 0;
        std::int64_t bits = 0; ///< The integer, or those of the real.
    };
    struct Batch;
    using Digits = std::array<char, 24>; ///< Holds -2.2250738585072014e-308.

    [[nodiscard]] std::optional<std::int64_t> parsedInteger(int column, int power) const;

    const Value* m_values = nullptr;
    const char* m_text = nullptr;
    mutable std::vector<Digits> m_digits; ///< For each column, its number as text.
    mutable std::string m_key;
};

/// A profiler's SQLite file, opened as immutable: nothing is locked, written or created beside it. Only plain tables
/// are read, so no SQL that the file brings is run. One object serves one thread.
class Database {
public:
    [[nodiscard]] static Result<Database> open(const std::filesystem::path& path, Diagnostics& diagnostics,
                                               const Job& job = {});

    [[nodiscard]] const std::filesystem::path& path() const { return m_path; }
    [[nodiscard]] bool has(std::string_view table) const;

    /// The tables with rows for which forEachRow() was not called so far, as the file spells them.
    [[nodiscard]] std::vector<std::string> unreadTables() const;

    /// Calls `use` for each row of a table, if there is one. Columns are named as for TableReader, and a name that
    /// ends in `?` may be absent. A missing column, damage, and rows for which `use` returns false are reported.
    /// SQLite reads ahead on another thread, so `use` must not use this database.
    void forEachRow(std::string_view table, std::initializer_list<std::string_view> columns,
                    const std::function<bool(const DatabaseRow&)>& use) const;

private:
    using Statement = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

    Database(std::filesystem::path path, sqlite3* handle, Diagnostics& diagnostics, Job job);
    [[nodiscard]] Statement prepare(const std::string& sql) const;
    [[nodiscard]] std::optional<std::string> selection(std::string_view table,
                                                       std::initializer_list<std::string_view> columns) const;

    std::filesystem::path m_path;
    std::unique_ptr<sqlite3, int (*)(sqlite3*)> m_handle;
    Diagnostics* m_diagnostics;
    Job m_job;
    std::map<std::string, std::string> m_tables; ///< By their names in lower case.
    mutable std::set<std::string> m_askedTables; ///< In lower case.
};

} // namespace stepscope
