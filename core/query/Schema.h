#pragma once

#include "core/args/ArgsReader.h"
#include "core/model/Scope.h"
#include "core/table/Table.h"

namespace stepscope {

/// One rank's rows of one SQL table. Rows are numbered, with holes where `has` is false.
struct RankRows {
    std::size_t count = 0;
    std::function<bool(std::size_t row)> has; ///< Null where there are no holes.
    std::function<Cell(std::size_t row, std::size_t column)> cell;
};

/// Thrown by a cell whose source has changed or gone.
struct UnreadableCell : std::exception {
    explicit UnreadableCell(Error cause) : error(std::move(cause)) {}
    Error error;
};

struct SqlSource;

using SqlColumns = std::vector<std::pair<std::string, CellKind>>;

struct SqlTable {
    std::string name;
    /// In a table by rank the first is `rank`, and where the second is `id`, that is the row's number.
    SqlColumns columns;
    /// The rank and the scope outlive the rows, which serve one thread.
    RankRows (*rowsOf)(const Rank& rank, const Scope& scope) = nullptr;
    /// In its place, for rows that need the other ranks too.
    RankRows (*rowsAmong)(const Rank& rank, SqlSource& source) = nullptr;
    /// In its place, for a table that is not read rank by rank.
    std::function<RankRows(SqlSource& source)> allRows;
    double typicalRows = 1000; ///< Of a large rank, to order a join by.

    [[nodiscard]] bool isByRank() const { return !allRows; }
};

/// docs/sql.md describes them.
[[nodiscard]] const std::vector<SqlTable>& sqlTables();

} // namespace stepscope
