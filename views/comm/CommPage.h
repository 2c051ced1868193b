#pragma once

#include "views/comm/CommPictures.h"
#include "views/session/Page.h"

class QComboBox;

namespace stepscope::views {

class FigureRow;
class TableView;

/// What communication costs, over which links, and which rank the others wait for.
class CommPage : public Page {
    Q_OBJECT

public:
    explicit CommPage(Session& session);

protected:
    void refresh() override;

private:
    struct Found;

    QComboBox* addMeasureChoice(HeatMap* map, const std::vector<HeatData>& measures);
    void display(Found found);
    void showFigures();
    /// Shows a straggler at its worst collective, beside the rank that waited longest there.
    void showStraggler(const Straggler& straggler);
    void showStep(int row, int column);

    CommPictures m_pictures;

    FigureRow* m_figures;
    TableView* m_stragglers;
    BarChart* m_byType;
    HeatMap* m_byStep;
    HeatMap* m_linkMap;
    QComboBox* m_stepMeasure;
    QComboBox* m_linkMeasure;
    TableView* m_collectives;
    TableView* m_links;
    std::vector<Straggler> m_worst;
    Task m_showing{tr("Loading the profile")};
};

} // namespace stepscope::views
