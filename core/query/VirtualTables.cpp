#include "core/query/VirtualTables.h"

#include "core/query/Schema.h"

#include <sqlite3.h>

namespace stepscope {
namespace {

struct Binding {
    const SqlTable& table;
    SqlSource& source;
};

struct VirtualTable : sqlite3_vtab {
    const Binding* binding = nullptr;
};

/// Bits of a plan: which of the first two columns are given.
enum Plan : std::uint8_t { ByRank = 1, ById = 2 };

struct Cursor : sqlite3_vtab_cursor {
    [[nodiscard]] const Binding& binding() const { return *static_cast<VirtualTable*>(pVtab)->binding; }

    /// Moves to the next row that exists, from the current one on.
    void settle()
    {
        for (; place < numbers.size(); ++place, isPlaced = false) {
            if (!isPlaced)
                enterRank();
            for (; row < endRow; ++row) {
                if (!rows.has || rows.has(row))
                    return;
                binding().source.job.check();
            }
        }
    }

    void enterRank()
    {
        SqlSource& source = binding().source;
        const SqlTable& table = binding().table;
        // A join restarts the cursor for each outer row, mostly on the same rank.
        if (!rank || rank->number != numbers[place]) {
            rows = {};
            rank = source.ranks.load(numbers[place], source.job);
            if (rank)
                rows = table.rowsAmong != nullptr ? table.rowsAmong(*rank, source) : table.rowsOf(*rank, source.scope);
        }
        row = id.value_or(0);
        endRow = id && *id < rows.count ? *id + 1 : rows.count;
        isPlaced = true;
    }

    std::vector<int> numbers;
    std::optional<std::size_t> id;
    std::size_t place = 0;
    bool isPlaced = false;
    RankPtr rank;
    RankRows rows;
    std::size_t row = 0;
    std::size_t endRow = 0;
};

template <typename Work>
int guarded(sqlite3_vtab_cursor* base, Work work)
{
    auto& cursor = *static_cast<Cursor*>(base);
    try {
        work(cursor);
        return SQLITE_OK;
    } catch (...) {
        cursor.binding().source.pending = std::current_exception();
        return SQLITE_INTERRUPT;
    }
}

int connectTable(sqlite3* database, void* data, int /*count*/, const char* const* /*arguments*/, sqlite3_vtab** out,
                 char** /*error*/)
{
    const auto* binding = static_cast<const Binding*>(data);
    std::string sql;
    for (const auto& [name, kind] : binding->table.columns)
        sql += (sql.empty() ? "CREATE TABLE x(" : ", ") + name +
               (kind == CellKind::Text   ? " TEXT"
                : kind == CellKind::Real ? " REAL"
                                         : " INTEGER");
    const int status = sqlite3_declare_vtab(database, (sql + ")").c_str());
    if (status == SQLITE_OK)
        *out = new VirtualTable{{}, binding};
    return status;
}

int choosePlan(sqlite3_vtab* base, sqlite3_index_info* info)
{
    const bool hasId = static_cast<VirtualTable*>(base)->binding->table.columns[1].first == "id";
    info->estimatedCost = 1e9;
    int arguments = 0;
    for (int column = 0; column < (hasId ? 2 : 1); ++column) {
        for (int i = 0; i < info->nConstraint; ++i) {
            if (const auto& constraint = info->aConstraint[i];
                constraint.usable != 0 && constraint.op == SQLITE_INDEX_CONSTRAINT_EQ && constraint.iColumn == column) {
                info->aConstraintUsage[i].argvIndex = ++arguments;
                info->idxNum |= column == 0 ? ByRank : ById;
                info->estimatedCost /= column == 0 ? 8 : 1e8;
                break;
            }
        }
    }
    info->estimatedRows = static_cast<sqlite3_int64>(info->estimatedCost);
    return SQLITE_OK;
}

int startScan(sqlite3_vtab_cursor* base, int plan, const char* /*planText*/, int /*count*/, sqlite3_value** values)
{
    // SQLite checks each row again, so a value of another type needs no care here.
    return guarded(base, [&](Cursor& cursor) {
        const std::vector<int>& all = cursor.binding().source.ranks.numbers();
        if ((plan & ByRank) != 0)
            cursor.numbers.assign(1, sqlite3_value_int(*values++));
        else
            cursor.numbers = all;
        cursor.id =
            (plan & ById) != 0 ? std::optional(static_cast<std::size_t>(sqlite3_value_int64(*values))) : std::nullopt;
        cursor.place = 0;
        cursor.isPlaced = false;
        cursor.settle();
    });
}

int giveColumn(sqlite3_vtab_cursor* base, sqlite3_context* context, int column)
{
    return guarded(base, [&](const Cursor& cursor) {
        const Cell cell = cursor.rows.cell(cursor.row, static_cast<std::size_t>(column));
        if (const auto* integer = std::get_if<std::int64_t>(&cell))
            sqlite3_result_int64(context, *integer);
        else if (const auto* real = std::get_if<double>(&cell))
            sqlite3_result_double(context, *real);
        else if (const auto* text = std::get_if<std::string>(&cell))
            sqlite3_result_text64(context, text->data(), text->size(), SQLITE_TRANSIENT,
                                  SQLITE_UTF8); // NOLINT(performance-no-int-to-ptr)
    });
}

/// With no xCreate a table exists under its module's name alone, and with no xUpdate it cannot be changed.
constexpr sqlite3_module kModule{
    .xConnect = connectTable,
    .xBestIndex = choosePlan,
    .xDisconnect =
        [](sqlite3_vtab* table) {
            delete static_cast<VirtualTable*>(table);
            return SQLITE_OK;
        },
    .xOpen =
        [](sqlite3_vtab*, sqlite3_vtab_cursor** out) {
            *out = new (std::nothrow) Cursor{};
            return *out != nullptr ? SQLITE_OK : SQLITE_NOMEM;
        },
    .xClose =
        [](sqlite3_vtab_cursor* cursor) {
            delete static_cast<Cursor*>(cursor);
            return SQLITE_OK;
        },
    .xFilter = startScan,
    .xNext =
        [](sqlite3_vtab_cursor* base) {
            return guarded(base, [](Cursor& cursor) {
                ++cursor.row;
                cursor.settle();
            });
        },
    .xEof =
        [](sqlite3_vtab_cursor* base) {
            return static_cast<Cursor*>(base)->place >= static_cast<Cursor*>(base)->numbers.size() ? 1 : 0;
        },
    .xColumn = giveColumn,
    .xRowid =
        [](sqlite3_vtab_cursor* base, sqlite3_int64* id) {
            const auto& cursor = *static_cast<Cursor*>(base);
            *id = sqlite3_int64{cursor.rank->number} << 32 | static_cast<sqlite3_int64>(cursor.row);
            return SQLITE_OK;
        },
};

} // namespace

void addVirtualTables(sqlite3* database, SqlSource& source)
{
    for (const SqlTable& table : sqlTables()) {
        sqlite3_create_module_v2(database, table.name.c_str(), &kModule, new Binding{table, source},
                                 [](void* binding) { delete static_cast<Binding*>(binding); });
    }
}

} // namespace stepscope
