#pragma once

#include "views/charts/BarChart.h"
#include "views/session/Session.h"

namespace stepscope::views {

/// For the overview: the ranks side by side, under a title that names the one that is waited for. It leads to the
/// ranks page.
class RanksCard : public BarChart {
    Q_OBJECT

public:
    explicit RanksCard(Session& session);

    /// Of all ranks where they are few, and otherwise of those shown.
    void refresh();

private:
    Session& m_session;
    Task m_task;
};

} // namespace stepscope::views
