#pragma once

#include "core/analysis/efficiency/Efficiency.h"
#include "views/charts/Chart.h"

namespace stepscope::views {

struct RooflineData {
    struct Point {
        std::size_t row = 0; ///< In Efficiency::rows.
        double flopsPerByte = 0;
        double flopsPerSecond = 0;
        double weight = 0; ///< Its time, as a share of the costliest point's.
        WorkClass workClass = WorkClass::Other;
        QString text;
    };

    std::vector<Point> points;                     ///< The costliest first.
    std::vector<std::pair<QString, double>> roofs; ///< The peak of each type that matrix work uses.
    std::optional<double> bytesPerSecond;

    /// The costliest rows of the first device that have both FLOPs and bytes.
    [[nodiscard]] static RooflineData of(const Efficiency& efficiency);
};

/// Each operator's rate against its FLOPs a byte, under the limits of the device. Both axes are logarithmic.
class Roofline : public Chart {
    Q_OBJECT

public:
    using Chart::Chart;

    void setData(RooflineData data);
    [[nodiscard]] const RooflineData& data() const { return m_data; }
    /// Rings the point of a row, if it has one.
    void setSelected(std::size_t row);
    [[nodiscard]] QPointF positionOf(const RooflineData::Point& point) const;
    [[nodiscard]] QString hoverText(QPointF position) const override;

signals:
    void clicked(std::size_t row);
    void doubleClicked(std::size_t row);

protected:
    [[nodiscard]] bool isEmpty() const override { return m_data.points.empty(); }
    QRectF arrange(QRectF room) override;
    void paintUnder(QPainter& painter) const override;
    bool handle(QEvent& event) override;

private:
    [[nodiscard]] QPointF pixelOf(double flopsPerByte, double flopsPerSecond) const;
    [[nodiscard]] const RooflineData::Point* pointAt(QPointF position) const;
    void paintAxes(QPainter& painter) const;
    void paintRoofs(QPainter& painter) const;

    RooflineData m_data;
    QRect m_powers; ///< Of ten, at the plot's edges. Its top is the lowest rate.
    std::optional<std::size_t> m_selected;
};

} // namespace stepscope::views
