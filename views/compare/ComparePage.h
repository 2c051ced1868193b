#pragma once

#include "core/analysis/advice/Compare.h"
#include "views/session/Page.h"

class QComboBox;
class QStackedWidget;

namespace stepscope::views {

class BarChart;
class CompareSide;
class FigureRow;
class TableView;

/// What changed between two runs, ranks or steps: in figures, or as two timelines that are aligned at a step.
class ComparePage : public Page {
    Q_OBJECT

public:
    explicit ComparePage(Session& session);
    ~ComparePage() override;

    /// The path of the profile to compare with.
    void open(const QString& argument) override;

protected:
    void refresh() override;
    void showEvent(QShowEvent* event) override;

private:
    void addViewChoices();
    void display(Comparison comparison);
    void follow(const CompareSide& leader, const CompareSide& follower);

    CompareSide* m_base;
    CompareSide* m_new;
    QComboBox* m_view = nullptr;
    QStackedWidget* m_stack;
    FigureRow* m_figures;
    BarChart* m_chart;
    TableView* m_parts;
    TableView* m_operators;
    bool m_following = false;
};

} // namespace stepscope::views
