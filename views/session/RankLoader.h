#pragma once

#include "core/profile/Profile.h"
#include "views/jobs/Task.h"
#include "views/session/Selection.h"

namespace stepscope::views {

/// Loads ranks off the GUI thread, estimates their skew, and hands them to the selection. The latest request wins.
class RankLoader : public QObject {
    Q_OBJECT

public:
    RankLoader(std::shared_ptr<Profile> profile, Selection& selection);

    void showRanks(std::vector<int> numbers);
    /// Adds a rank to those that are shown or on their way. `shown` is called once it is there, which may be at once,
    /// and never where it fails to load or another request comes first.
    void addRank(int number, std::function<void()> shown);
    [[nodiscard]] bool isLoading() const { return m_task.isRunning(); }
    /// For its progress, and to cancel it.
    [[nodiscard]] Task& task() { return m_task; }

signals:
    /// The selection has its new ranks, and has told its observers.
    void loaded();
    /// These ranks could not be loaded; loaded() has come before where others could.
    void failed(const QString& cause);
    void cancelled();

private:
    struct Loaded;
    struct AwaitedRank {
        int number = 0;
        std::function<void()> shown;
    };

    void adopt(Loaded result);

    std::shared_ptr<Profile> m_profile;
    Selection& m_selection;
    std::vector<int> m_wantedRanks;
    std::optional<AwaitedRank> m_awaited;
    Task m_task;
};

} // namespace stepscope::views
