#pragma once

#include "core/base/Job.h"
#include "core/table/Table.h"

namespace stepscope {

/// Names, numbers that name something and instants are first sorted upwards, and amounts from the largest down.
[[nodiscard]] bool ascendsFirst(CellKind kind);

/// Neither absent, empty nor NaN.
[[nodiscard]] bool hasValue(const Cell& cell);
/// 0 for a cell that is no number.
[[nodiscard]] double realOf(const Cell& cell);

/// A stable sort of some of a table's rows by one column. Cells without a value come last in both directions.
void sortRows(std::vector<std::uint32_t>& rows, const Table& table, std::size_t column, bool ascending, const Job& job);

/// A table of some of another's rows.
[[nodiscard]] Table reordered(const Table& table, std::vector<std::uint32_t> rows);

} // namespace stepscope
