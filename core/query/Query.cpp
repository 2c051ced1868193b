#include "core/query/Query.h"

#include "core/base/Text.h"
#include "core/query/SqlConnection.h"

#include <sqlite3.h>

#include <deque>

namespace stepscope {
namespace {

using Statement = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;
using Cells = std::deque<Cell>;

Cell cellOf(sqlite3_stmt* statement, int column)
{
    switch (sqlite3_column_type(statement, column)) {
    case SQLITE_NULL:
        return {};
    case SQLITE_INTEGER:
        return std::int64_t{sqlite3_column_int64(statement, column)};
    case SQLITE_FLOAT:
        return sqlite3_column_double(statement, column);
    default:
        const auto* bytes = static_cast<const char*>(sqlite3_column_blob(statement, column));
        return validUtf8({bytes, static_cast<std::size_t>(sqlite3_column_bytes(statement, column))});
    }
}

CellKind kindOf(std::string_view name, const Cells& cells, std::size_t column, std::size_t width)
{
    bool hasReal = false;
    for (std::size_t i = column; i < cells.size(); i += width) {
        if (std::holds_alternative<std::string>(cells[i]))
            return CellKind::Text;
        hasReal = hasReal || std::holds_alternative<double>(cells[i]);
    }
    if (hasReal)
        return CellKind::Real;
    if (name == "start_ns" || name == "end_ns" || name == "time_ns" || name == "allocated_ns" || name == "released_ns")
        return CellKind::Instant;
    return name.ends_with("_ns") ? CellKind::Duration : name.ends_with("bytes") ? CellKind::Bytes : CellKind::Number;
}

/// Rows name slices by values that the user chose, so each is checked against the rank before it is followed.
void addTargets(Table& table, const RankSet& ranks, const Job& job)
{
    const auto integerAt = [&](std::size_t row, std::optional<std::size_t> column) -> std::optional<std::int64_t> {
        const Cell cell = column ? table.cell(row, *column) : Cell();
        const auto* value = std::get_if<std::int64_t>(&cell);
        return value != nullptr && isValidTime(*value) ? std::optional(*value) : std::nullopt;
    };
    const auto rankColumn = table.columnOf("rank");
    const auto idColumn = table.columnOf("id");
    const auto startColumn = table.columnOf("start_ns");
    const auto durationColumn = table.columnOf("duration_ns");
    if ((!idColumn && !startColumn) || (!rankColumn && ranks.numbers().size() != 1))
        return;
    std::map<std::int64_t, std::vector<std::size_t>> rowsOfRank;
    for (std::size_t row = 0; row < table.rowCount; ++row)
        rowsOfRank[rankColumn ? integerAt(row, rankColumn).value_or(-1) : ranks.numbers()[0]].push_back(row);

    const auto targets = std::make_shared<std::vector<std::optional<Target>>>(table.rowCount);
    for (const auto& [number, rows] : rowsOfRank) {
        if (!std::ranges::binary_search(ranks.numbers(), number))
            continue;
        const RankPtr rank = idColumn ? ranks.load(static_cast<int>(number), job) : nullptr;
        const auto sliceCount = static_cast<std::int64_t>(rank ? rank->sliceIdCount() : 0);
        for (const std::size_t row : rows) {
            const auto startNs = integerAt(row, startColumn);
            const auto id = static_cast<SliceId>(integerAt(row, idColumn).value_or(0));
            if (const std::int64_t value = integerAt(row, idColumn).value_or(-1);
                value >= 0 && value < sliceCount && !rank->trackOf(id).isDerived() &&
                startNs.value_or(rank->slice(id).startNs) == rank->slice(id).startNs)
                (*targets)[row] = {rank->number, rank->slice(id).range(), id};
            else if (startNs)
                (*targets)[row] = {
                    static_cast<int>(number),
                    {*startNs, *startNs + std::max<TimeNs>(0, integerAt(row, durationColumn).value_or(0))}};
        }
    }
    table.target = [targets](std::size_t row) { return (*targets)[row]; };
}

Result<Statement> prepareOne(sqlite3* database, const std::string& sql)
{
    Statement statement(nullptr, sqlite3_finalize);
    for (const char* rest = sql.c_str(); *rest != '\0';) {
        sqlite3_stmt* next = nullptr;
        if (sqlite3_prepare_v2(database, rest, -1, &next, &rest) != SQLITE_OK)
            return failure({}, verbatim(sqlite3_errmsg(database)));
        Statement owned(next, sqlite3_finalize);
        if (owned && statement)
            return failure({}, msg("Give one SQL statement at a time."));
        if (owned)
            statement = std::move(owned);
    }
    if (!statement)
        return failure({}, msg("The query is empty."));
    if (sqlite3_stmt_readonly(statement.get()) == 0 || sqlite3_column_count(statement.get()) == 0)
        return failure({}, msg("The tables are read-only, so only SELECT statements run."));
    return statement;
}

} // namespace

struct RunningQuery::State {
    SqlSource source;
    SqlConnection database = openSqlConnection(source);
    Statement statement{nullptr, sqlite3_finalize};
    std::optional<int> status; ///< Of the last step. At SQLITE_ROW, that row is not given yet.
};

RunningQuery::RunningQuery(const RankSet& ranks, const Scope& scope, const Job& job)
    : m_state(new State{{ranks, scope, job}})
{
}

RunningQuery::~RunningQuery() = default;

Result<std::shared_ptr<RunningQuery>> RunningQuery::start(const RankSet& ranks, const Scope& scope,
                                                          const std::string& sql, const Job& job)
{
    auto query = std::make_shared<RunningQuery>(ranks, scope, job);
    auto statement = prepareOne(query->m_state->database.get(), sql);
    if (!statement)
        return failure(statement.error());
    query->m_state->statement = std::move(*statement);
    return query;
}

Result<QueryResult> RunningQuery::next(std::size_t mostRows)
{
    sqlite3_stmt* statement = m_state->statement.get();
    std::optional<int>& status = m_state->status;
    const int width = sqlite3_column_count(statement);
    const auto cells = std::make_shared<Cells>();
    QueryResult result;
    if (!status)
        status = sqlite3_step(statement);
    for (; status == SQLITE_ROW && result.table.rowCount < mostRows; status = sqlite3_step(statement)) {
        for (int column = 0; column < width; ++column)
            cells->push_back(cellOf(statement, column));
        ++result.table.rowCount;
    }
    if (status != SQLITE_DONE && status != SQLITE_ROW)
        return failure(sqlError(m_state->database.get(), *status, m_state->source));

    result.isCut = status == SQLITE_ROW;
    for (int column = 0; column < width; ++column) {
        const std::string name = validUtf8(sqlite3_column_name(statement, column));
        result.table.columns.push_back(
            {name, verbatim(name),
             kindOf(name, *cells, static_cast<std::size_t>(column), static_cast<std::size_t>(width))});
    }
    result.table.cell = [cells, width](std::size_t row, std::size_t column) {
        return (*cells)[row * static_cast<std::size_t>(width) + column];
    };
    return result;
}

Result<QueryResult> runQuery(const RankSet& ranks, const Scope& scope, const std::string& sql, const Job& job,
                             std::size_t mostRows)
{
    auto result =
        RunningQuery::start(ranks, scope, sql, job).and_then([&](const auto& query) { return query->next(mostRows); });
    if (result)
        addTargets(result->table, ranks, job);
    return result;
}

Report queryReport(const QueryResult& result)
{
    std::string names;
    for (const Column& column : result.table.columns)
        names.append(names.empty() ? "" : ", ").append(jsonString(column.key));
    return {{{{"columns", {}, CellKind::Json, Audience::Scripts}, "[" + names + "]"}},
            {{.key = "rows", .title = msg("Rows"), .table = result.table, .rowsAreArrays = true}}};
}

std::vector<QueryExample> queryExamples()
{
    return {
        {msg("The longest kernels"),
         "SELECT rank, id, name, step, start_ns, duration_ns\nFROM slices\nWHERE role = 'kernel'\nORDER BY duration_ns DESC\nLIMIT 100"},
        {msg("Device time by type and shape"),
         "SELECT type, input_shapes, count(*) AS calls, sum(duration_ns) AS total_ns\nFROM slices\nWHERE role = 'kernel'\nGROUP BY type, input_shapes\nORDER BY total_ns DESC"},
        {msg("Kernels by the host operator that launched them"),
         "SELECT op.name, count(*) AS kernels, sum(k.duration_ns) AS total_ns\nFROM slices k\nJOIN slices op ON op.rank = k.rank AND op.id = k.operator_id\nWHERE k.role = 'kernel'\nGROUP BY op.name\nORDER BY total_ns DESC"},
        {msg("The longest waits from launch to start"),
         "SELECT k.rank, k.id, k.name, k.start_ns - call.start_ns AS latency_ns\nFROM slices k\nJOIN slices call ON call.rank = k.rank AND call.id = k.launcher_id\nORDER BY latency_ns DESC\nLIMIT 100"},
        {msg("Host operators by self time"),
         "SELECT name, count(*) AS calls, sum(self_ns) AS self_ns\nFROM slices\nWHERE role = 'host_operator'\nGROUP BY name\nORDER BY 3 DESC"},
        {msg("The idlest steps"),
         "SELECT rank, step, start_ns, duration_ns, idle_ns\nFROM steps\nORDER BY idle_ns DESC"},
        {msg("The arguments that kernels record"),
         "SELECT arg.key, count(*) AS kernels, max(arg.value) AS example\nFROM (SELECT args FROM slices WHERE role = 'kernel' LIMIT 1000) k, json_each(k.args) arg\nGROUP BY arg.key"},
    };
}

} // namespace stepscope
