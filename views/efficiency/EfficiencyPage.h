#pragma once

#include "views/session/Page.h"

class QLabel;
class QToolButton;

namespace stepscope::views {

class FigureRow;
class Roofline;
class TableView;
class WaterfallChart;

/// How far the step is from the hardware's limit, and which operators lose the most.
class EfficiencyPage : public Page {
    Q_OBJECT

public:
    explicit EfficiencyPage(Session& session);

    /// Uses the hardware file at this path.
    void open(const QString& argument) override;

protected:
    void refresh() override;

private:
    struct Found;

    void display(Found found);
    void useHardwareFile(const std::filesystem::path& file);

    QLabel* m_basis;
    QToolButton* m_ownFile;
    FigureRow* m_figures;
    WaterfallChart* m_waterfall;
    Roofline* m_roofline;
    TableView* m_table;
};

} // namespace stepscope::views
