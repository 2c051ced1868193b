#include "core/query/ScanPlan.h"

#include "core/table/TableText.h"

#include <sqlite3.h>

namespace stepscope {
namespace {

/// The conditions that an index can serve, each as its place among SQLite's constraints, by column.
struct Conditions {
    Conditions(const SqlTable& table, sqlite3_index_info& info)
    {
        for (int place = 0; place < info.nConstraint; ++place) {
            const auto& constraint = info.aConstraint[place];
            if (constraint.usable == 0 || constraint.iColumn < 0 ||
                sqlite3_stricmp(sqlite3_vtab_collation(&info, place), "BINARY") != 0)
                continue;
            const auto column = static_cast<std::size_t>(constraint.iColumn);
            sqlite3_value* value = nullptr;
            const bool isJoined = sqlite3_vtab_rhs_value(&info, place, &value) != SQLITE_OK;
            // A list of values would cost a pass over the ranks for each, where one scan will do.
            const bool isList = sqlite3_vtab_in(&info, place, -1) != 0 && table.columns[column].first != "rank" &&
                                table.columns[column].first != "id";
            if (constraint.op == SQLITE_INDEX_CONSTRAINT_EQ && !isList) {
                equal.try_emplace(column, place);
                if (isJoined)
                    joined.insert(column);
            }
            if (!isJoined || isTextKind(table.columns[column].second))
                continue;
            if (constraint.op == SQLITE_INDEX_CONSTRAINT_GT || constraint.op == SQLITE_INDEX_CONSTRAINT_GE)
                lowest.try_emplace(column, place);
            else if (constraint.op == SQLITE_INDEX_CONSTRAINT_LT || constraint.op == SQLITE_INDEX_CONSTRAINT_LE)
                highest.try_emplace(column, place);
        }
    }

    std::map<std::size_t, int> equal;
    std::set<std::size_t> joined; ///< The columns of `equal` whose value comes from another table.
    std::map<std::size_t, int> lowest;
    std::map<std::size_t, int> highest;
};

/// A column that is bounded on both sides is best, and then two that enclose an overlap.
void chooseRange(const Conditions& conditions, ScanPlan& plan)
{
    const auto& [equal, joined, lowest, highest] = conditions;
    const auto both =
        std::ranges::find_if(highest, [&](auto bound) { return conditions.lowest.contains(bound.first); });
    if (both != highest.end()) {
        plan.columns.ordered = both->first;
    } else if (!highest.empty()) {
        plan.columns.ordered = highest.begin()->first;
        if (!lowest.empty())
            plan.columns.reaching = lowest.begin()->first;
    } else if (!lowest.empty()) {
        plan.columns.ordered = lowest.begin()->first;
    }
    plan.hasLowest = plan.columns.ordered && lowest.contains(*plan.columns.ordered);
    plan.hasHighest = plan.columns.ordered && highest.contains(*plan.columns.ordered);
}

/// Of one rank's rows, about how many a lookup finds. It only has to put the tables of a join in a good order.
double rowsFoundBy(const SqlTable& table, const Conditions& conditions, const ScanPlan& plan)
{
    double rows = table.typicalRows;
    for (const std::size_t column : plan.columns.equal) {
        const std::string& name = table.columns[column].first;
        const bool isNearlyUnique = name.ends_with("_ns") || (name.ends_with("_id") && name != "track_id");
        if (conditions.joined.contains(column))
            rows = isNearlyUnique ? 2 : rows / 100;
        else
            rows /= 2;
    }
    if (plan.columns.ordered)
        rows /= plan.columns.reaching || (plan.hasLowest && plan.hasHighest) ? 1000 : 2;
    return std::max(1.0, rows);
}

/// The one column of a GROUP BY that the outermost table of a query can give in order.
std::optional<std::size_t> groupingColumn(const SqlTable& table, const Conditions& conditions, sqlite3_index_info& info)
{
    constexpr int kForGroupBy = 1;
    if (info.nOrderBy != 1 || info.aOrderBy[0].iColumn < 0 || info.aOrderBy[0].desc != 0 ||
        sqlite3_vtab_distinct(&info) != kForGroupBy || !conditions.joined.empty() || !conditions.lowest.empty() ||
        !conditions.highest.empty())
        return {};
    // Arguments are cheap to read only in the order of the rows.
    const auto args = std::ranges::find(table.columns, "args", &SqlColumns::value_type::first);
    if (args != table.columns.end() &&
        (info.colUsed >> std::min<std::ptrdiff_t>(63, args - table.columns.begin()) & 1U) != 0)
        return {};
    const auto column = static_cast<std::size_t>(info.aOrderBy[0].iColumn);
    const auto& [name, kind] = table.columns[column];
    return isTextKind(kind) || name == "step" || name == "track_id" ? std::optional(column) : std::nullopt;
}

/// False for a value that is no number.
bool takeBound(sqlite3_value* value, std::int64_t& bound)
{
    const int type = sqlite3_value_type(value);
    bound = type == SQLITE_FLOAT ? orderOf(sqlite3_value_double(value)) : sqlite3_value_int64(value);
    return type == SQLITE_INTEGER || type == SQLITE_FLOAT;
}

} // namespace

std::optional<IndexLookup> ScanPlan::lookupOf(const SqlTable& table, sqlite3_value** values) const
{
    const std::size_t count = columns.equal.size() + static_cast<std::size_t>(hasLowest) +
                              static_cast<std::size_t>(hasHighest) + (columns.reaching ? 1 : 0);
    const auto isNull = [](sqlite3_value* value) { return sqlite3_value_type(value) == SQLITE_NULL; };
    if (std::any_of(values, values + count, isNull))
        return IndexLookup{.lowest = INT64_MAX, .highest = INT64_MIN};
    IndexLookup lookup;
    for (const std::size_t column : columns.equal) {
        sqlite3_value* value = *values++;
        const int type = sqlite3_value_type(value);
        if (type == SQLITE_BLOB || (type == SQLITE_TEXT) != isTextKind(table.columns[column].second))
            return {};
        if (type == SQLITE_INTEGER) {
            lookup.key = extendKey(lookup.key, std::int64_t{sqlite3_value_int64(value)});
        } else if (type == SQLITE_FLOAT) {
            lookup.key = extendKey(lookup.key, sqlite3_value_double(value));
        } else {
            const auto* text = reinterpret_cast<const char*>(sqlite3_value_text(value));
            lookup.key = extendKey(lookup.key, {text, static_cast<std::size_t>(sqlite3_value_bytes(value))});
        }
    }
    const auto takes = [&](bool isGiven, auto& bound) { return !isGiven || takeBound(*values++, bound); };
    if (!takes(hasLowest, lookup.lowest) || !takes(hasHighest, lookup.highest) ||
        !takes(columns.reaching.has_value(), lookup.leastReach))
        return {};
    return lookup;
}

ScanPlan planScan(const SqlTable& table, std::size_t rankCount, sqlite3_index_info& info)
{
    Conditions conditions(table, info);
    ScanPlan plan;
    const bool isById = table.columns[1].first == "id" && conditions.equal.contains(1);
    plan.groupedBy = rankCount == 1 && !isById ? groupingColumn(table, conditions, info) : std::nullopt;
    if (plan.groupedBy) {
        info.orderByConsumed = 1;
        info.estimatedCost = 2 * table.typicalRows;
        info.estimatedRows = static_cast<sqlite3_int64>(table.typicalRows);
        return plan;
    }
    int argumentCount = 0;
    const auto use = [&](int place) { info.aConstraintUsage[place].argvIndex = ++argumentCount; };
    if (table.isByRank() && conditions.equal.contains(0)) {
        plan.hasRank = true;
        use(conditions.equal.extract(0).mapped());
    }
    double rows = 1;
    if (table.isByRank() && isById) {
        plan.hasId = true;
        use(conditions.equal.at(1));
    } else {
        for (const auto& [column, place] : conditions.equal) {
            plan.columns.equal.push_back(column);
            use(place);
        }
        chooseRange(conditions, plan);
        if (plan.hasLowest)
            use(conditions.lowest.at(*plan.columns.ordered));
        if (plan.hasHighest)
            use(conditions.highest.at(*plan.columns.ordered));
        if (plan.columns.reaching)
            use(conditions.lowest.at(*plan.columns.reaching));
        rows = rowsFoundBy(table, conditions, plan);
    }
    constexpr double kCostOfLookup = 4;
    const double ranks = plan.hasRank || !table.isByRank() ? 1 : static_cast<double>(rankCount) + 1;
    info.estimatedRows = static_cast<sqlite3_int64>(rows * ranks);
    info.estimatedCost = (rows + (plan.hasId ? 0 : kCostOfLookup)) * ranks;
    return plan;
}

} // namespace stepscope
