#pragma once

#include "core/query/RowIndex.h"
#include "core/query/VirtualTables.h"

namespace stepscope {

/// One rank's rows of a table, or all rows of a table that is not by rank.
class TablePart {
public:
    /// Null the first time that these columns are asked for: for a single lookup, a scan is cheaper than an index.
    [[nodiscard]] const RowIndex* indexOn(const IndexColumns& columns, const Job& job);
    /// The rows that exist, by their values in a column of texts or of integers, and otherwise in their own order.
    [[nodiscard]] const std::vector<std::uint32_t>& rowsInOrderOf(std::size_t column, const Job& job);

    int number = 0;
    RankPtr rank;
    RankRows rows;

private:
    std::map<IndexColumns, std::optional<RowIndex>> m_indexes;
    std::map<std::size_t, std::vector<std::uint32_t>> m_orders;
};

/// What one query has read of a table. Ranks may not fit in memory together, so it keeps only the last one and those
/// that the query has come back to.
class OpenTable {
public:
    OpenTable(const SqlTable& schema, SqlSource& from) : table(schema), source(from) {}

    /// The ranks' numbers, or a single 0 for a table that is not by rank.
    [[nodiscard]] std::span<const int> partNumbers() const;
    /// It has no rows where the rank cannot be loaded.
    [[nodiscard]] const std::shared_ptr<TablePart>& part(int number);

    const SqlTable& table;
    SqlSource& source;

private:
    struct Visits {
        int count = 0;
        std::weak_ptr<TablePart> inUse;
        std::shared_ptr<TablePart> kept;
    };

    [[nodiscard]] std::shared_ptr<TablePart> read(int number) const;

    std::shared_ptr<TablePart> m_last;
    std::map<int, Visits> m_visits;
};

} // namespace stepscope
