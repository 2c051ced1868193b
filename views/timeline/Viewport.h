#pragma once

#include "views/session/Session.h"

#include <QElapsedTimer>

namespace stepscope::views {

/// The range of time that a timeline shows, on the timeline's clock, and its history.
class Viewport : public QObject {
    Q_OBJECT

public:
    explicit Viewport(Session& session);

    /// Never empty.
    [[nodiscard]] TimeRange view() const { return m_view; }
    /// The whole run, with a margin.
    [[nodiscard]] TimeRange whole() const { return m_islands.front(); }
    /// For a continuous gesture; one that follows a pause starts a new entry of the history.
    void move(TimeRange view);
    /// A new entry of the history.
    void jump(TimeRange view);
    /// Jumps to a range with a margin around it.
    void fit(TimeRange range);
    /// Exactly, even outside the run, to stay aligned with another timeline.
    void follow(TimeRange view);
    void goBack();
    void goForward();

signals:
    void changed();

private:
    void adoptRanks();
    void followSteps();
    [[nodiscard]] TimeRange firstView() const;
    void remember();
    void show(TimeRange view);
    void travel(std::vector<TimeRange>& from, std::vector<TimeRange>& to);

    Session& m_session;
    Selection& m_selection = m_session.selection();
    /// The run, then unaligned tracks that lie apart from it. The view stays in one, as years may lie between them.
    std::vector<TimeRange> m_islands;
    TimeRange m_view{0, 1};
    std::optional<StepRange> m_steps;
    std::vector<TimeRange> m_past;
    std::vector<TimeRange> m_future;
    QElapsedTimer m_sinceMove;
};

/// From the start of a track's first slice to the end of its last.
[[nodiscard]] TimeRange extentOf(const Track& track);

} // namespace stepscope::views
