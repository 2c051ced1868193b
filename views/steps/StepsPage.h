#pragma once

#include "core/analysis/steps/Steps.h"
#include "views/session/Page.h"

namespace stepscope::views {

class BarChart;
class FigureRow;
class MarkerOffer;
class RankChoice;
class TableView;

/// Where each step's time went. The chart shows every step, so that a click or a drag on it can select others.
/// A serving engine's iterations are also summed up by kind, and one kind can be shown alone.
class StepsPage : public Page {
    Q_OBJECT

public:
    explicit StepsPage(Session& session);

protected:
    void refresh() override;

private:
    struct Found;

    void display(Found found);
    void offerKinds(const std::set<StepKind>& kinds);
    void showBars(Found& found);
    void showTables(Found& found);
    void selectBars(int first, int last);

    MarkerOffer* m_offer;
    FigureRow* m_figures;
    BarChart* m_chart;
    BarChart* m_phases;
    RankChoice* m_rank;
    QComboBox* m_kind;
    TableView* m_kinds;
    TableView* m_table;
    std::vector<StepRow> m_charted;
};

} // namespace stepscope::views
