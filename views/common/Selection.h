#pragma once

#include "core/analysis/communication/Skew.h"
#include "core/model/Scope.h"
#include "core/profile/Profile.h"
#include "core/store/Notes.h"
#include "views/common/Overlay.h"
#include "views/common/Task.h"

namespace stepscope::views {

/// What the pages of one open profile share: its shown ranks, steps, area, slice, overlays and notes. Views observe
/// it and never call each other. GUI thread only; what it hands out may go to workers, and is freed on one.
///
/// The timeline's clock is a rank's own plus shiftNs(). The area is on the timeline's clock; a Target is on its rank's.
class Selection : public QObject {
    Q_OBJECT

public:
    using TrackSet = std::set<std::pair<int, TrackId>>;

    /// No rank is shown until showRanks().
    explicit Selection(std::shared_ptr<Profile> profile, QObject* parent = nullptr);

    [[nodiscard]] const std::shared_ptr<Profile>& profile() const { return m_profile; }

    /// Loads the ranks off the GUI thread, estimates their skew, then emits ranksChanged().
    void showRanks(std::vector<int> numbers);
    [[nodiscard]] bool isLoading() const { return m_loading.isRunning(); }
    /// For its progress, and to cancel it.
    [[nodiscard]] Task& loading() { return m_loading; }
    /// The shown ranks, which are in memory, by number.
    [[nodiscard]] const std::vector<RankPtr>& ranks() const { return m_ranks; }
    [[nodiscard]] std::vector<int> rankNumbers() const;
    /// Null unless it is shown.
    [[nodiscard]] RankPtr rank(int number) const;
    /// The first shown rank that has steps, or null.
    [[nodiscard]] const Rank* steppedRank() const;
    [[nodiscard]] RankSet shownRanks() const { return RankSet(m_ranks); }
    /// Every rank of the profile, loaded as it is visited: for questions across the cluster.
    [[nodiscard]] RankSet allRanks() const { return m_profile->ranks(); }
    /// Says which ranks a visit of allRanks() left out; empty where all could be loaded.
    [[nodiscard]] QString leftOutRanksText() const;

    /// The steps, the area's time and the shifts, for analyses.
    [[nodiscard]] Scope scope() const;
    [[nodiscard]] const std::optional<StepRange>& steps() const { return m_steps; }
    void setSteps(std::optional<StepRange> steps);
    [[nodiscard]] const std::optional<TimeRange>& timeRange() const { return m_timeRange; }
    /// The tracks of the area; empty means all. They are no part of scope().
    [[nodiscard]] const TrackSet& areaTracks() const { return m_areaTracks; }
    void setTimeRange(std::optional<TimeRange> range, TrackSet tracks = {});
    /// Clears the steps and the area.
    void coverEverything();
    /// Always of a shown rank.
    [[nodiscard]] const std::optional<SliceRef>& slice() const { return m_slice; }
    void setSlice(std::optional<SliceRef> slice);

    /// How far a shown rank's clock runs ahead of the first one's; empty for that, and where no collective matches.
    [[nodiscard]] std::optional<TimeNs> skewNs(int rank) const;
    [[nodiscard]] bool correctsSkew() const { return m_correctsSkew; }
    void setCorrectsSkew(bool corrects);
    [[nodiscard]] TimeNs shiftNs(int rank) const;
    /// Of the shown ranks, on the timeline's clock.
    [[nodiscard]] TimeRange span() const;
    /// The instant that is shown as 0.
    [[nodiscard]] TimeNs originNs() const { return span().startNs; }

    /// Opens the timeline at the target, and selects its slice. A rank that is not shown is added first.
    void showOnTimeline(Target target);
    /// `key` is one of pageList(); `argument` goes to Page::open().
    void openPage(const QString& key, const QString& argument = {}) { emit pageRequested(key, argument); }
    /// Opens another profile or dump folder in a tab of its own. To read one within a page, use ProfileOpener.
    void openBeside(const std::filesystem::path& path) { emit profileRequested(path); }
    /// The other profiles that are open in the window. Ask each time: they go when the user closes them.
    [[nodiscard]] std::vector<Selection*> neighbours() const;
    /// This selection or else a neighbour, of whose shown ranks one passes `test`; or null.
    [[nodiscard]] Selection* nearestWhere(bool (*test)(const Rank&));
    void setNeighbourSource(std::function<std::vector<Selection*>()> source) { m_neighbourSource = std::move(source); }

    /// Replaces the overlay tracks that were set under `key`; none removes them.
    void setOverlayTracks(const QString& key, std::vector<OverlayTrack> tracks);
    [[nodiscard]] std::vector<std::shared_ptr<const OverlayTrack>> overlayTracks() const;
    /// Replaces the highlight, which the user clears with Esc. See highlightOf().
    void setHighlight(const QString& title, std::shared_ptr<const std::vector<Target>> targets);
    /// Null clears it. It is dropped when other ranks are shown, and ignored where it came too late for its ranks.
    void setHighlight(std::shared_ptr<const Highlight> highlight);
    [[nodiscard]] const std::shared_ptr<const Highlight>& highlight() const { return m_highlight; }

    [[nodiscard]] const std::vector<Note>& notes() const { return m_notes; }
    void setNotes(std::vector<Note> notes);
    [[nodiscard]] const TrackChoices& trackChoices() const { return m_trackChoices; }
    void setTrackChoices(TrackChoices choices);
    /// What a timeline showed last, and a new one starts from.
    [[nodiscard]] const std::optional<TimeRange>& lastView() const { return m_lastView; }
    void setLastView(std::optional<TimeRange> view) { m_lastView = view; }

signals:
    void ranksChanged();
    /// These ranks could not be loaded; ranksChanged() has come before where others could.
    void loadFailed(const QString& cause);
    void loadCancelled();
    /// The steps, the area or the shifts.
    void scopeChanged();
    void shiftsChanged();
    void sliceChanged();
    void overlaysChanged();
    void highlightChanged();
    void notesChanged();
    void trackChoicesChanged();
    void targetRequested(const stepscope::Target& target);
    void pageRequested(const QString& key, const QString& argument);
    void profileRequested(const std::filesystem::path& path);

private:
    struct Loaded;
    void adopt(Loaded loaded);
    void rebuildHighlight();

    std::shared_ptr<Profile> m_profile;
    std::vector<RankPtr> m_ranks;
    std::vector<int> m_wantedRanks;
    std::optional<Target> m_pendingTarget;
    std::optional<StepRange> m_steps;
    std::optional<TimeRange> m_timeRange;
    TrackSet m_areaTracks;
    std::optional<SliceRef> m_slice;
    Skews m_skews;
    bool m_correctsSkew = true;
    std::map<QString, std::vector<std::shared_ptr<const OverlayTrack>>> m_overlays;
    std::shared_ptr<const Highlight> m_highlight;
    QString m_highlightTitle;
    std::shared_ptr<const std::vector<Target>> m_highlightTargets; ///< Kept for ranks that are shown later.
    std::vector<Note> m_notes;
    TrackChoices m_trackChoices;
    std::optional<TimeRange> m_lastView;
    std::function<std::vector<Selection*>()> m_neighbourSource;
    Task m_loading;
    Task m_highlighting;
};

} // namespace stepscope::views
