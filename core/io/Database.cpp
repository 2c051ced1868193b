#include "core/io/Database.h"

#include "core/base/Limits.h"
#include "core/base/ReadAhead.h"
#include "core/base/Text.h"
#include "core/base/Time.h"
#include "core/io/DatabaseLogs.h"
#include "core/io/Decimal.h"
#include "core/io/File.h"
#include "core/io/Spelling.h"
#include "core/io/TextReader.h"

#include <fmt/compile.h>
#include <sqlite3.h>

#include <bit>
#include <cmath>

namespace stepscope {
namespace {

std::string immutableUri(const std::filesystem::path& path)
{
    std::string uri = "file:";
    for (const char character : pathText(path))
        uri += contains("?#%", {&character, 1}) ? fmt::format("%{:02x}", character) : std::string(1, character);
    return uri + "?immutable=1";
}

std::string quotedIdentifier(std::string_view name)
{
    std::string quoted = "\"";
    for (const char character : name)
        quoted.append(character == '"' ? 2 : 1, character);
    return quoted + '"';
}

std::string textOfColumn(sqlite3_stmt* statement, int column)
{
    const auto* characters = reinterpret_cast<const char*>(sqlite3_column_text(statement, column));
    return characters != nullptr ? characters : "";
}

} // namespace

/// Rows that were copied out of SQLite. It hands them to the function `take`, which spares a step for each row and a
/// call for each cell.
struct DatabaseRow::Batch {
    /// Replaces the rows with the next ones, and returns the status of the last step.
    int fill(sqlite3_stmt* statement, Batch*& target)
    {
        values.clear();
        text.clear();
        target = this;
        const int status = sqlite3_step(statement);
        if (lacksMemory)
            throw std::bad_alloc();
        return status;
    }

    /// True where the batch is full, which ends the step.
    static void take(sqlite3_context* context, int columns, sqlite3_value** cells)
    {
        constexpr std::size_t kMostValues = 60'000;
        constexpr std::size_t kMostBytes = 4 << 20;
        Batch& batch = **static_cast<Batch**>(sqlite3_user_data(context));
        try {
            for (sqlite3_value* cell : std::span(cells, static_cast<std::size_t>(columns)))
                batch.add(cell, batch.values.emplace_back());
        } catch (const std::bad_alloc&) {
            batch.lacksMemory = true;
        }
        const bool isFull = batch.lacksMemory || batch.values.size() >= kMostValues || batch.text.size() >= kMostBytes;
        sqlite3_result_int(context, isFull ? 1 : 0);
    }

    void add(sqlite3_value* source, Value& value)
    {
        const int type = sqlite3_value_type(source);
        if (type == SQLITE_INTEGER) {
            value.kind = Value::Kind::Integer;
            value.bits = sqlite3_value_int64(source);
        } else if (type == SQLITE_FLOAT) {
            value.kind = Value::Kind::Real;
            value.bits = std::bit_cast<std::int64_t>(sqlite3_value_double(source));
        } else if (type != SQLITE_NULL) {
            value.textStart = text.size();
            if (const auto* characters = reinterpret_cast<const char*>(sqlite3_value_text(source)))
                text.append(characters, static_cast<std::size_t>(sqlite3_value_bytes(source)));
            value.textSize = static_cast<std::uint32_t>(text.size() - value.textStart);
        }
    }

    std::vector<Value> values;
    std::string text;
    bool lacksMemory = false;
};

std::optional<std::int64_t> DatabaseRow::parsedInteger(int column, int power) const
{
    const auto parsed = parseScaled(text(column), power);
    return parsed && isValidTime(*parsed) ? parsed : std::nullopt;
}

std::optional<double> DatabaseRow::real(int column) const
{
    const Value& value = m_values[column];
    if (value.kind == Value::Kind::Integer)
        return static_cast<double>(value.bits);
    const auto number = value.kind == Value::Kind::Real ? std::bit_cast<double>(value.bits) : parseReal(text(column));
    return number && std::isfinite(*number) ? number : std::nullopt;
}

std::string_view DatabaseRow::text(int column) const
{
    const Value& value = m_values[column];
    if (value.kind == Value::Kind::Text)
        return {m_text + value.textStart, value.textSize};
    Digits& digits = m_digits[static_cast<std::size_t>(column)];
    const auto spelled = [&](auto number) {
        return std::string_view(digits.data(), fmt::format_to(digits.data(), FMT_COMPILE("{}"), number));
    };
    // SQLite's own text of a real has only 15 digits.
    return value.kind == Value::Kind::Real ? spelled(std::bit_cast<double>(value.bits)) : spelled(value.bits);
}

std::string_view DatabaseRow::key(int firstColumn, int lastColumn) const
{
    m_key.clear();
    for (const Value& value : std::span(m_values + firstColumn, m_values + lastColumn + 1)) {
        const bool isText = value.kind == Value::Kind::Text;
        m_key += static_cast<char>(isText && value.textSize == 0 ? 0 : 1 + static_cast<int>(value.kind));
        if (isText && value.textSize == 0)
            continue;
        const std::int64_t word = isText ? value.textSize : value.bits;
        m_key.append(reinterpret_cast<const char*>(&word), sizeof word)
            .append(m_text + value.textStart, value.textSize);
    }
    return m_key;
}

Database::Database(std::filesystem::path path, sqlite3* handle, Diagnostics& diagnostics, Job job)
    : m_path(std::move(path)), m_handle(handle, sqlite3_close), m_diagnostics(&diagnostics), m_job(std::move(job))
{
}

Result<Database> Database::open(const std::filesystem::path& path, Diagnostics& diagnostics, const Job& job)
{
    constexpr std::string_view kMagic = "SQLite format 3";
    const auto head = readFile(path, kMagic.size());
    if (!head)
        return failure(head.error());
    if (*head != kMagic)
        return failure(path, msg("It is not a SQLite database."));

    const auto log = logOfDatabase(path, kWriteAheadLog);
    std::optional<DatabaseCopy> copy;
    if (log && copy.emplace(path, *log).path().empty())
        return failure(path, msg("Its write-ahead log is read in a copy, for which the temporary folder has no room."));
    const std::string name =
        copy ? pathText(copy->path()) : immutableUri(std::filesystem::absolute(path).lexically_normal());
    sqlite3* handle = nullptr;
    const int opened =
        sqlite3_open_v2(name.c_str(), &handle, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nullptr);
    Database database(path, handle, diagnostics, job);
    if (opened != SQLITE_OK)
        return failure(path, msg("The database cannot be opened: %1.", sqlite3_errstr(opened)));
    sqlite3_db_config(handle, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr);
    sqlite3_db_config(handle, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
    sqlite3_limit(handle, SQLITE_LIMIT_LENGTH, limits::kRecordBytes);
    sqlite3_drop_modules(handle, nullptr);
    // With this SQLite reads the pages that a cut file still has, where it would refuse them all. It stays read-only.
    sqlite3_db_config(handle, SQLITE_DBCONFIG_WRITABLE_SCHEMA, 1, nullptr);
    sqlite3_exec(handle, "PRAGMA cell_size_check = ON", nullptr, nullptr, nullptr);

    const Statement tables = database.prepare("SELECT name FROM sqlite_master WHERE type = 'table'");
    int status = SQLITE_ERROR;
    while (tables && (status = sqlite3_step(tables.get())) == SQLITE_ROW)
        database.m_tables.emplace(lowered(textOfColumn(tables.get(), 0)), textOfColumn(tables.get(), 0));
    if (status != SQLITE_DONE) {
        const Message cause = msg("The database is damaged: %1.", sqlite3_errmsg(handle));
        if (database.m_tables.empty())
            return failure(path, cause);
        diagnostics.warn("damaged-database", path, cause);
    }
    if (log) {
        diagnostics.warn(
            "unmerged-log", path,
            msg("The database has a write-ahead log beside it, so its writer did not finish. What that had committed was read."));
    }
    if (logOfDatabase(path, kRollbackJournal)) {
        diagnostics.warn(
            "unfinished-database", path,
            msg("The database has a journal beside it, so its writer did not finish. It may hold rows that were never committed, and figures may be wrong. Export the profile again."));
    }
    return database;
}

bool Database::has(std::string_view table) const
{
    return m_tables.contains(lowered(table));
}

std::vector<std::string> Database::unreadTables() const
{
    std::vector<std::string> unread;
    for (const auto& [key, name] : m_tables) {
        m_job.check();
        if (m_askedTables.contains(key))
            continue;
        const Statement firstRow = prepare("SELECT 1 FROM " + quotedIdentifier(name) + " NOT INDEXED LIMIT 1");
        if (firstRow && sqlite3_step(firstRow.get()) == SQLITE_ROW)
            unread.push_back(name);
    }
    return unread;
}

Database::Statement Database::prepare(const std::string& sql) const
{
    sqlite3_stmt* statement = nullptr;
    sqlite3_prepare_v2(m_handle.get(), sql.c_str(), -1, &statement, nullptr);
    return {statement, sqlite3_finalize};
}

std::optional<std::string> Database::selection(std::string_view table,
                                               std::initializer_list<std::string_view> columns) const
{
    // Unlike a SELECT of all columns, this leaves out generated ones, which would run the file's expressions.
    const Statement described = prepare("PRAGMA table_info(" + quotedIdentifier(table) + ")");
    std::vector<std::string> present;
    while (described && sqlite3_step(described.get()) == SQLITE_ROW)
        present.push_back(textOfColumn(described.get(), 1));

    std::string sql;
    for (std::string_view names : columns) {
        const auto column = std::ranges::find_if(
            present, [&](const std::string& name) { return unitIfNamed(parseHeading(name), names).has_value(); });
        if (column == present.end() && !names.ends_with('?')) {
            m_diagnostics->warn(fmt::format("missing-column-{}", lowered(table)), m_path,
                                msg("The table %1 has no column “%2”.", table, takeUntil(names, '|')));
            return {};
        }
        sql += (sql.empty() ? "" : ", ") + (column == present.end() ? "NULL" : quotedIdentifier(*column));
    }
    return fmt::format("SELECT 1 FROM {} NOT INDEXED WHERE take({})", quotedIdentifier(table), sql);
}

void Database::forEachRow(std::string_view table, std::initializer_list<std::string_view> columns,
                          const std::function<bool(const DatabaseRow&)>& use) const
{
    m_askedTables.insert(lowered(table));
    const auto sql = has(table) ? selection(table, columns) : std::nullopt;
    if (!sql)
        return;
    DatabaseRow::Batch* target = nullptr;
    sqlite3_create_function(m_handle.get(), "take", -1, SQLITE_UTF8 | SQLITE_DIRECTONLY, static_cast<void*>(&target),
                            DatabaseRow::Batch::take, nullptr, nullptr);
    const Statement statement = prepare(*sql);
    DatabaseRow row;
    row.m_digits.resize(columns.size());
    // Pages of a damaged file can lead to each other again and again; no true row is smaller than a few bytes.
    const auto sizeOf = [](const std::filesystem::path& file) { return stampOf(file).value_or(FileStamp{}).sizeBytes; };
    const std::int64_t mostRows = (sizeOf(m_path) + sizeOf(logOfDatabase(m_path, kWriteAheadLog).value_or(""))) / 4;
    std::int64_t rows = 0;
    std::int64_t unused = 0;
    int status = SQLITE_ERROR;
    const auto fill = [&](DatabaseRow::Batch& batch) {
        m_job.check();
        status = statement ? batch.fill(statement.get(), target) : SQLITE_ERROR;
        rows += static_cast<std::int64_t>(batch.values.size() / columns.size());
        return status == SQLITE_ROW && rows <= mostRows;
    };
    readAhead<DatabaseRow::Batch>(fill, [&](const DatabaseRow::Batch& batch) {
        row.m_text = batch.text.data();
        for (std::size_t first = 0; first < batch.values.size(); first += columns.size()) {
            row.m_values = &batch.values[first];
            unused += use(row) ? 0 : 1;
        }
    });
    // SQLITE_NOMEM is damage too: it is what a cell that claims gigabytes gives.
    if (status != SQLITE_DONE)
        m_diagnostics->warn("damaged-database", m_path, msg("The table %1 is damaged after %2 rows.", table, rows));
    if (unused > 0)
        m_diagnostics->warn("bad-row", m_path, msg("A row of the table %1 lacks a value that is needed.", table),
                            unused);
}

} // namespace stepscope
