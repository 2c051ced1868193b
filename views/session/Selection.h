#pragma once

#include "core/analysis/communication/Skew.h"
#include "core/model/RankSet.h"
#include "core/model/Scope.h"

#include <QObject>

#include <set>

namespace stepscope::views {

/// False for SliceId::None, and for an id from before the rank was loaded again from files that had shrunk.
[[nodiscard]] inline bool holdsSlice(const Rank& rank, SliceId id)
{
    return indexOf(id) < rank.sliceIdCount();
}

/// What is selected in one open profile: its shown ranks, steps, area and slice.
///
/// The timeline's clock is a rank's own plus shiftNs(). The area is on the timeline's clock; a Target is on its rank's.
class Selection : public QObject {
    Q_OBJECT

public:
    using TrackSet = std::set<std::pair<int, TrackId>>;

    /// For RankLoader: at least one rank, by number.
    void setRanks(std::vector<RankPtr> ranks, Skews skews);
    /// The shown ranks, which are in memory, by number.
    [[nodiscard]] const std::vector<RankPtr>& ranks() const { return m_ranks; }
    [[nodiscard]] std::vector<int> rankNumbers() const;
    /// Null unless it is shown.
    [[nodiscard]] RankPtr rank(int number) const;
    /// The first shown rank that has steps, or null.
    [[nodiscard]] const Rank* steppedRank() const;
    [[nodiscard]] RankSet shownRanks() const { return RankSet(m_ranks); }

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

signals:
    /// An instant on the timeline's clock is about to move by `clockShiftNs`.
    void ranksAboutToChange(stepscope::TimeNs clockShiftNs);
    void ranksChanged();
    /// The steps, the area or the shifts.
    void scopeChanged();
    void shiftsChanged();
    void sliceChanged();

private:
    std::vector<RankPtr> m_ranks;
    std::optional<StepRange> m_steps;
    std::optional<TimeRange> m_timeRange;
    TrackSet m_areaTracks;
    std::optional<SliceRef> m_slice;
    Skews m_skews;
    bool m_correctsSkew = true;
};

} // namespace stepscope::views
