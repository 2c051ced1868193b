#pragma once

#include "core/analysis/resources/Segments.h"
#include "views/session/Page.h"

class QComboBox;

namespace stepscope::views {

class BaseChoice;
class FigureRow;
class LifetimeChart;
class LineChart;
class MemoryPanels;
class RankChoice;

/// One device's memory over time, or one graph's over its execution order, and who holds it at a chosen point.
class MemoryPage : public Page {
    Q_OBJECT

public:
    explicit MemoryPage(Session& session);

protected:
    void refresh() override;

private:
    struct DeviceMemory;

    void offerHolders(bool offers);
    void showDevice(const DeviceMemory& memory);
    void showFigures(const DeviceMemory& memory);
    void plotDevice(const DeviceMemory& memory);
    void fitAxisTo(const MemorySnapshot& snapshot);
    void showGraph(const GraphMemory& graph);
    /// `x` is the chart's.
    void choose(std::int64_t x, bool isPeak = false);
    void showChosen();

    RankChoice* m_rankChoice;
    QComboBox* m_source;
    QComboBox* m_component;
    FigureRow* m_figures;
    LineChart* m_curves;
    LifetimeChart* m_lifetimes;
    MemoryPanels* m_panels;
    QComboBox* m_holderKind;
    BaseChoice* m_base;

    RankPtr m_rank;
    std::string m_device;
    const GraphMemory* m_graph = nullptr; ///< Of m_rank; null while a device shows.
    TimeNs m_shiftNs = 0;
    std::optional<MemoryMoment> m_peak;
    std::vector<FailedRequest> m_failures;
    std::vector<Diagnostic> m_remarks; ///< Those that hold at any instant.
    std::int64_t m_chosenX = 0;
    bool m_isAtPeak = true;
    bool m_hasChosenKind = false;
};

} // namespace stepscope::views
