#pragma once

#include "views/charts/Chart.h"

class QAbstractBarSeries;

namespace stepscope::views {

struct BarSeries {
    QString name;
    QColor color;
    std::vector<double> values; ///< One for each category; they may be negative.
};

/// Categories of one sort, which a strip of its colour under their bars tells from the others.
struct BarGroup {
    QString name;
    QColor color;
};

struct BarData {
    QStringList categories;
    std::vector<BarSeries> series;
    CellKind unit = CellKind::Duration;
    QString categoryTitle;   ///< Such as "Step"; it stands under upright bars, and before the category on hover.
    bool horizontal = false; ///< Categories run down the left side, which suits names. Give a screenful at most.
    bool stacked = true;     ///< Otherwise the series stand side by side.
    bool touching = false;   ///< No gaps between bars.
    std::vector<int> marked; ///< Categories that get a mark, such as outliers.
    QString markedTitle;     ///< The mark's entry in the legend.
    // For upright bars; each may be empty.
    std::optional<BarSeries> levels; ///< A line across each bar, for a value to compare it with.
    std::vector<BarGroup> groups;
    std::vector<std::uint8_t> groupOfCategory; ///< Indexes into `groups`.
};

/// Without the series whose values are all 0.
[[nodiscard]] BarData withoutEmptySeries(BarData data);
/// A histogram: `edges` are in `unit`, and one more than `counts`.
[[nodiscard]] BarData histogramData(const std::vector<double>& edges, const std::vector<double>& counts, CellKind unit,
                                    const QString& valueTitle, const QString& countTitle);

/// Bars, stacked or side by side. Where there are hundreds of categories, a bar stands for its neighbours too, and
/// shows the tallest of them. The arrow keys and Enter choose a bar.
class BarChart : public Chart {
    Q_OBJECT

public:
    using Chart::Chart;

    void setData(BarData data);
    [[nodiscard]] const BarData& data() const { return m_data; }
    /// Shades the categories from first to last; empty for none.
    void setSelected(std::optional<std::pair<int, int>> range);
    /// The middle of a category's band, on canvas().
    [[nodiscard]] QPoint positionOf(int category) const;
    [[nodiscard]] QString hoverText(QPointF position) const override;

signals:
    void clicked(int category);
    void doubleClicked(int category);
    /// By a drag over several bars.
    void rangeDragged(int first, int last);

protected:
    [[nodiscard]] bool isEmpty() const override { return m_bars.empty(); }
    QRectF arrange(QRectF room) override;
    void paintUnder(QPainter& painter) const override;
    void paintOver(QPainter& painter) const override;
    bool handle(QEvent& event) override;

private:
    void chooseBars();
    void buildSeries();
    [[nodiscard]] std::pair<double, double> extentOf(int category) const;
    [[nodiscard]] QRectF bandOf(int bar) const;
    /// -1 outside the bars.
    [[nodiscard]] int barAt(QPointF position) const;
    void paintCategories(QPainter& painter) const;
    void paintLevels(QPainter& painter) const;
    void paintGroups(QPainter& painter) const;
    [[nodiscard]] int stripHeight() const { return m_data.groups.empty() ? 0 : 10; }
    void paintTotals(QPainter& painter) const;
    bool handleKey(int key);

    BarData m_data;
    QAbstractBarSeries* m_series = nullptr;
    int m_categoriesPerBar = 1;
    std::vector<int> m_bars; ///< The category that each bar shows.
    std::vector<double> m_ticks;
    std::optional<std::pair<int, int>> m_selected;
    int m_hovered = -1;
    int m_pressed = -1;
};

} // namespace stepscope::views
