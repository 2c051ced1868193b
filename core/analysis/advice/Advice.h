#pragma once

#include "core/analysis/efficiency/Hardware.h"
#include "core/model/RankSet.h"
#include "core/model/Scope.h"
#include "core/table/Table.h"

namespace stepscope {

/// An operator or a call behind a finding.
struct Culprit {
    std::string name;
    std::string inputShapes; ///< Of its longest instance, as is the next. Empty where it was not recorded.
    std::string sourceLine;
    SliceId slice = SliceId::None;
};

struct Finding {
    std::string rule; ///< Stable, such as `host-bound` or `exposed communication`.
    int rank = 0;     ///< Where most is at stake.
    Message title;
    Message detail;
    Message fix;
    /// The time that its cause takes in a typical step, which bounds what a fix can save. Empty where no time is at
    /// stake.
    std::optional<TimeNs> savingNs;
    std::optional<double> percent;    ///< Of the typical step.
    std::optional<TimeNs> expectedNs; ///< What the fix saves in a replay, where that can be modelled.
    /// For a cause that the typical step lacks: all that it costs in the selected steps.
    std::optional<TimeNs> onceNs;
    std::vector<Target> evidence; ///< The weightiest first, as are the next.
    std::vector<Culprit> culprits;

    /// The culprits that have shapes or a source line, as one text.
    [[nodiscard]] std::string where() const;
};

struct Advice {
    std::vector<Finding> findings; ///< One for each rule that applies, the largest saving first.
    std::vector<Diagnostic> diagnostics;
};

[[nodiscard]] Advice advise(const RankSet& ranks, const Scope& scope, const Job& job, const Hardware& hardware = {});
[[nodiscard]] Table findingsTable(std::vector<Finding> findings);
[[nodiscard]] Report adviceReport(Advice advice);

} // namespace stepscope
