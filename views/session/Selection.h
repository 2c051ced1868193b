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

/// A range of time on some tracks, which the user measures.
struct Area {
    TimeRange range;
    std::set<std::pair<int, TrackId>> tracks; ///< By rank; empty means all.

    bool operator==(const Area&) const = default;
};

/// What is selected in one open profile: its shown ranks, the steps and the range that the pages cover, and the
/// timeline's area and slice.
///
/// The timeline's clock is a rank's own plus shiftNs(). The range and the area are on it; a Target is on its rank's.
class Selection : public QObject {
    Q_OBJECT

public:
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

    /// The steps, the range and the shifts, for analyses.
    [[nodiscard]] Scope scope() const;
    [[nodiscard]] const std::optional<StepRange>& steps() const { return m_steps; }
    void setSteps(std::optional<StepRange> steps);
    [[nodiscard]] const std::optional<TimeRange>& timeRange() const { return m_timeRange; }
    void setTimeRange(std::optional<TimeRange> range);
    /// Clears the steps and the range.
    void coverEverything();
    /// It is no part of scope().
    [[nodiscard]] const std::optional<Area>& area() const { return m_area; }
    void setArea(std::optional<Area> area);
    /// The area's time, or else the range: what an export or a picture is proposed for.
    [[nodiscard]] std::optional<TimeRange> pickedRange() const { return m_area ? m_area->range : m_timeRange; }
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
    /// The steps, the range or the shifts.
    void scopeChanged();
    void shiftsChanged();
    void areaChanged();
    void sliceChanged();

private:
    std::vector<RankPtr> m_ranks;
    std::optional<StepRange> m_steps;
    std::optional<TimeRange> m_timeRange;
    std::optional<Area> m_area;
    std::optional<SliceRef> m_slice;
    Skews m_skews;
    bool m_correctsSkew = true;
};

} // namespace stepscope::views
