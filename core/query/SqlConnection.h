#pragma once

#include "core/query/VirtualTables.h"

namespace stepscope {

using SqlConnection = std::unique_ptr<sqlite3, int (*)(sqlite3*)>;

/// A database with the tables of `source`, which must outlive it. A statement in it cannot reach files, stops when the
/// job is cancelled, and keeps within limits::kQueryMemoryBytes and limits::kQueryFileBytes.
[[nodiscard]] SqlConnection openSqlConnection(SqlSource& source);

/// Why a statement ended with that status. The error names a file where the fault is not the statement's. Throws
/// Cancelled, and whatever reading a table threw.
[[nodiscard]] Error sqlError(sqlite3* database, int status, const SqlSource& source);

} // namespace stepscope
