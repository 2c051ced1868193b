#pragma once

#include "views/ranks/RankPictures.h"
#include "views/session/Page.h"

class QComboBox;

namespace stepscope::views {

class FigureRow;
class StageChart;
class TableView;

/// All ranks side by side: which stands out and why, which is waited for, and what the stages of a pipeline do.
class RanksPage : public Page {
    Q_OBJECT

public:
    explicit RanksPage(Session& session);

protected:
    void refresh() override;
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Found;

    void display(Found found);
    void showFigures(const Found& found);
    /// Selects its row, and draws its pipeline.
    void chooseRank(int rank);
    void drawPipeline(std::optional<int> rank);

    std::shared_ptr<const RankComparison> m_comparison;
    std::vector<int> m_tableRanks;
    std::vector<int> m_barRanks;
    RankMaps m_maps;
    std::optional<bool> m_isNarrow;

    FigureRow* m_figures;
    BarChart* m_bars;
    HeatMap* m_map;
    QComboBox* m_measure;
    StageChart* m_pipeline;
    TableView* m_ranks;
    TableView* m_stages;
    Task m_drawing{tr("Comparing the ranks")};
};

} // namespace stepscope::views
