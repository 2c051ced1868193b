#pragma once

#include "views/charts/Chart.h"

#include <QImage>

#include <cmath>

class QComboBox;

namespace stepscope::views {

struct HeatData {
    QStringList rows;
    QStringList columns;
    std::vector<double> values; ///< Row after row; NaN where there is none.
    QString rowTitle;
    QString columnTitle;
    QString valueTitle;
    CellKind unit = CellKind::Duration;
    // Each is empty, or has one for each value.
    QStringList cellNames;    ///< What a cell stands for, on hover in place of its row and column.
    std::vector<bool> marked; ///< Cells that get a frame, such as outliers.
    bool startsAtZero = true; ///< Otherwise the scale starts at the lowest value, which shows small differences.
};

/// A matrix of values, darker where greater, with its scale. The arrow keys and Enter choose a cell. Cells too small
/// to see are joined in blocks, each of which stands for its greatest, so that one slow rank of a thousand shows.
class HeatMap : public Chart {
    Q_OBJECT

public:
    using Chart::Chart;

    void setData(HeatData data);
    /// Lists the measures in `choice`, and shows the one that was chosen before, or the first. Hides without any.
    void offerMeasures(QComboBox& choice, const std::vector<HeatData>& measures);
    [[nodiscard]] const HeatData& data() const { return m_data; }
    /// On canvas().
    [[nodiscard]] QRectF cellRect(int row, int column) const;
    [[nodiscard]] QString hoverText(QPointF position) const override;

signals:
    void clicked(int row, int column);

protected:
    [[nodiscard]] bool isEmpty() const override { return !std::isfinite(m_highest); }
    QRectF arrange(QRectF room) override;
    void paintUnder(QPainter& painter) const override;
    bool handle(QEvent& event) override;

private:
    [[nodiscard]] double valueAt(QPoint cell) const
    {
        return m_data.values[cell.y() * m_data.columns.size() + cell.x()];
    }
    [[nodiscard]] double shareOf(double value) const;
    /// Column and row.
    [[nodiscard]] std::optional<QPoint> cellAt(QPointF position) const;
    /// The greatest cell of the block that holds `cell`.
    [[nodiscard]] QPoint greatestNear(QPoint cell) const;
    void colorBlocks();
    void paintCells(QPainter& painter) const;
    void paintMarks(QPainter& painter) const;
    void paintNames(QPainter& painter) const;
    void paintScale(QPainter& painter) const;

    HeatData m_data;
    QSize m_size;        ///< In cells.
    QSize m_block{1, 1}; ///< In cells.
    QImage m_blocks;     ///< A pixel for each; null when stale.
    double m_lowest = 0;
    double m_highest = NAN;
    std::optional<QPoint> m_hovered;
};

} // namespace stepscope::views
