#pragma once

#include "views/session/Page.h"

class QLabel;

namespace stepscope::views {

class Card;
class FigureRow;
class LineChart;
class PipelineDiagram;
class RankChoice;
class TableView;

/// Whether input holds training up, and which operator: the verdict, the operator tree, and the queues over time.
class PipelinePage : public Page {
    Q_OBJECT

public:
    explicit PipelinePage(Session& session);

protected:
    void refresh() override;

private:
    struct Answer;

    void showFigures(const Answer& answer);
    void showCharts(const RankPtr& rank, const Answer& answer);

    RankChoice* m_rankChoice;
    Card* m_verdict;
    QLabel* m_reason;
    FigureRow* m_figures;
    PipelineDiagram* m_diagram;
    LineChart* m_operatorQueues;
    LineChart* m_batchQueues;
    LineChart* m_waits;
    TableView* m_operators;
    TableView* m_batches;
};

} // namespace stepscope::views
