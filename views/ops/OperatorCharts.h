#pragma once

#include "core/analysis/operators/Operators.h"
#include "views/charts/BarChart.h"

namespace stepscope::views {

/// A short name for a row, whatever it is grouped by.
[[nodiscard]] QString labelOf(const OperatorRow& row, GroupBy by);
/// Of the first few rows, in their order.
[[nodiscard]] BarData costliestBars(const OperatorStats& stats);

/// How the calls of one operator vary.
struct CallCharts {
    std::optional<TimeNs> onlyCallNs; ///< A single call gets no histogram.
    BarData histogram;
    std::vector<Target> longestInBin;
    BarData steps; ///< Marks the steps whose shapes differ from the usual ones.
    std::vector<std::int64_t> stepNumbers;
};
[[nodiscard]] CallCharts callCharts(const OperatorCalls& calls);

} // namespace stepscope::views
