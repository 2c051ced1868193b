#pragma once

#include "core/analysis/ranks/StageLanes.h"
#include "views/charts/Chart.h"
#include "views/charts/TimeScale.h"

namespace stepscope::views {

/// One step of a pipeline: a row for each stage, with what its device does when.
class StageChart : public Chart {
    Q_OBJECT

public:
    StageChart();

    void setLanes(StageLanes lanes);
    [[nodiscard]] const StageLanes& lanes() const { return m_lanes; }
    /// On canvas().
    [[nodiscard]] QRectF rectOf(std::size_t lane, const StageLane::Piece& piece) const;
    [[nodiscard]] QString hoverText(QPointF position) const override;

signals:
    void activated(const stepscope::Target& target);

protected:
    [[nodiscard]] bool isEmpty() const override { return m_lanes.range.empty(); }
    QRectF arrange(QRectF room) override;
    void paintUnder(QPainter& painter) const override;
    bool handle(QEvent& event) override;

private:
    [[nodiscard]] TimeScale scale() const { return {m_lanes.range, plot().left(), plot().width()}; }
    [[nodiscard]] QRectF bandOf(std::size_t lane) const;
    /// Its lane, and the piece or null.
    [[nodiscard]] std::pair<std::size_t, const StageLane::Piece*> pieceAt(QPointF position) const;

    StageLanes m_lanes;
};

} // namespace stepscope::views
