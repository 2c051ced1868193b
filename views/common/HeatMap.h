#pragma once

#include "views/common/Chart.h"

#include <QImage>

namespace stepscope::views {

struct HeatData {
    QStringList rows;
    QStringList columns;
    std::vector<double> values; ///< Row after row; NaN where there is none.
    QString rowTitle;
    QString columnTitle;
    QString valueTitle;
    CellKind unit = CellKind::Duration;
};

/// A matrix of values, darker where greater, with its scale. The arrow keys and Enter choose a cell.
class HeatMap : public Chart {
    Q_OBJECT

public:
    using Chart::Chart;

    void setData(HeatData data);
    [[nodiscard]] const HeatData& data() const { return m_data; }
    /// On canvas().
    [[nodiscard]] QRectF cellRect(int row, int column) const;
    [[nodiscard]] QString hoverText(QPointF position) const override;

signals:
    void clicked(int row, int column);

protected:
    [[nodiscard]] bool isEmpty() const override { return m_cells.isNull(); }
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
    void paintCells(QPainter& painter) const;
    void paintNames(QPainter& painter) const;
    void paintScale(QPainter& painter) const;

    HeatData m_data;
    QImage m_cells; ///< A pixel for each.
    double m_lowest = 0;
    double m_highest = 0;
    std::optional<QPoint> m_hovered;
};

} // namespace stepscope::views
