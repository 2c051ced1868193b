#pragma once

#include "core/analysis/resources/Pipeline.h"
#include "views/charts/Chart.h"

namespace stepscope::views {

/// The pipeline's operators from its sources on the left to training on the right, each with its workers and a gauge
/// of its output queue.
class PipelineDiagram : public Chart {
    Q_OBJECT

public:
    PipelineDiagram();

    /// `marked` is the bottleneck's id.
    void setOperators(std::vector<PipelineOperatorRow> rows, std::optional<std::int64_t> marked);
    /// Of a row, on canvas().
    [[nodiscard]] QRectF boxOf(std::size_t row) const;
    [[nodiscard]] QString hoverText(QPointF position) const override;

signals:
    void clicked(std::size_t row);

protected:
    [[nodiscard]] bool isEmpty() const override { return m_rows.empty(); }
    QRectF arrange(QRectF room) override { return room.adjusted(2, 4, -2, -4); }
    void paintUnder(QPainter& painter) const override;
    bool handle(QEvent& event) override;

private:
    struct Place {
        int depth = -1; ///< From the last operator.
        double lane = 0;
        std::optional<std::size_t> parent;
    };

    void place(std::size_t row, int depth, const std::multimap<std::int64_t, std::size_t>& children);
    void paintBox(QPainter& painter, std::size_t row) const;
    [[nodiscard]] std::optional<std::size_t> rowAt(QPointF position) const;

    std::vector<PipelineOperatorRow> m_rows;
    std::vector<Place> m_places;
    std::optional<std::int64_t> m_marked;
    int m_depths = 0;
    int m_lanes = 0;
};

} // namespace stepscope::views
