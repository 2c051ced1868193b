#pragma once

#include "core/model/RankSet.h"
#include "core/model/Scope.h"
#include "core/table/Table.h"

namespace stepscope {

struct TensorRow {
    int rank = 0;
    std::string net;
    std::optional<std::int64_t> graph;
    std::optional<std::int64_t> iteration; ///< Empty for a constant.
    std::string operatorType;
    std::string operatorName;
    std::string io;
    std::optional<std::int64_t> slot;
    std::string dataType;
    std::string shape; ///< A JSON array, or empty.
    std::string file;  ///< Empty where only statistics were dumped.
    TimeNs epochNs = 0;
    TensorStatistics statistics;
    bool overflow = false;
    bool isPending = false; ///< Its file has not been read.

    /// It has a NaN or an infinity, or its operator overflowed.
    [[nodiscard]] bool isFaulty() const;
};

struct TensorQuestion {
    std::string operatorName; ///< A part of the name; see flatOperatorName().
    /// Files are read in execution order until they add up to this. The others are listed by their names.
    std::int64_t budgetBytes = std::numeric_limits<std::int64_t>::max();
};

struct TensorIndex {
    std::vector<TensorRow> rows; ///< By rank, then constants, then execution order. Steps select iterations.
    /// The earliest faulty row of any rank. Constants come last, as masks hold infinities on purpose.
    std::optional<std::size_t> firstFault;
    std::int64_t pending = 0;
    std::vector<Diagnostic> diagnostics;
};

[[nodiscard]] TensorIndex tensorIndex(const RankSet& ranks, const Scope& scope, const TensorQuestion& question,
                                      const Job& job);

/// Sets a row's type, shape and statistics from its file.
[[nodiscard]] Result<> readTensor(TensorRow& row, const Job& job);

/// Of the finite values. Empty where there are none.
struct TensorHistogram {
    std::vector<double> edges; ///< One more than `counts`.
    std::vector<double> counts;
};
/// `row` must have been read.
[[nodiscard]] Result<TensorHistogram> tensorHistogram(const TensorRow& row, int bins, const Job& job);

/// What is wrong with a faulty row, as a sentence.
[[nodiscard]] Message tensorFault(const TensorRow& row);
[[nodiscard]] Message howToRecordTensors();
[[nodiscard]] Table tensorsTable(std::vector<TensorRow> rows);
[[nodiscard]] Report tensorsReport(TensorIndex index);

} // namespace stepscope
