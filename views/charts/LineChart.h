#pragma once

#include "core/model/Rank.h"
#include "views/charts/Chart.h"

class QLineSeries;

namespace stepscope::views {

struct LineSeries {
    QString name;
    QColor color;
    /// The least and greatest value in force anywhere in [from, to), or nothing outside the series. It is called on
    /// the GUI thread for each pixel, so it must cost O(log n).
    std::function<std::optional<ValueRange>(std::int64_t from, std::int64_t to)> extremes;
};

/// A counter, whose last value holds to the end. The line keeps the rank alive.
[[nodiscard]] LineSeries counterLine(QString name, QColor color, RankPtr rank, CounterId counter, TimeNs shiftNs = 0);
/// The same for a finished counter of one's own; its sample times are the x values.
[[nodiscard]] LineSeries counterLine(QString name, QColor color, std::shared_ptr<const Counter> counter,
                                     TimeNs shiftNs = 0);
/// `values[i]` holds from x = `firstX + i`. O(n), so call it on a worker for many values.
[[nodiscard]] LineSeries valuesLine(QString name, QColor color, std::span<const double> values,
                                    std::int64_t firstX = 0);

/// With both x and y a dot, with only x an upright line, and with only y a level such as a capacity.
struct LineMarker {
    QString label;
    std::optional<std::int64_t> x;
    std::optional<double> y;
};

struct LineData {
    std::vector<LineSeries> series;
    TimeRange extent;                   ///< Of x, which is nanoseconds or a plain number.
    CellKind xKind = CellKind::Instant; ///< Instant, Duration or Number.
    TimeNs originNs = 0;                ///< Instants count from here.
    QString xTitle;
    CellKind unit = CellKind::Real;
    std::vector<LineMarker> markers; ///< A level far above the lines is left out.
    std::optional<double> top;       ///< The axis reaches at least this, such as 100 for percentages.
};

/// Lines fed a minimum and maximum for each pixel, so that no spike is lost and the cost follows the width.
/// The wheel or W and S zoom, a drag or A and D pan, and a double click or 0 shows everything.
class LineChart : public Chart {
    Q_OBJECT

public:
    using Chart::Chart;

    /// The zoom stays where the extent is the same.
    void setData(LineData data);
    [[nodiscard]] const LineData& data() const { return m_data; }
    [[nodiscard]] TimeRange view() const { return m_view; }
    /// Without viewChanged().
    void setView(TimeRange view);
    /// An upright line at the chosen x.
    void setChosen(std::optional<std::int64_t> x);
    /// Shades a range of x, such as the selected steps.
    void setShaded(std::optional<TimeRange> range);
    /// On canvas().
    [[nodiscard]] double pixelOf(std::int64_t x) const;
    [[nodiscard]] QString hoverText(QPointF position) const override;

signals:
    /// By a click, or by the arrow keys. A click beside a dot gives the dot's x.
    void clicked(std::int64_t x);
    void viewChanged(stepscope::TimeRange view);

protected:
    [[nodiscard]] bool isEmpty() const override { return m_data.series.empty(); }
    QRectF arrange(QRectF room) override;
    void paintUnder(QPainter& painter) const override;
    void paintOver(QPainter& painter) const override;
    bool handle(QEvent& event) override;

private:
    [[nodiscard]] std::int64_t xAt(double pixel) const;
    [[nodiscard]] double pixelOfValue(double value) const;
    [[nodiscard]] QString xText(std::int64_t x, std::int64_t resolution) const;
    [[nodiscard]] ValueRange valueRange() const;
    void paintMarker(QPainter& painter, const LineMarker& marker) const;
    void moveView(TimeRange view);
    void choose(double pixel);
    bool handleKey(int key);
    void handleMouse(const QMouseEvent& mouse);

    LineData m_data;
    std::vector<QLineSeries*> m_lines;
    TimeRange m_view;
    std::vector<double> m_ticks;
    std::optional<std::int64_t> m_chosen;
    std::optional<TimeRange> m_shaded;
    std::optional<double> m_hoverPixel;
    std::optional<std::pair<double, TimeRange>> m_press;
    bool m_dragged = false;
};

} // namespace stepscope::views
