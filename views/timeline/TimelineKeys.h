#pragma once

#include "views/timeline/Rows.h"

#include <QElapsedTimer>
#include <QTimer>

class QAction;
class QKeySequence;
class QMenu;

namespace stepscope::views {

class PictureActions;
class TermActions;
class TimelineView;

/// A timeline's commands as actions with keys, and W, A, S and D, which move smoothly while they are held.
class TimelineKeys : public QObject {
    Q_OBJECT

public:
    explicit TimelineKeys(TimelineView& view);

    /// With separators between the groups. Each has an object name, such as `fitAll`.
    [[nodiscard]] const QList<QAction*>& actions() const { return m_actions; }
    [[nodiscard]] QAction* action(const char* name) const;
    void fillContextMenu(QMenu& menu, bool onSlices) const;
    /// True where it used the event.
    bool handle(QEvent& event);

    /// Whether a measurement has its first slice, which stays the area until it gets its second.
    [[nodiscard]] bool awaitsSecondSlice() const;

    void fitSelection();
    void fitTrack();
    void toggleCollapsed();
    void moveRow(int places);

private:
    QAction* add(const char* name, const QString& text, const QList<QKeySequence>& keys, std::function<void()> run);
    void addSeparator();
    void addViewActions();
    void addSelectionActions();
    void addTrackActions();

    /// As W, A, S or D would in `seconds`.
    void fly(int key, double seconds);
    void selectNeighbour(bool forwards);
    void goToStep(bool forwards);
    void followLink(bool forwards);
    void goToRow(int places);
    void extendArea();
    void limitPages();
    void mark();
    void clear();
    /// Changes the choices for the current row, where there is one.
    void choose(const std::function<void(TrackChoices&, const Row&)>& change);

    TimelineView& m_view;
    TermActions* m_terms;
    PictureActions* m_pictures;
    QList<QAction*> m_actions;
    std::set<int> m_held;
    QTimer m_flight;
    QElapsedTimer m_sinceFlown;
    std::optional<bool> m_pendingFollow; ///< A link to follow once the links are known.
    std::optional<Area> m_areaAnchor;
};

} // namespace stepscope::views
