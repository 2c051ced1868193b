#pragma once

#include "core/analysis/efficiency/Efficiency.h"
#include "views/charts/Chart.h"

namespace stepscope::views {

/// The parts of a step as bars that each begin where the one above ends, and the whole step below them.
class WaterfallChart : public Chart {
    Q_OBJECT

public:
    struct Bar {
        QString title;
        QColor color;
        TimeNs fromNs = 0;
        TimeNs timeNs = 0;
        QString members; ///< Of the bar that stands for all small parts.
    };

    using Chart::Chart;

    void setWaterfall(const Waterfall& waterfall);
    [[nodiscard]] const std::vector<Bar>& bars() const { return m_bars; }
    [[nodiscard]] QString hoverText(QPointF position) const override;

protected:
    [[nodiscard]] bool isEmpty() const override { return m_bars.empty(); }
    QRectF arrange(QRectF room) override;
    void paintUnder(QPainter& painter) const override;

private:
    /// The parts beyond the `mostBars` largest share one bar.
    void makeBars(int mostBars);
    [[nodiscard]] QString amountOf(const Bar& bar) const;

    std::vector<WaterfallPart> m_parts;
    std::vector<Bar> m_bars;
    std::vector<double> m_ticks;
};

} // namespace stepscope::views
