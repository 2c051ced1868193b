#pragma once

#include "core/analysis/operators/Operators.h"

namespace stepscope {

/// One side of a comparison: a run, or some of its ranks and steps.
struct Subject {
    RankSet ranks;
    Scope scope;
};

/// A figure on both sides, where each has it.
struct Change {
    std::string key;
    Message title;
    std::optional<std::int64_t> before;
    std::optional<std::int64_t> after;

    [[nodiscard]] std::optional<std::int64_t> delta() const;
    [[nodiscard]] std::optional<double> percent() const;
};

struct OperatorChange {
    std::string name;
    std::optional<double> countBefore = 0;
    std::optional<double> countAfter = 0;
    TimeNs beforeNs = 0;
    TimeNs afterNs = 0;
    bool isNew = false;
    bool isGone = false;
    std::optional<Target> longestAfter;
};

/// Counts and times are means for one step of one rank, so that runs of any length and width compare. A run that marks
/// no steps counts as one.
struct Comparison {
    Change step;
    std::vector<Change> parts; ///< Durations: the step's breakdown, and the waits and transits of its collectives.
    Change peakMemory;
    std::vector<OperatorChange> operators; ///< The largest change first.
    std::vector<Diagnostic> diagnostics;
};

[[nodiscard]] Comparison compare(const Subject& base, const Subject& changed, GroupBy by, const OperatorFilter& filter,
                                 const Job& job);

[[nodiscard]] Table changedPartsTable(const Comparison& comparison);
[[nodiscard]] Table changedOperatorsTable(std::vector<OperatorChange> operators);
[[nodiscard]] Report comparisonReport(const Comparison& comparison);

} // namespace stepscope
