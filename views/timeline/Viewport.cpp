#include "views/timeline/Viewport.h"

#include "core/model/Lanes.h"
#include "views/charts/TimeScale.h"

namespace stepscope::views {
namespace {

constexpr TimeNs kShortestViewNs = 10;
constexpr double kFitMargin = 0.02;

TimeRange withMargin(TimeRange range)
{
    range.endNs = std::max(range.endNs, range.startNs + 10 * kShortestViewNs);
    return padded(range, kFitMargin);
}

} // namespace

TimeRange extentOf(const Track& track)
{
    TimeRange extent = track.slices.front().range();
    for (std::size_t lane = 0; lane < track.lanes.size(); ++lane)
        extent = extent.united(track.slices[laneSlices(track, lane).back()].range());
    return extent;
}

Viewport::Viewport(Session& session) : m_session(session)
{
    connect(&session.selection(), &Selection::ranksChanged, this, &Viewport::adoptRanks);
    connect(&session.selection(), &Selection::shiftsChanged, this, &Viewport::adoptRanks);
    connect(&session.selection(), &Selection::scopeChanged, this, &Viewport::followSteps);
    adoptRanks();
    followSteps();
}

void Viewport::adoptRanks()
{
    m_islands = {withMargin(m_selection.span())};
    const auto include = [this](TimeRange range) {
        range = withMargin(range);
        const auto near = std::ranges::find_if(m_islands, [&](TimeRange island) { return island.overlaps(range); });
        if (near != m_islands.end())
            *near = near->united(range);
        else if (constexpr std::size_t kMostIslands = 64; m_islands.size() < kMostIslands)
            m_islands.push_back(range);
        else
            m_islands.back() = m_islands.back().united(range);
    };
    for (const RankPtr& rank : m_selection.ranks()) {
        const TimeNs shiftNs = m_selection.shiftNs(rank->number);
        for (const Track& track : rank->tracks) {
            if (!rank->isAligned(track.info))
                include(extentOf(track).shifted(shiftNs));
        }
        for (const Counter& counter : rank->counters) {
            if (!rank->isAligned(counter.info) && !counter.samples.empty())
                include(TimeRange{counter.samples.front().timeNs, counter.samples.back().timeNs}.shifted(shiftNs));
        }
    }
    if (m_selection.ranks().empty())
        return;
    const std::optional<TimeRange>& last = m_session.navigator().lastView();
    show(last && last->overlaps(whole()) ? *last : firstView());
}

TimeRange Viewport::firstView() const
{
    std::optional<TimeRange> work;
    for (const RankPtr& rank : m_selection.ranks()) {
        if (rank->workSpan) {
            const TimeRange range = rank->workSpan->shifted(m_selection.shiftNs(rank->number));
            work = work.value_or(range).united(range);
        }
    }
    return work ? withMargin(*work) : whole();
}

void Viewport::followSteps()
{
    if (std::exchange(m_steps, m_selection.steps()) == m_selection.steps() || !m_steps)
        return;
    for (const RankPtr& rank : m_selection.ranks()) {
        const Scope scope{.steps = m_steps};
        if (const TimeRange window = scope.window(*rank); !window.empty()) {
            const TimeRange markers = scope.hostWindow(*rank);
            fit((markers.empty() ? window : window.united(markers)).shifted(m_selection.shiftNs(rank->number)));
            return;
        }
    }
}

void Viewport::show(TimeRange view)
{
    const auto distance = [&](TimeRange island) {
        return std::max<TimeNs>({0, island.startNs - view.endNs, view.startNs - island.endNs});
    };
    m_view = confined(view, std::ranges::min(m_islands, {}, distance), kShortestViewNs);
    m_session.navigator().setLastView(m_view);
    emit changed();
}

void Viewport::remember()
{
    constexpr std::size_t kLongestHistory = 200;
    m_future.clear();
    if (m_past.size() == kLongestHistory)
        m_past.erase(m_past.begin());
    if (m_past.empty() || m_past.back() != m_view)
        m_past.push_back(m_view);
}

void Viewport::move(TimeRange view)
{
    constexpr int kPauseMs = 700;
    // Zooming on at the limit would only creep sideways.
    if (view.durationNs() < m_view.durationNs() && m_view.durationNs() <= kShortestViewNs)
        return;
    if (!m_sinceMove.isValid() || m_sinceMove.hasExpired(kPauseMs))
        remember();
    m_sinceMove.start();
    show(view);
}

void Viewport::follow(TimeRange view)
{
    m_view = confined(view, {-kMaxTimeNs, kMaxTimeNs}, kShortestViewNs);
    emit changed();
}

void Viewport::jump(TimeRange view)
{
    remember();
    m_sinceMove.invalidate();
    show(view);
}

void Viewport::fit(TimeRange range)
{
    jump(padded(range, kFitMargin));
}

void Viewport::travel(std::vector<TimeRange>& from, std::vector<TimeRange>& to)
{
    while (!from.empty() && from.back() == m_view)
        from.pop_back();
    if (from.empty())
        return;
    to.push_back(m_view);
    m_sinceMove.invalidate();
    show(from.back());
    from.pop_back();
}

void Viewport::goBack()
{
    travel(m_past, m_future);
}

void Viewport::goForward()
{
    travel(m_future, m_past);
}

} // namespace stepscope::views
