#include "views/session/Selection.h"

namespace stepscope::views {

void Selection::setRanks(std::vector<RankPtr> ranks, Skews skews)
{
    // What was selected keeps its place on the new first rank, whose clock the timeline now has.
    const TimeNs clockShiftNs = -shiftNs(ranks.front()->number);
    emit ranksAboutToChange(clockShiftNs);
    m_ranks = std::move(ranks);
    m_skews = std::move(skews);
    if (m_timeRange)
        m_timeRange = m_timeRange->shifted(clockShiftNs);
    const bool losesSlice = m_slice && !rank(m_slice->rank);
    if (losesSlice)
        m_slice.reset();
    if (m_area) {
        m_area->range = m_area->range.shifted(clockShiftNs);
        std::erase_if(m_area->tracks, [this](const auto& track) { return !rank(track.first); });
    }
    emit ranksChanged();
    if (losesSlice)
        emit sliceChanged();
}

std::vector<int> Selection::rankNumbers() const
{
    std::vector<int> numbers;
    numbers.reserve(m_ranks.size());
    for (const RankPtr& shown : m_ranks)
        numbers.push_back(shown->number);
    return numbers;
}

RankPtr Selection::rank(int number) const
{
    const auto match = std::ranges::find(m_ranks, number, &Rank::number);
    return match == m_ranks.end() ? nullptr : *match;
}

const Rank* Selection::steppedRank() const
{
    const auto match = std::ranges::find_if(m_ranks, [](const RankPtr& shown) { return !shown->steps.empty(); });
    return match == m_ranks.end() ? nullptr : match->get();
}

Scope Selection::scope() const
{
    Scope scope{.steps = m_steps, .time = m_timeRange};
    for (const auto& [number, skew] : m_skews)
        scope.shiftsNs[number] = shiftNs(number);
    return scope;
}

void Selection::setSteps(std::optional<StepRange> steps)
{
    if (std::exchange(m_steps, steps) != steps)
        emit scopeChanged();
}

void Selection::setTimeRange(std::optional<TimeRange> range)
{
    if (std::exchange(m_timeRange, range) != range)
        emit scopeChanged();
}

void Selection::setArea(std::optional<Area> area)
{
    if (m_area == area)
        return;
    m_area = std::move(area);
    emit areaChanged();
}

void Selection::coverEverything()
{
    setSteps({});
    setTimeRange({});
}

void Selection::setSlice(std::optional<SliceRef> slice)
{
    if (const RankPtr owner = slice ? rank(slice->rank) : nullptr; !owner || !holdsSlice(*owner, slice->id))
        slice.reset();
    if (std::exchange(m_slice, slice) != slice)
        emit sliceChanged();
}

void Selection::setCorrectsSkew(bool corrects)
{
    if (std::exchange(m_correctsSkew, corrects) != corrects) {
        emit shiftsChanged();
        emit scopeChanged();
    }
}

TimeNs Selection::shiftNs(int rank) const
{
    const auto skew = m_skews.find(rank);
    if (skew == m_skews.end())
        return 0;
    return m_correctsSkew ? skew->second.shiftNs() : skew->second.baseShiftNs;
}

std::optional<TimeNs> Selection::skewNs(int rank) const
{
    const auto skew = m_skews.find(rank);
    if (skew == m_skews.end() || skew->second.matchCount == 0)
        return std::nullopt;
    return skew->second.skewNs;
}

TimeRange Selection::span() const
{
    std::optional<TimeRange> hull;
    for (const RankPtr& shown : m_ranks) {
        if (shown->span) {
            const TimeRange range = shown->span->shifted(shiftNs(shown->number));
            hull = hull ? hull->united(range) : range;
        }
    }
    return hull.value_or(TimeRange());
}

} // namespace stepscope::views
