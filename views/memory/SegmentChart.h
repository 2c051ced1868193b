#pragma once

#include "core/analysis/resources/Segments.h"
#include "views/charts/Chart.h"

namespace stepscope::views {

/// A device's segments, laid end to end at one scale and wrapped like text, with their blocks.
class SegmentChart : public Chart {
    Q_OBJECT

public:
    SegmentChart();

    void setSegments(RankPtr rank, std::shared_ptr<const SegmentMap> map);
    /// Outlines one, by its place in the map.
    void setChosen(std::optional<std::size_t> segment);
    /// On canvas(), one for each line that a part of a segment takes.
    [[nodiscard]] std::vector<QRectF> rectsOf(std::size_t segment, std::int64_t offsetBytes, std::int64_t bytes) const;
    [[nodiscard]] QString hoverText(QPointF position) const override;

signals:
    void clicked(std::size_t segment);

protected:
    [[nodiscard]] bool isEmpty() const override { return !m_map || m_map->reservedBytes <= 0; }
    QRectF arrange(QRectF room) override;
    void paintUnder(QPainter& painter) const override;
    bool handle(QEvent& event) override;

private:
    struct Hit {
        std::size_t segment = 0;
        const SegmentBlock* block = nullptr;
    };

    [[nodiscard]] std::optional<Hit> hitAt(QPointF position) const;
    [[nodiscard]] std::string_view holderOf(const SegmentBlock& block) const;
    void paintBlocks(QPainter& painter, std::size_t segment) const;
    void paintLargestFree(QPainter& painter) const;

    RankPtr m_rank;
    std::shared_ptr<const SegmentMap> m_map;
    std::optional<std::size_t> m_chosen;
    std::vector<double> m_starts; ///< Of each segment, in pixels along all lines.
    double m_pixelsPerByte = 0;
    double m_lineHeight = 1;
};

} // namespace stepscope::views
