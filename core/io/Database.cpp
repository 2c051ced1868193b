#include "core/io/Database.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/base/Time.h"
#include "core/io/Decimal.h"
#include "core/io/File.h"
#include "core/io/Spelling.h"
#include "core/io/TextReader.h"

#include <fmt/format.h>
#include <sqlite3.h>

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

} // namespace

std::optional<std::int64_t> DatabaseRow::integer(int column, int power) const
{
    const int type = sqlite3_column_type(m_statement, column);
    std::optional<std::int64_t> value;
    if (type == SQLITE_INTEGER && power == 0)
        value = sqlite3_column_int64(m_statement, column);
    else if (type == SQLITE_FLOAT) // SQLite's own text has only 15 digits.
        value = parseScaled(fmt::format("{}", sqlite3_column_double(m_statement, column)), power);
    else if (type != SQLITE_NULL)
        value = parseScaled(text(column), power);
    return value && isValidTime(*value) ? value : std::nullopt;
}

std::optional<double> DatabaseRow::real(int column) const
{
    const int type = sqlite3_column_type(m_statement, column);
    const auto value = type == SQLITE_INTEGER || type == SQLITE_FLOAT ? sqlite3_column_double(m_statement, column)
                                                                      : parseReal(text(column));
    return value && std::isfinite(*value) ? value : std::nullopt;
}

std::string_view DatabaseRow::text(int column) const
{
    const auto* characters = reinterpret_cast<const char*>(sqlite3_column_text(m_statement, column));
    if (characters == nullptr)
        return {};
    return {characters, static_cast<std::size_t>(sqlite3_column_bytes(m_statement, column))};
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

    sqlite3* handle = nullptr;
    const int opened = sqlite3_open_v2(immutableUri(std::filesystem::absolute(path).lexically_normal()).c_str(),
                                       &handle, SQLITE_OPEN_READONLY | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nullptr);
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
        database.m_tables.push_back(lowered(DatabaseRow(tables.get()).text(0)));
    if (status != SQLITE_DONE) {
        const Message cause = msg("The database is damaged: %1.", sqlite3_errmsg(handle));
        if (database.m_tables.empty())
            return failure(path, cause);
        diagnostics.warn("damaged-database", path, cause);
    }
    if (stampOf(pathText(path) + "-wal").value_or(FileStamp{}).sizeBytes > 0) {
        diagnostics.warn("unmerged-log", path,
                         msg("The database has a write-ahead log beside it, whose changes were not read."));
    }
    return database;
}

bool Database::has(std::string_view table) const
{
    return std::ranges::find(m_tables, lowered(table)) != m_tables.end();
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
        present.emplace_back(DatabaseRow(described.get()).text(1));

    std::string sql;
    for (std::string_view names : columns) {
        const auto found = std::ranges::find_if(
            present, [&](const std::string& name) { return unitIfNamed(parseHeading(name), names).has_value(); });
        if (found == present.end() && !names.ends_with('?')) {
            m_diagnostics->warn(fmt::format("missing-column-{}", lowered(table)), m_path,
                                msg("The table %1 has no column “%2”.", table, takeUntil(names, '|')));
            return {};
        }
        sql += (sql.empty() ? "SELECT " : ", ") + (found == present.end() ? "NULL" : quotedIdentifier(*found));
    }
    return sql + " FROM " + quotedIdentifier(table) + " NOT INDEXED";
}

void Database::forEachRow(std::string_view table, std::initializer_list<std::string_view> columns,
                          const std::function<bool(const DatabaseRow&)>& use) const
{
    const auto sql = has(table) ? selection(table, columns) : std::nullopt;
    if (!sql)
        return;
    const Statement statement = prepare(*sql);
    const DatabaseRow row(statement.get());
    // Pages of a damaged file can lead to each other again and again; no true row is smaller than a few bytes.
    const std::int64_t mostRows = stampOf(m_path).value_or(FileStamp{}).sizeBytes / 4;
    std::int64_t rows = 0;
    std::int64_t unused = 0;
    int status = SQLITE_ERROR;
    while (statement && rows <= mostRows && (status = sqlite3_step(statement.get())) == SQLITE_ROW) {
        if (rows++ % 4096 == 0)
            m_job.check();
        unused += use(row) ? 0 : 1;
    }
    // SQLITE_NOMEM is damage too: it is what a cell that claims gigabytes gives.
    if (status != SQLITE_DONE)
        m_diagnostics->warn("damaged-database", m_path, msg("The table %1 is damaged after %2 rows.", table, rows));
    if (unused > 0)
        m_diagnostics->warn("bad-row", m_path, msg("A row of the table %1 lacks a value that is needed.", table),
                            unused);
}

} // namespace stepscope
