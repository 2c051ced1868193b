#pragma once

#include "core/query/RowIndex.h"

struct sqlite3_index_info;
struct sqlite3_value;

namespace stepscope {

/// How a table is read for some of a query's conditions. SQLite gives their values in the order of these members, and
/// checks each row that is found again.
struct ScanPlan {
    bool hasRank = false;
    bool hasId = false;
    IndexColumns columns;
    // Of the ordered column.
    bool hasLowest = false;
    bool hasHighest = false;
    /// In place of all the above: the rows come in the order of this column, which spares a GROUP BY its sort.
    std::optional<std::size_t> groupedBy;

    [[nodiscard]] bool usesIndex() const { return !columns.equal.empty() || columns.ordered; }
    /// `values` are those after the rank and the id. Empty where SQLite would convert the column to compare it with
    /// one of them, so that only a scan is right.
    [[nodiscard]] std::optional<IndexLookup> lookupOf(const SqlTable& table, sqlite3_value** values) const;
};

/// Chooses among the conditions that SQLite offers, and tells it what that costs.
[[nodiscard]] ScanPlan planScan(const SqlTable& table, std::size_t rankCount, sqlite3_index_info& info);

} // namespace stepscope
