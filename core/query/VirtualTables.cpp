#include "core/query/VirtualTables.h"

#include "core/query/OpenTable.h"
#include "core/query/ScanPlan.h"
#include "core/table/TableText.h"

#include <sqlite3.h>

#include <deque>

namespace stepscope {
namespace {

struct VirtualTable : sqlite3_vtab {
    OpenTable* open = nullptr;
    std::deque<ScanPlan> plans;
};

/// Goes through the ranks, and in each through its rows, in their own order or a column's, or through a span of an
/// index.
struct Cursor : sqlite3_vtab_cursor {
    [[nodiscard]] OpenTable& open() const { return *static_cast<VirtualTable*>(pVtab)->open; }

    /// Moves to the next row that exists, from the current position on.
    void settle()
    {
        while (!findRow() && !numbers.empty()) {
            enterPart(numbers.front());
            numbers = numbers.subspan(1);
        }
    }

    bool findRow()
    {
        if (index != nullptr) {
            left.first = index->firstReaching(left, lookup->leastReach);
        } else if (order == nullptr) {
            for (; !isAtEnd() && part->rows.has && !part->rows.has(left.first); ++left.first)
                open().source.job.check();
        }
        return !isAtEnd();
    }

    void enterPart(int number)
    {
        if (!part || part->number != number)
            part = open().part(number);
        index = lookup ? part->indexOn(plan->columns, open().source.job) : nullptr;
        order = plan->groupedBy ? &part->rowsInOrderOf(*plan->groupedBy, open().source.job) : nullptr;
        if (index != nullptr)
            left = index->find(*lookup);
        else if (order != nullptr)
            left = {0, order->size()};
        else if (id)
            left = {*id, *id < part->rows.count ? *id + 1 : 0};
        else
            left = {0, part->rows.count};
    }

    [[nodiscard]] bool isAtEnd() const { return left.first >= left.last; }
    [[nodiscard]] std::size_t row() const
    {
        if (order != nullptr)
            return (*order)[left.first];
        return index != nullptr ? index->rowAt(left.first) : left.first;
    }

    // What is asked for.
    const ScanPlan* plan = nullptr;
    std::optional<std::size_t> id;
    std::optional<IndexLookup> lookup;

    std::span<const int> numbers; ///< Of the parts that are still to come.
    std::shared_ptr<TablePart> part;
    const RowIndex* index = nullptr;
    const std::vector<std::uint32_t>* order = nullptr;
    RowIndex::Span left;
};

template <typename Work>
int guarded(sqlite3_vtab_cursor* base, Work work)
{
    auto& cursor = *static_cast<Cursor*>(base);
    try {
        work(cursor);
        return SQLITE_OK;
    } catch (...) {
        cursor.open().source.pending = std::current_exception();
        return SQLITE_INTERRUPT;
    }
}

int connectTable(sqlite3* database, void* data, int /*count*/, const char* const* /*arguments*/, sqlite3_vtab** out,
                 char** /*error*/)
{
    auto* open = static_cast<OpenTable*>(data);
    std::string sql;
    for (const auto& [name, kind] : open->table.columns) {
        const std::string_view numberType = kind == CellKind::Real ? "REAL" : "INTEGER";
        sql.append(sql.empty() ? "CREATE TABLE x(\"" : ", \"").append(name).append("\" ");
        sql.append(isTextKind(kind) ? "TEXT" : numberType);
    }
    const int status = sqlite3_declare_vtab(database, (sql + ")").c_str());
    if (status == SQLITE_OK)
        *out = new VirtualTable{{}, open};
    return status;
}

int choosePlan(sqlite3_vtab* base, sqlite3_index_info* info)
{
    auto& table = *static_cast<VirtualTable*>(base);
    info->idxNum = static_cast<int>(table.plans.size());
    table.plans.push_back(planScan(table.open->table, table.open->partNumbers().size(), *info));
    return SQLITE_OK;
}

int startScan(sqlite3_vtab_cursor* base, int planIndex, const char* /*planText*/, int /*count*/, sqlite3_value** values)
{
    // SQLite checks each row again, so a rank or an id of another type needs no care here.
    return guarded(base, [&](Cursor& cursor) {
        const ScanPlan& plan = static_cast<VirtualTable*>(cursor.pVtab)->plans[static_cast<std::size_t>(planIndex)];
        cursor.plan = &plan;
        cursor.numbers = cursor.open().partNumbers();
        if (plan.hasRank)
            cursor.numbers = std::ranges::equal_range(cursor.numbers, sqlite3_value_int(*values++));
        cursor.id = plan.hasId ? std::optional(static_cast<std::size_t>(sqlite3_value_int64(*values))) : std::nullopt;
        cursor.lookup = plan.usesIndex() ? plan.lookupOf(cursor.open().table, values) : std::nullopt;
        cursor.index = nullptr;
        cursor.left = {};
        cursor.settle();
    });
}

int giveColumn(sqlite3_vtab_cursor* base, sqlite3_context* context, int column)
{
    return guarded(base, [&](const Cursor& cursor) {
        const Cell cell = cursor.part->rows.cell(cursor.row(), static_cast<std::size_t>(column));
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
                ++cursor.left.first;
                cursor.settle();
            });
        },
    .xEof = [](sqlite3_vtab_cursor* base) { return static_cast<Cursor*>(base)->isAtEnd() ? 1 : 0; },
    .xColumn = giveColumn,
    .xRowid =
        [](sqlite3_vtab_cursor* base, sqlite3_int64* id) {
            const auto& cursor = *static_cast<Cursor*>(base);
            *id = sqlite3_int64{cursor.part->number} << 32 | static_cast<sqlite3_int64>(cursor.row());
            return SQLITE_OK;
        },
};

} // namespace

void addVirtualTables(sqlite3* database, SqlSource& source)
{
    for (const SqlTable& table : sqlTables()) {
        sqlite3_create_module_v2(database, table.name.c_str(), &kModule, new OpenTable(table, source),
                                 [](void* open) { delete static_cast<OpenTable*>(open); });
    }
}

} // namespace stepscope
