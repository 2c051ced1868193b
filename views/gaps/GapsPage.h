#pragma once

#include "views/session/Page.h"

namespace stepscope::views {

class BarChart;
class FigureRow;
class TableView;

/// The device's idle time by cause. It also puts the causes on the timeline as a coloured track.
class GapsPage : public Page {
    Q_OBJECT

public:
    explicit GapsPage(Session& session);

protected:
    void refresh() override;

private:
    struct Found;
    void display(Found found);

    FigureRow* m_figures;
    BarChart* m_chart;
    TableView* m_totals;
    TableView* m_gaps;
};

} // namespace stepscope::views
