#pragma once

#include "core/analysis/advice/Advice.h"
#include "views/session/Session.h"
#include "views/widgets/Controls.h"

namespace stepscope::views {

/// One finding: what was seen, what is at stake, the fix, and a button to its evidence on the timeline.
[[nodiscard]] Card* findingCard(const Finding& finding, Session& session);

/// The few largest findings, a line each, for the overview. It works them out by itself, so nothing waits for it.
class TopFindings : public Card {
    Q_OBJECT

public:
    explicit TopFindings(Session& session);

    /// It adds the caveats of its own that are not among those which the page shows.
    void refresh(const std::vector<Diagnostic>& shownByPage);

private:
    void display(const Advice& advice, const std::vector<Diagnostic>& shownByPage);
    void replaceLines(QWidget* lines);

    Session& m_session;
    QWidget* m_lines = nullptr;
    Task m_task;
};

} // namespace stepscope::views
