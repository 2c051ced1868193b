#pragma once

#include "core/analysis/advice/Advice.h"
#include "views/common/Controls.h"
#include "views/common/Selection.h"

namespace stepscope::views {

/// One finding: what was seen, what is at stake, the fix, and a button to its evidence on the timeline.
[[nodiscard]] Card* findingCard(const Finding& finding, Selection& selection);

/// The few largest findings, a line each, for the overview. It works them out by itself, so nothing waits for it.
class TopFindings : public Card {
    Q_OBJECT

public:
    explicit TopFindings(Selection& selection);

    void refresh();

private:
    void display(const Advice& advice);
    void replaceLines(QWidget* lines);

    Selection& m_selection;
    QWidget* m_lines = nullptr;
    Task m_task;
};

} // namespace stepscope::views
