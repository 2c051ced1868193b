#pragma once

#include "views/session/Session.h"
#include "views/tables/TableView.h"

namespace stepscope::views {

/// Statistics of the selected area. They are worked out only while it is visible.
class AreaPanel : public TableView {
    Q_OBJECT

public:
    explicit AreaPanel(Session& session);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void load();
    void showNothing(const QString& title);

    Session& m_owner;
    QWidget* m_limit = nullptr;
    std::optional<Scope> m_shownArea;
    Task m_task;
};

/// The highlighted slices, such as the matches of a search.
class MatchesPanel : public TableView {
    Q_OBJECT

public:
    explicit MatchesPanel(Session& session);

private:
    void load(const Session& session);
    void followSlice(const Session& session);
};

/// Each clock of the ranks, with its offset and what that rests on, and each rank's skew.
[[nodiscard]] Table clocksTable(const Selection& selection);

} // namespace stepscope::views
