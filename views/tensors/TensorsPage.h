#pragma once

#include "core/analysis/resources/Tensors.h"
#include "views/session/Page.h"

class QLabel;
class QToolButton;

namespace stepscope::views {

class BarChart;
class FigureRow;
class TableView;

/// The tensors of a dump, and the first that went wrong. The dump is this profile's own, or one that is open beside
/// it; so is the timeline that a tensor leads to.
class TensorsPage : public Page {
    Q_OBJECT

public:
    explicit TensorsPage(Session& session);

    /// Shows only the tensors of the operator with this name.
    void open(const QString& argument) override;

protected:
    void refresh() override;
    void showEvent(QShowEvent* event) override;

private:
    void showIndex(TensorIndex index);
    void showFirstFault();
    void showTensor(std::size_t row);
    void showOperator(std::size_t row);

    QToolButton* m_operatorChip;
    QPushButton* m_readAll;
    QPushButton* m_toTimeline;
    FigureRow* m_figures;
    TableView* m_table;
    BarChart* m_histogram;
    QLabel* m_details;

    TensorQuestion m_question;
    std::shared_ptr<const TensorIndex> m_index;
    std::size_t m_row = 0;
    bool m_leadsToFault = false;
    Task m_reading;
    Task m_finding;
};

} // namespace stepscope::views
