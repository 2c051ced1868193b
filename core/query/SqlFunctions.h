#pragma once

#include <string_view>

struct sqlite3;

namespace stepscope {

/// `regexp`, `median` and `percentile`.
void addSqlFunctions(sqlite3* database);

/// Those three, and SQLite's functions that only compute from their arguments.
[[nodiscard]] bool isAllowedFunction(std::string_view name);

} // namespace stepscope
