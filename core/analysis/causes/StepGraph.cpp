#include "core/analysis/causes/StepGraph.h"

namespace stepscope {
namespace {

bool isOnHost(const Work& work)
{
    return work.kind == PieceKind::Host || work.kind == PieceKind::Runtime;
}

bool isPacedBy(TimeNs stepNs, TimeNs hostNs)
{
    return stepNs - stepNs / 100 <= hostNs;
}

StepBatch batchOf(const Rank& rank, std::size_t first, std::size_t end)
{
    // The step before brings the lag with which the first one begins.
    const std::size_t lead = first > 0 ? first - 1 : 0;
    // A host that is further ahead than this would make each batch as costly as the whole run.
    constexpr std::size_t kMostStepsAhead = 16;
    const TimeNs earliestNs = lead > kMostStepsAhead ? rank.steps[lead - kMostStepsAhead].range.startNs : -kMaxTimeNs;
    const Step& leading = rank.steps[lead];
    TimeRange range = leading.range.united({std::max(leading.marker.startNs, earliestNs), leading.range.endNs});
    for (std::size_t index = first; index < end; ++index)
        range = range.united(rank.steps[index].range);
    return {std::span(rank.steps).subspan(lead, end - lead), first - lead, range};
}

} // namespace

std::vector<StepBatch> batchesOf(const RankActivity& activity, const Scope& scope)
{
    const Rank& rank = activity.rank;
    std::vector<StepBatch> batches;
    if (rank.steps.empty() && rank.workSpan && !scope.steps)
        batches.push_back({.range = rank.workSpan->intersected(scope.timeOn(rank))});

    constexpr std::size_t kMostSteps = 32;
    constexpr std::size_t kMostTasks = 20'000;
    for (std::size_t first = 0; first < rank.steps.size();) {
        const Step& step = rank.steps[first];
        std::size_t end = first + 1;
        if (!scope.hasStep(rank, step)) {
            first = end;
            continue;
        }
        if (step.source == StepSource::Trace || activity.lastLinked == nullptr) {
            // Nothing ties such a step to the host's work in another.
            batches.push_back({.steps = {&step, 1}, .range = step.range});
        } else {
            while (end < rank.steps.size() && end - first < kMostSteps && scope.hasStep(rank, rank.steps[end]) &&
                   activity.device.around(step.range.united(rank.steps[end].range)).size() < kMostTasks)
                ++end;
            batches.push_back(batchOf(rank, first, end));
        }
        first = end;
    }
    return batches;
}

StepGraph::StepGraph(const RankActivity& activity, const StepBatch& batch, const Job& job, const OtherRanks& addOthers)
    : m_activity(activity), m_graph(job), m_start(m_graph.addPoint(batch.range.startNs))
{
    RankGraph part(m_graph, m_start, batch.range, activity, 0);
    if (addOthers)
        addOthers(m_graph, m_start, part);
    if (batch.steps.empty())
        addWindow(part, nullptr, batch.range);
    for (const Step& step : batch.steps)
        addWindow(part, &step, step.range);
    // Added last, so that a device which is still busy at the end counts as what held the step.
    holdByTasks(part);
    m_graph.seal();

    const auto leading = static_cast<std::ptrdiff_t>(batch.firstWanted);
    m_windows.erase(m_windows.begin(), m_windows.begin() + leading);
    m_points.erase(m_points.begin(), m_points.begin() + leading);
    const std::vector<TimeNs> hostNs = hostTimes([](const Work&, TimeRange) { return 1.0; });
    for (std::size_t index = 0; index < m_windows.size(); ++index) {
        if (m_windows[index].hostNs)
            m_windows[index].hostNs = hostNs[index];
    }
}

void StepGraph::addWindow(RankGraph& part, const Step* step, TimeRange range)
{
    const Work nothing{.slice = {m_activity.rank.number}};
    Points points{.start = m_graph.addPoint(range.startNs), .end = m_graph.addPoint(range.endNs)};
    m_graph.addEdge(m_points.empty() ? m_start : m_points.back().end, points.start, nothing);
    m_graph.addEdge(points.start, points.end, nothing);
    Window window{step, range};
    if (const HostThread* thread = step != nullptr ? m_activity.host.markerThreadOf(*step) : nullptr) {
        points.markerStart = part.pointOn(*thread, step->marker.startNs);
        points.markerEnd = part.pointOn(*thread, step->marker.endNs);
        m_graph.addEdge(points.markerStart, points.start, nothing);
        m_graph.addEdge(points.markerEnd, points.end, nothing);
        window.hostNs = step->marker.durationNs();
    } else if (part.tasks().empty()) {
        part.leadThreadsTo(points.end);
    }
    m_windows.push_back(window);
    m_points.push_back(points);
}

/// Each window ends after the last task that it owns on each stream. The first starts after the work before it.
void StepGraph::holdByTasks(const RankGraph& part)
{
    const Rank& rank = m_activity.rank;
    const Step* firstStep = m_windows.front().step;
    const bool isAlone = m_windows.size() == 1 && m_graph.timeOf(m_start) == m_windows.front().range.startNs;
    std::map<std::pair<Point, const Track*>, Point> lastEnds;
    for (const RankGraph::Task& task : part.tasks()) {
        m_graph.job().check();
        const Step* owner = isAlone ? firstStep : rank.stepOf(*task.task.track, *task.task.slice);
        const std::ptrdiff_t index = owner != nullptr && firstStep != nullptr ? owner - firstStep : (isAlone ? 0 : -1);
        if (index >= std::ssize(m_windows) || (!isAlone && rank.role(*task.task.slice) == Role::Copy))
            continue;
        const Points& own = m_points[static_cast<std::size_t>(std::max<std::ptrdiff_t>(index, 0))];
        const Point held = index < 0 ? own.start : own.end;
        if (m_graph.timeOf(task.end) <= m_graph.timeOf(held)) {
            Point& last = lastEnds.try_emplace({held, task.task.track}, task.end).first->second;
            last = m_graph.timeOf(task.end) >= m_graph.timeOf(last) ? task.end : last;
        }
        // Where a collective runs on, the step before ends as this one's first kernel starts.
        const Point before = index > 0 ? m_points[static_cast<std::size_t>(index - 1)].end : own.start;
        const bool endsStepBefore = index >= 0 && !isAlone && m_graph.timeOf(task.start) == m_graph.timeOf(before);
        if (endsStepBefore && hasWorkAcross(m_graph.timeOf(before)))
            m_graph.addEdge(task.start, before, {.slice = {rank.number}});
    }
    for (const auto& [key, end] : lastEnds) {
        const auto& [held, track] = key;
        m_graph.addEdge(end, held, {.slice = {rank.number}, .track = static_cast<TrackId>(track - rank.tracks.data())});
    }
}

bool StepGraph::hasWorkAcross(TimeNs timeNs) const
{
    const auto crosses = [&](const DeviceTask& task) {
        return task.slice->startNs < timeNs && task.slice->endNs() > timeNs;
    };
    return std::ranges::any_of(m_activity.device.around({timeNs, timeNs}), crosses);
}

std::vector<StepGraph::Stretch> StepGraph::pathOf(std::size_t window) const
{
    const TimeRange range = m_windows[window].range;
    std::vector<Stretch> path;
    for (const DependencyGraph::Edge& edge : m_graph.pathTo(m_points[window].end, range.startNs)) {
        const TimeRange part = range.intersected({m_graph.timeOf(edge.from), m_graph.timeOf(edge.to)});
        if (!part.empty())
            path.push_back({part, edge.work});
    }
    return path;
}

std::vector<TimeNs> StepGraph::hostTimes(const Factors& factorOf) const
{
    const int own = m_activity.rank.number;
    const std::vector<TimeNs> timesNs = m_graph.replay([&](const Work& work, TimeRange recorded) {
        return isOnHost(work) && work.slice.rank == own ? factorOf(work, recorded) : 0;
    });
    std::vector<TimeNs> durationsNs;
    durationsNs.reserve(m_points.size());
    for (const Points& points : m_points)
        durationsNs.push_back(saturatingAdd(timesNs[points.markerEnd], -timesNs[points.markerStart]));
    return durationsNs;
}

std::vector<TimeNs> StepGraph::deviceTimes() const
{
    const std::vector<TimeNs> timesNs =
        m_graph.replay([](const Work& work, TimeRange) { return isOnHost(work) ? 0 : 1; });
    std::vector<TimeNs> durationsNs;
    durationsNs.reserve(m_points.size());
    for (const Points& points : m_points)
        durationsNs.push_back(saturatingAdd(timesNs[points.end], -timesNs[points.start]));
    return durationsNs;
}

std::vector<StepGraph::Estimate> StepGraph::unchanged() const
{
    std::vector<Estimate> estimates;
    estimates.reserve(m_windows.size());
    for (const Window& window : m_windows) {
        const TimeNs recordedNs = window.range.durationNs();
        estimates.push_back({recordedNs, window.hostNs && isPacedBy(recordedNs, *window.hostNs)});
    }
    return estimates;
}

std::vector<StepGraph::Estimate> StepGraph::estimate(const Factors& factorOf) const
{
    bool slowsAny = false;
    bool speedsAny = false;
    const std::vector<TimeNs> timesNs = m_graph.replay([&](const Work& work, TimeRange recorded) {
        const double factor = factorOf(work, recorded);
        slowsAny |= factor > 1;
        speedsAny |= factor < 1;
        return factor;
    });
    const std::vector<TimeNs> hostNs = hostTimes(factorOf);
    std::vector<Estimate> estimates;
    for (std::size_t index = 0; index < m_windows.size(); ++index) {
        const TimeNs recordedNs = m_windows[index].range.durationNs();
        Estimate estimate{saturatingAdd(timesNs[m_points[index].end], -timesNs[m_points[index].start])};
        // A lag can be used up only once, so the host sets a floor, but for what the window already lay below it.
        const std::optional<TimeNs> recordedHostNs = m_windows[index].hostNs;
        const TimeNs floorNs = recordedHostNs ? hostNs[index] - std::max<TimeNs>(0, *recordedHostNs - recordedNs) : 0;
        estimate.durationNs = std::max(estimate.durationNs, floorNs);
        // A change moves time between neighbouring windows, but less work never costs more.
        if (!slowsAny)
            estimate.durationNs = std::min(estimate.durationNs, recordedNs);
        if (!speedsAny)
            estimate.durationNs = std::max(estimate.durationNs, recordedNs);
        estimate.isHostLimited = recordedHostNs && isPacedBy(estimate.durationNs, floorNs);
        estimates.push_back(estimate);
    }
    return estimates;
}

} // namespace stepscope
