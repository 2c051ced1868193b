#pragma once

#include "views/comm/CommPictures.h"
#include "views/session/Page.h"

class QComboBox;
class QToolButton;

namespace stepscope::views {

class FigureRow;
class TableView;

/// What communication costs, in which groups and over which links, and which rank the others wait for.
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
    /// Fills the matrix and the lower tables with the traffic of one group, or of all.
    void showGroup(std::optional<std::size_t> groupIndex);
    /// Shows a straggler at its worst collective, beside the rank that waited longest there.
    void showStraggler(const Straggler& straggler);
    void showStep(int row, int column);

    std::shared_ptr<const CommunicationStats> m_stats;
    std::vector<std::size_t> m_groupIndexes; ///< Of the rows of m_groups.
    CommPictures m_pictures;
    std::vector<HeatData> m_linkMeasures;

    FigureRow* m_figures;
    TableView* m_stragglers;
    BarChart* m_byType;
    HeatMap* m_byStep;
    HeatMap* m_linkMap;
    QComboBox* m_stepMeasure;
    QComboBox* m_linkMeasure;
    TableView* m_collectives;
    TableView* m_links;
    TableView* m_groups;
    TableView* m_sizes;
    QToolButton* m_groupChip;
    std::vector<Straggler> m_worst;
    Task m_narrowing{tr("Loading the profile")};
    Task m_showing{tr("Loading the profile")};
};

} // namespace stepscope::views
