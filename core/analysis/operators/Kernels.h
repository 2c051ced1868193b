#pragma once

#include "core/analysis/operators/OperatorCalls.h"

namespace stepscope {

/// One row for each device task that the filter admits, by rank and start, with its origin and all that was recorded
/// of it. Each row leads to its slice. People see only the columns that hold a value. A row takes 32 bytes, beside
/// what it shares with others.
[[nodiscard]] Table kernelsTable(const RankSet& ranks, const Scope& scope, const OperatorFilter& filter,
                                 const Job& job);

/// The keys of its columns.
[[nodiscard]] std::vector<std::string> kernelColumnKeys();

struct KernelListing {
    std::string sortKey; ///< Empty for the table's own order. Amounts go from the largest down, and the rest upwards.
    std::optional<std::size_t> limit;
    bool withArguments = false; ///< Adds each task's raw arguments, which are read from the profile.
};

[[nodiscard]] Report kernelsReport(const RankSet& ranks, const Scope& scope, const OperatorFilter& filter,
                                   const KernelListing& listing, const Job& job);

} // namespace stepscope
