#pragma once

#include "core/analysis/resources/Cpu.h"
#include "views/session/Page.h"

class QLineEdit;
class QSpinBox;

namespace stepscope::views {

class FigureRow;
class LineChart;
class RankChoice;
class TableView;

/// The CPU samples of the machine, the process and the pipeline's operators; without them, each thread's busy share.
class CpuPage : public Page {
    Q_OBJECT

public:
    explicit CpuPage(Session& session);

protected:
    void refresh() override;

private:
    struct Threads;

    QWidget* makeStepFilter();
    void showStepFilter(const Rank& rank);
    void showSamples(const RankPtr& rank, const std::vector<CpuRow>& rows);
    void showThreads(const RankPtr& rank, const Threads& threads);

    RankChoice* m_rankChoice;
    QSpinBox* m_firstStep = nullptr;
    QSpinBox* m_lastStep = nullptr;
    QWidget* m_stepFilter;
    QLineEdit* m_during = nullptr;
    FigureRow* m_figures;
    LineChart* m_machine;
    LineChart* m_operators;
    LineChart* m_scheduler;
    TableView* m_table;
};

} // namespace stepscope::views
