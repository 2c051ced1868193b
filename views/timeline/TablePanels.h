#pragma once

#include "views/common/Selection.h"
#include "views/common/TableView.h"

namespace stepscope::views {

/// Statistics of the selected area. They are worked out only while it is visible.
class AreaPanel : public TableView {
    Q_OBJECT

public:
    explicit AreaPanel(Selection& selection);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void load();
    void showNothing(const QString& title);

    Selection& m_owner;
    std::optional<Scope> m_shownArea;
    Task m_task;
};

/// The highlighted slices, such as the matches of a search.
class MatchesPanel : public TableView {
    Q_OBJECT

public:
    explicit MatchesPanel(Selection& selection);

private:
    void load(const Selection& selection);
    void followSlice(const Selection& selection);
};

/// Each clock of the ranks, with its offset and what that rests on, and each rank's skew.
[[nodiscard]] Table clocksTable(const Selection& selection);

} // namespace stepscope::views
