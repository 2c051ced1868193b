#pragma once

#include "core/analysis/operators/OperatorCalls.h"

namespace stepscope {

/// `type`, `operator-shape` and so on, in the enum's order.
[[nodiscard]] const std::vector<std::string>& groupByKeys();

/// Figures that a producer's totals do not hold are empty.
struct OperatorRow {
    std::string name;        ///< The group's key.
    std::string type;        ///< When grouped by name or shape; the operator, when grouped by its shapes.
    std::string inputShapes; ///< When grouped by shape.
    std::string core;        ///< Several are joined by commas.
    std::optional<std::int64_t> count;
    TimeNs totalNs = 0;
    std::optional<TimeNs> selfNs;
    std::optional<TimeNs> averageNs;
    std::optional<TimeNs> minimumNs;
    std::optional<TimeNs> maximumNs;
    std::optional<TimeNs> medianNs;
    std::optional<TimeNs> p99Ns;
    double percent = 0;
    /// Over the calls that record each, as its unit says.
    std::array<std::optional<double>, kMetrics.size()> metrics;
    std::optional<Target> longest;
    std::optional<WorkClass> workClass; ///< Where one has nine tenths of its time.
    std::optional<TimeNs> deviceNs;     ///< On the host side, what its calls launched.

    // When grouped by origin.
    std::optional<std::int64_t> operatorCalls; ///< Each may launch several tasks.
    std::array<TimeNs, kPhaseCount> phasesNs{};
    std::string sourceLine; ///< That of most of its time.
    std::string modulePath;
};

/// The busiest of a call's or a row's pipes, such as `mte2`; or empty.
[[nodiscard]] std::string_view limitingPipe(const std::function<std::optional<double>(MetricIndex)>& valueOf);

struct OperatorStats {
    GroupBy by = GroupBy::Type;
    std::vector<OperatorRow> rows; ///< The largest total first.
    std::int64_t count = 0;
    TimeNs totalNs = 0;
    std::vector<std::string> cores;      ///< Those that occur.
    std::vector<Diagnostic> diagnostics; ///< Says where totals stand in for a timeline.
};

[[nodiscard]] OperatorStats operatorStats(const RankSet& ranks, const Scope& scope, GroupBy by,
                                          const OperatorFilter& filter, const Job& job);
/// `filter`, narrowed to the calls of one row.
[[nodiscard]] OperatorFilter narrowed(OperatorFilter filter, GroupBy by, const OperatorRow& row);

/// Of a class or a phase, whose name is its key for scripts.
[[nodiscard]] Message titleOfRow(const OperatorRow& row, GroupBy by);
/// Each row leads to its longest call.
[[nodiscard]] Table operatorsTable(const OperatorStats& stats);
[[nodiscard]] Report operatorsReport(const OperatorStats& stats);

} // namespace stepscope
