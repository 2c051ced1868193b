#pragma once

#include "core/query/Schema.h"

namespace stepscope {

/// Each table of each command that answers from one profile, as `COMMAND_TABLE`, and `rows` also as `COMMAND`. A query
/// runs a command at most once, with its default options.
[[nodiscard]] std::vector<SqlTable> commandTables();

/// The columns that scripts see.
[[nodiscard]] SqlColumns sqlColumnsOf(const Table& table);
/// A column that the table lacks is NULL.
[[nodiscard]] RankRows sqlRowsOf(Table table, const SqlColumns& columns);

} // namespace stepscope
