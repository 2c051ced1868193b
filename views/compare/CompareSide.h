#pragma once

#include "core/analysis/advice/Compare.h"
#include "views/session/Session.h"
#include "views/widgets/Controls.h"

namespace stepscope::views {

class ProfileOpener;
class TimelineView;

/// One side of a comparison: the choice of a run, a rank and a step, and a timeline of its own.
class CompareSide : public QWidget {
    Q_OBJECT

public:
    /// It starts on the profile of `home`, and offers that and its neighbours.
    CompareSide(const QString& title, Session& home);
    ~CompareSide() override;

    /// Call it whenever the open profiles may have changed.
    void offerProfiles();
    void open(const std::filesystem::path& path);
    /// Under the terms of the home profile, so that both sides have steps of one sort.
    void use(const std::shared_ptr<Profile>& profile);

    /// False while its rank loads; the members below need it to be true.
    [[nodiscard]] bool isReady() const { return !m_session->selection().ranks().empty() && m_stepsOf == rank().get(); }
    [[nodiscard]] RankPtr rank() const;
    [[nodiscard]] Subject subject() const;
    /// The chosen step, or else a middle one, or else the rank's work.
    [[nodiscard]] TimeRange anchor() const;
    [[nodiscard]] Session& session() const { return *m_session; }
    [[nodiscard]] Selection& selection() const { return session().selection(); }
    /// Holds the timeline; the page places it.
    [[nodiscard]] QWidget* timelineHolder() const { return m_holder; }
    [[nodiscard]] TimelineView& timeline() const { return *m_timeline; }

signals:
    void changed();
    void viewMoved();

private:
    void chooseProfile();
    void offerSteps();
    /// After a load that failed or was cancelled.
    void fallBack();

    Session& m_home;
    std::vector<std::weak_ptr<Profile>> m_profiles; ///< As in the list. Closing one must free it.
    std::weak_ptr<Profile> m_given;                 ///< To use(); the session may have the same run under other terms.
    std::unique_ptr<Session> m_session;
    std::unique_ptr<TimelineView> m_timeline;
    QWidget* m_holder;
    ProfileOpener* m_opener;
    QComboBox* m_profile;
    QComboBox* m_rank;
    QComboBox* m_step;
    const Rank* m_stepsOf = nullptr;
};

} // namespace stepscope::views
