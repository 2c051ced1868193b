#pragma once

#include "core/model/RankSet.h"
#include "core/model/Scope.h"
#include "core/table/Table.h"

namespace stepscope {

struct QueryResult {
    /// A column's kind follows its name, so `total_ns` reads as a duration. A row with `rank`, `start_ns` and
    /// `duration_ns`, or with `rank` and a slice's `id`, leads to the timeline.
    Table table;
    bool isCut = false; ///< More rows follow.
};

/// One statement that only reads, over the tables of Schema.h. An error is SQLite's message, or names a file where the
/// fault is not the statement's. Its members throw Cancelled.
class RunningQuery {
public:
    [[nodiscard]] static Result<std::shared_ptr<RunningQuery>> start(const RankSet& ranks, const Scope& scope,
                                                                     const std::string& sql, const Job& job);
    RunningQuery(const RankSet& ranks, const Scope& scope, const Job& job);
    ~RunningQuery();

    /// The rows that follow those given so far. They lead nowhere.
    [[nodiscard]] Result<QueryResult> next(std::size_t mostRows);

private:
    struct State;
    std::unique_ptr<State> m_state;
};

/// The first rows of a statement.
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
