#pragma once

#include "views/charts/LineChart.h"
#include "views/session/Selection.h"

#include <QCoreApplication>

namespace stepscope::views {

/// Gathers counters of one clock into a LineChart: on the timeline's time where the clock is tied to it, and
/// otherwise counted from the first sample.
class SeriesPlot {
    Q_DECLARE_TR_FUNCTIONS(SeriesPlot)

public:
    /// `offsetNs` leads from the counters' clock to the rank's common one; empty where nothing ties them.
    SeriesPlot(const Selection& selection, RankPtr rank, std::optional<TimeNs> offsetNs, CellKind unit);

    /// A counter that the rank owns. Without a colour it gets the next of the series' colours.
    void add(const QString& name, const Counter& counter, QColor color = {});
    void add(const QString& name, std::shared_ptr<const Counter> counter, QColor color = {});
    void mark(const QString& label, std::optional<TimeNs> timeNs, std::optional<double> value);
    /// The axis reaches at least this.
    void setTop(double top) { m_data.top = top; }

    /// What is added to a counter's time to give the chart's x. Final once all counters are added.
    [[nodiscard]] TimeNs shiftNs() const;
    /// `selected` is on the counters' clock, and is shaded unless it is everything.
    void showIn(LineChart& chart, TimeRange selected = kAllTime) const;

private:
    RankPtr m_rank;
    std::optional<TimeNs> m_shiftNs;
    std::vector<std::tuple<QString, QColor, std::shared_ptr<const Counter>>> m_counters;
    std::optional<TimeRange> m_extent;
    LineData m_data;
};

/// The hull of the parts of the pipeline's clock that the scope selects.
[[nodiscard]] TimeRange selectedPipelineTime(const Rank& rank, const Scope& scope);

} // namespace stepscope::views
