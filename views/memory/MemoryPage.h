#pragma once

#include "views/session/Page.h"

class QComboBox;

namespace stepscope::views {

class FigureRow;
class LifetimeChart;
class LineChart;
class RankChoice;
class TableView;

/// One device's memory over time, or one graph's over its execution order, and what is alive at a chosen point.
class MemoryPage : public Page {
    Q_OBJECT

public:
    explicit MemoryPage(Session& session);

protected:
    void refresh() override;

private:
    struct DeviceMemory;

    void showDevice(const DeviceMemory& memory);
    void plotDevice(const DeviceMemory& memory);
    void showGraph(const GraphMemory& graph);
    /// `x` is the chart's.
    void listAlive(std::int64_t x, bool isPeak = false);

    RankChoice* m_rankChoice;
    QComboBox* m_source;
    QComboBox* m_component;
    FigureRow* m_figures;
    LineChart* m_curves;
    LifetimeChart* m_lifetimes;
    TableView* m_alive;
    TableView* m_kept;
    TableView* m_steps;
    QWidget* m_growth;

    RankPtr m_rank;
    std::string m_device;
    const GraphMemory* m_graph = nullptr; ///< Of m_rank; null while a device shows.
    TimeNs m_shiftNs = 0;
    Task m_listing;
};

} // namespace stepscope::views
