#pragma once

#include "views/ops/OperatorCharts.h"
#include "views/session/Session.h"

#include <QWidget>

namespace stepscope::views {

class TableView;

/// One level of the operators: groups, or single calls.
struct DrillLevel {
    std::optional<GroupBy> by; ///< Empty for single calls.
    OperatorFilter filter;
    QString label; ///< Of the row that led here.
};

struct DrillResult {
    DrillLevel level;
    std::shared_ptr<const OperatorStats> stats;
    Table table;

    /// Below the top, it passes over levels that would have a single row. Call it on a worker.
    [[nodiscard]] static DrillResult of(const RankSet& ranks, const Scope& scope, DrillLevel level, bool isTop,
                                        const Job& job);
};

/// The table of one level, and below it the charts of the chosen row.
class DrillPane : public QWidget {
    Q_OBJECT

public:
    explicit DrillPane(Session& session);

    void display(DrillResult result);

signals:
    void drilled(const stepscope::views::DrillLevel& level);

private:
    [[nodiscard]] DrillLevel levelBelow(std::size_t row) const;
    void showCharts(const DrillLevel& level);

    Session& m_session;
    Selection& m_selection = m_session.selection();
    TableView* m_table;
    QWidget* m_longest;
    BarChart* m_costliest;
    BarChart* m_histogram;
    BarChart* m_steps;
    DrillLevel m_level;
    std::shared_ptr<const OperatorStats> m_stats;
    bool m_isTableCurrent = false;
    CallCharts m_charts;
    Task m_charting;
};

} // namespace stepscope::views
