#pragma once

#include "core/model/RankSet.h"
#include "core/model/Scope.h"
#include "core/table/Table.h"

namespace stepscope {

struct Finding {
    std::string rule; ///< Stable, such as `host-bound` or `exposed communication`.
    int rank = 0;     ///< Where most is at stake.
    Message title;
    Message detail;
    Message fix;
    /// An upper bound for one step. Findings can overlap, so savings do not add up. Empty where no time is at stake.
    std::optional<TimeNs> savingNs;
    std::optional<double> percent; ///< Of the mean step.
    std::vector<Target> evidence;  ///< The weightiest first.
};

struct Advice {
    std::vector<Finding> findings; ///< One for each rule that applies, the largest saving first.
    std::vector<Diagnostic> diagnostics;
};

[[nodiscard]] Advice advise(const RankSet& ranks, const Scope& scope, const Job& job);
[[nodiscard]] Table findingsTable(std::vector<Finding> findings);
[[nodiscard]] Report adviceReport(Advice advice);

} // namespace stepscope
