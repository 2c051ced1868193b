#pragma once

#include "core/table/Table.h"
#include "views/widgets/Controls.h"

#include <QColor>

class QAbstractSeries;
class QChartView;
class QValueAxis;

namespace stepscope::views {

/// The card that every chart is: a legend, hover values, and saving as PNG or SVG. Qt Charts draws the series. Axes
/// and the legend are painted here, because its own read names from a profile as rich text.
///
/// A picture of its own kind subclasses this and paints in paintUnder(). Positions are those of canvas().
class Chart : public Card {
    Q_OBJECT

public:
    struct LegendEntry {
        QString name;
        QColor color;
        int height = 10; ///< Of its sample.
    };

    explicit Chart(const QString& title, QWidget* parent = nullptr);

    /// As SVG where the name ends in `.svg`, and otherwise as PNG.
    [[nodiscard]] Result<> save(const std::filesystem::path& path);
    /// What stands in a chart without data.
    void setEmptyText(const QString& text);
    /// Plain text for the tooltip; empty for none.
    [[nodiscard]] virtual QString hoverText(QPointF position) const = 0;
    /// The widget that receives the mouse.
    [[nodiscard]] QWidget* canvas() const;
    /// Inside the axes.
    [[nodiscard]] const QRectF& plot() const { return m_plot; }

protected:
    [[nodiscard]] virtual bool isEmpty() const = 0;
    /// Fits the chart into `room`, which the legend has left, and returns the plot area.
    virtual QRectF arrange(QRectF room) = 0;
    virtual void paintUnder(QPainter& painter) const = 0;
    virtual void paintOver(QPainter& painter) const;
    /// Mouse, wheel and key events of a chart that has data. True where it used the event.
    virtual bool handle(QEvent& event);

    /// Arranges and paints again.
    void redraw();
    void setLegend(std::vector<LegendEntry> entries) { m_legend = std::move(entries); }
    /// Takes the series, in place of all earlier ones.
    void setSeries(const std::vector<QAbstractSeries*>& series);
    /// The values at the plot's edges.
    void setRanges(double left, double right, double bottom, double top);

    /// Round values that cover a range, about `count` of them.
    [[nodiscard]] static std::vector<double> ticksFor(double low, double high, int count, CellKind unit);
    [[nodiscard]] int widestTick(const std::vector<double>& ticks, CellKind unit) const;
    /// Grid lines and labels, with the first and last tick at the plot's edges.
    void paintValueAxis(QPainter& painter, Qt::Orientation orientation, const std::vector<double>& ticks,
                        CellKind unit) const;
    /// Under the labels of the horizontal axis.
    void paintAxisTitle(QPainter& painter, const QString& title, int lowerBy = 0) const;
    [[nodiscard]] int lineHeight() const { return fontMetrics().height(); }

private:
    class Canvas;

    /// Gives the legend's height; a null painter only measures.
    int paintLegend(QPainter* painter) const;
    void paintPicture(QPainter& painter);

    QChartView* m_canvas;
    QValueAxis* m_horizontal;
    QValueAxis* m_vertical;
    std::vector<LegendEntry> m_legend;
    QString m_emptyText;
    QRectF m_plot;
};

} // namespace stepscope::views
