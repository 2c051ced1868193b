#pragma once

#include "core/analysis/steps/Steps.h"
#include "views/session/Page.h"

class QGridLayout;

namespace stepscope::views {

class BarChart;
class FigureRow;
class RanksCard;
class TableView;
class TopFindings;

/// The first page: how long a step takes and what fills it, the costliest operators, the run, and diagnostics.
class OverviewPage : public Page {
    Q_OBJECT

public:
    explicit OverviewPage(Session& session);

protected:
    void refresh() override;

private:
    struct Found;

    void display(Found& found);
    void showFacts(const std::vector<std::pair<QString, QString>>& facts);

    FigureRow* m_figures;
    TopFindings* m_findings = nullptr;
    RanksCard* m_ranks = nullptr; ///< Null for a run of one rank.
    BarChart* m_steps;
    BarChart* m_operators;
    QGridLayout* m_facts;
    TableView* m_diagnostics;
    std::vector<StepRow> m_stepRows;
    QStringList m_operatorAddresses;
};

} // namespace stepscope::views
