#pragma once

#include "core/analysis/resources/Lifetimes.h"
#include "views/charts/LineChart.h"
#include "views/charts/TimeScale.h"

namespace stepscope::views {

/// Allocations as rectangles, as wide as they live and as tall as they are large. It stands below a LineChart, and
/// follows that one's view.
class LifetimeChart : public Chart {
    Q_OBJECT

public:
    explicit LifetimeChart(LineChart& above);

    /// `shiftNs` leads from the blocks' lives to the chart's x.
    void setLifetimes(Lifetimes lifetimes, TimeNs shiftNs);
    void setChosen(std::optional<std::int64_t> x);
    [[nodiscard]] const std::vector<LifetimeBlock>& blocks() const { return m_blocks; }
    /// On canvas().
    [[nodiscard]] QRectF rectOf(const LifetimeBlock& block) const;
    [[nodiscard]] QString hoverText(QPointF position) const override;

signals:
    void clicked(std::int64_t x);
    /// By a double click on a block whose operator is known.
    void activated(const stepscope::Target& origin);

protected:
    [[nodiscard]] bool isEmpty() const override { return m_blocks.empty(); }
    QRectF arrange(QRectF room) override;
    void paintUnder(QPainter& painter) const override;
    bool handle(QEvent& event) override;

private:
    [[nodiscard]] const LifetimeBlock* blockAt(QPointF position) const;
    [[nodiscard]] TimeScale scale() const { return {m_above.view(), plot().left(), plot().width()}; }

    LineChart& m_above;
    std::vector<LifetimeBlock> m_blocks;
    TimeNs m_shiftNs = 0;
    std::optional<std::int64_t> m_chosen;
    std::vector<double> m_ticks;
};

} // namespace stepscope::views
