#pragma once

#include "core/analysis/causes/PathReport.h"
#include "views/session/Page.h"

class QComboBox;
class QDoubleSpinBox;
class QToolButton;

namespace stepscope::views {

class BarChart;
class FigureRow;
class TableView;

/// What each step waited on, and what the step would take if some of that were faster or slower.
class PathPage : public Page {
    Q_OBJECT

public:
    explicit PathPage(Session& session);

protected:
    void refresh() override;

private:
    struct Found;

    void addWhatIfControls();
    void scale();
    void display(Found found);
    void showOnTimeline();

    FigureRow* m_figures;
    BarChart* m_chart;
    TableView* m_totals;
    TableView* m_pieces;
    QComboBox* m_subject = nullptr;
    QDoubleSpinBox* m_factor = nullptr;
    QToolButton* m_scalesChip;
    Scales m_scales;
    std::shared_ptr<const std::vector<Target>> m_targets;
    std::optional<Target> m_slowestStep;
};

} // namespace stepscope::views
