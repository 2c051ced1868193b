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

struct SqlTable {
    std::string name;
    /// The first is `rank`. Where the second is `id`, that is the row's number.
    std::vector<std::pair<std::string, CellKind>> columns;
    /// The rank and the scope outlive the rows, which serve one thread.
    RankRows (*rowsOf)(const Rank& rank, const Scope& scope) = nullptr;
    /// In its place, for rows that need the other ranks too.
    RankRows (*rowsAmong)(const Rank& rank, SqlSource& source) = nullptr;
};

/// docs/sql.md describes them.
[[nodiscard]] const std::vector<SqlTable>& sqlTables();

} // namespace stepscope
