#pragma once

#include "core/model/RankSet.h"
#include "core/model/Scope.h"
#include "core/table/Table.h"

namespace stepscope {

struct QueryResult {
    /// A column's kind follows its name, so `total_ns` reads as a duration. A row with `rank`, `start_ns` and
    /// `duration_ns`, or with `rank` and a slice's `id`, leads to the timeline.
    Table table;
    bool isCut = false; ///< It stopped at the row limit.
};

/// Runs one statement that only reads, over the tables of Schema.h. The error is SQLite's message, or names
/// a file whose arguments can no longer be read. Throws Cancelled.
[[nodiscard]] Result<QueryResult> runQuery(const RankSet& ranks, const Scope& scope, const std::string& sql,
                                           const Job& job, std::size_t mostRows = SIZE_MAX);

/// In JSON: `columns`, and `rows` as arrays.
[[nodiscard]] Report queryReport(const QueryResult& result);

struct QueryExample {
    Message title;
    std::string sql;
};
[[nodiscard]] std::vector<QueryExample> queryExamples();

} // namespace stepscope
