#include "core/analysis/causes/RankGraph.h"

#include "core/base/AdaptiveSort.h"
#include "core/base/Gallop.h"
#include "core/model/Lanes.h"

namespace stepscope {
namespace {

/// Most traces do not record which event a stream waits on. A task that was ready, and starts this soon after one on
/// another stream ends, is taken to have waited for it.
constexpr TimeNs kEventLatencyNs = 50'000;
constexpr int kMostTasksTried = 32;
constexpr std::size_t kMostThreadsForHandOver = 64;

bool isBusyRole(Role role)
{
    return role == Role::HostOperator || role == Role::RuntimeCall;
}

} // namespace

RankGraph::RankGraph(DependencyGraph& graph, Point start, TimeRange window, const RankActivity& activity,
                     TimeNs shiftNs)
    : m_graph(graph), m_start(start), m_window(window.shifted(-shiftNs)), m_activity(activity), m_rank(activity.rank),
      m_shiftNs(shiftNs)
{
    addTasks();
    for (const HostThread& thread : activity.host.all())
        addThread(thread);
    linkTasks();
    for (const Chain& chain : m_chains) {
        TimeNs pausedNs = m_window.startNs;
        for (const Segment& segment : chain.segments) {
            graph.job().check();
            addHandOvers(chain, {std::exchange(pausedNs, segment.range.endNs), segment.range.startNs}, segment.start);
            if (mayBlock(segment))
                addBlocking(segment);
        }
    }
}

RankGraph::Point RankGraph::pointAt(TimeNs timeNs, bool sharesWork)
{
    m_graph.job().check();
    return m_graph.addPoint(std::clamp(timeNs, m_window.startNs, m_window.endNs) + m_shiftNs, sharesWork);
}

Work RankGraph::workOn(PieceKind kind, const Track& track, SliceId slice) const
{
    return {kind, {m_rank.number, slice}, static_cast<TrackId>(&track - m_rank.tracks.data())};
}

Work RankGraph::workOf(const Task& task) const
{
    const Role role = m_rank.role(*task.task.slice);
    return workOn(role == Role::Kernel ? PieceKind::Kernel
                  : role == Role::Copy ? PieceKind::Copy
                                       : PieceKind::Communication,
                  *task.task.track, task.task.id());
}

Work RankGraph::workBetween(const Chain& chain, TimeRange range) const
{
    const SliceId over = range.empty() ? SliceId::None : m_activity.host.sliceOver(*chain.thread, range);
    return workOn(PieceKind::Host, *chain.thread->tracks.front(), over);
}

Work RankGraph::workIn(const Segment& segment) const
{
    PieceKind kind = m_rank.role(*segment.slice) == Role::RuntimeCall ? PieceKind::Runtime : PieceKind::Host;
    if (segment.waitsForQueue)
        kind = PieceKind::Wait;
    return workOn(kind, *segment.track, segment.track->idOf(*segment.slice));
}

bool RankGraph::mayBlock(const Segment& segment) const
{
    return segment.waitsForQueue || m_rank.traits(*segment.slice).blocking != Blocking::Never;
}

const RankGraph::Chain& RankGraph::chainOf(const HostThread& thread) const
{
    return m_chains[static_cast<std::size_t>(&thread - m_activity.host.all().data())];
}

const RankGraph::Segment* RankGraph::Chain::segmentAt(TimeNs timeNs) const
{
    const std::size_t next =
        partitionNearLast(segments, [timeNs](const Segment& segment) { return segment.range.startNs <= timeNs; });
    return next == 0 ? nullptr : &segments[next - 1];
}

FlatVector<RankGraph::Segment> RankGraph::segmentsOf(const HostThread& thread) const
{
    FlatVector<Segment> whole;
    for (const Track* track : thread.tracks) {
        const std::size_t first = whole.size();
        const auto add = [&](const Slice& slice) {
            m_graph.job().check();
            if (isBusyRole(m_rank.role(slice)) || m_rank.traits(slice).activity != HostActivity::None)
                whole.push_back({m_window.intersected(slice.range()), track, &slice});
        };
        for (auto index = innermostSliceAt(*track, m_rank.labels, m_window.startNs - 1).value_or(kNoParent);
             index != kNoParent; index = track->slices[index].parent)
            add(track->slices[index]);
        std::reverse(whole.begin() + static_cast<std::ptrdiff_t>(first), whole.end());
        std::ranges::for_each(slicesStartingIn(*track, m_window), add);
    }
    adaptiveSort<Segment>(
        whole, [](const Segment& a, const Segment& b) { return a.range.startNs < b.range.startNs; }, m_graph.job());

    FlatVector<Segment> segments;
    std::vector<Segment> open;
    TimeNs nowNs = m_window.startNs;
    const auto advanceTo = [&](TimeNs timeNs) {
        for (; !open.empty() && nowNs < timeNs; open.pop_back()) {
            if (const TimeNs endNs = std::min(open.back().range.endNs, timeNs); endNs > nowNs)
                segments.push_back({{std::exchange(nowNs, endNs), endNs}, open.back().track, open.back().slice});
            if (open.back().range.endNs > timeNs)
                break;
        }
        nowNs = timeNs;
    };
    for (const Segment& segment : whole) {
        m_graph.job().check();
        advanceTo(segment.range.startNs);
        open.push_back(segment);
    }
    advanceTo(m_window.endNs);
    return segments;
}

FlatVector<RankGraph::Segment> RankGraph::withQueueWaits(const FlatVector<Segment>& segments) const
{
    FlatVector<Segment> result;
    result.reserve(segments.size());
    for (Segment segment : segments) {
        const std::optional<TimeNs> waitNs = m_activity.queueWaitFromNs(*segment.slice);
        const Task* madeRoom = waitNs ? lastEnding(segment.range.endNs, [](const Task&) { return true; }) : nullptr;
        if (madeRoom != nullptr && madeRoom->task.slice->endNs() > std::max(*waitNs, segment.range.startNs)) {
            if (*waitNs > segment.range.startNs) {
                result.push_back({{segment.range.startNs, *waitNs}, segment.track, segment.slice});
                segment.range.startNs = *waitNs;
            }
            segment.waitsForQueue = true;
        }
        result.push_back(segment);
    }
    return result;
}

void RankGraph::addThread(const HostThread& thread)
{
    Chain chain{&thread, withQueueWaits(segmentsOf(thread))};
    Point last = m_start;
    TimeNs lastNs = m_window.startNs;
    for (Segment& segment : chain.segments) {
        segment.start = pointAt(segment.range.startNs);
        segment.end = pointAt(segment.range.endNs, mayBlock(segment));
        m_graph.addEdge(last, segment.start, workBetween(chain, {lastNs, segment.range.startNs}));
        m_graph.addEdge(segment.start, segment.end, workIn(segment));
        last = segment.end;
        lastNs = segment.range.endNs;
    }
    m_chains.push_back(std::move(chain));
}

/// A thread that pauses while another runs operators for most of the pause waited for it, as the main thread does for
/// the backward pass. A thread that only serves a task queue waits for any operator.
void RankGraph::addHandOvers(const Chain& chain, TimeRange pause, Point resumed)
{
    if (pause.durationNs() < kEventLatencyNs)
        return;
    for (const Chain& other : std::span(m_chains).first(std::min(m_chains.size(), kMostThreadsForHandOver))) {
        const Segment* last =
            &other == &chain || !other.thread->hasOperators() ? nullptr : other.segmentAt(pause.endNs - 1);
        if (last == nullptr)
            continue;
        const bool hasEnded = last->range.endNs <= pause.endNs;
        const TimeNs handedNs = hasEnded ? last->range.endNs : last->range.startNs;
        if (handedNs <= pause.startNs)
            continue;
        const auto first = std::ranges::upper_bound(other.segments, pause.startNs, {},
                                                    [](const Segment& segment) { return segment.range.endNs; });
        const bool ranMostOfIt = handedNs - std::max(first->range.startNs, pause.startNs) > pause.durationNs() / 2;
        // Two threads that run operators side by side do not wait for each other.
        const bool isSoonAfter = hasEnded || pause.endNs - handedNs < pause.durationNs() / 10;
        const bool servesQueue = !chain.thread->hasOperators() && chain.thread->tracks.front()->has(Role::RuntimeCall);
        if ((servesQueue && isSoonAfter) || (chain.thread->hasOperators() && ranMostOfIt && isSoonAfter))
            m_graph.addEdge(hasEnded ? last->end : last->start, resumed, workBetween(chain, {handedNs, pause.endNs}));
    }
}

void RankGraph::addTasks()
{
    for (const DeviceTask& task : m_activity.device.around(m_window)) {
        if (task.slice->endNs() > m_window.startNs) {
            m_indexOfTask[task.id()] = m_tasks.size();
            m_tasks.push_back({task, pointAt(task.slice->startNs),
                               pointAt(task.slice->endNs(), m_rank.role(*task.slice) == Role::Collective)});
        }
    }
    std::ranges::transform(m_tasks, std::back_inserter(m_tasksByEnd), [](const Task& task) { return &task; });
    adaptiveSort<const Task*>(
        m_tasksByEnd, [](const Task* a, const Task* b) { return a->task.slice->endNs() < b->task.slice->endNs(); },
        m_graph.job());
}

void RankGraph::linkTasks()
{
    for (const Task& task : m_tasks) {
        const Slice& slice = *task.task.slice;
        const Work queued = workOn(PieceKind::Wait, *task.task.track, task.task.id());
        std::vector<const Task*>& ofStream = m_tasksOfStreams[task.task.track];
        const Task* last = ofStream.empty() ? nullptr : ofStream.back();
        const bool follows = last != nullptr && last->task.slice->endNs() <= slice.startNs;
        m_graph.addEdge(follows ? last->end : last != nullptr ? last->start : m_start, task.start, queued);
        m_graph.addEdge(task.start, task.end, workOf(task));
        addLaunch(task);
        const Slice* launch = launchOf(m_rank, slice);
        addEventWait(task, std::max(follows ? last->task.slice->endNs() : m_window.startNs,
                                    launch != nullptr ? launch->endNs() : m_window.startNs));
        if (last == nullptr || slice.endNs() >= last->task.slice->endNs())
            ofStream.push_back(&task);
    }
}

const RankGraph::Segment* RankGraph::segmentStarting(SliceId id, TimeNs earlierNs) const
{
    const HostThread* thread = m_activity.host.of(m_rank.trackOf(id));
    if (thread == nullptr)
        return nullptr;
    return chainOf(*thread).segmentAt(m_rank.slice(id).startNs - earlierNs);
}

void RankGraph::addLaunch(const Task& task)
{
    const SliceId launcher = task.task.slice->launcher;
    if (launcher == SliceId::None)
        return;
    // Ascend's device clock is tied to the host's only to some microseconds, so a kernel can seem to precede its
    // launch.
    const TimeNs earlyNs = m_rank.slice(launcher).startNs - task.task.slice->startNs;
    const Segment* call = segmentStarting(launcher, earlyNs > 0 && earlyNs <= kEventLatencyNs ? earlyNs : 0);
    if (call == nullptr)
        return;
    const Chain& chain = chainOf(*m_activity.host.of(*call->track));
    if (call != &chain.segments.back() && call[1].waitsForQueue && call[1].slice == call->slice)
        ++call;
    // A kernel can start before its launch returns.
    m_graph.addEdge(call->range.endNs <= task.task.slice->startNs ? call->end : call->start, task.start,
                    workOn(PieceKind::Launch, *task.task.track, task.task.id()));

    // Behind a task queue, the launching thread's outermost call waited for the operator.
    const SliceId hostOperator = m_rank.hostOperatorOf(task.task.id());
    if (hostOperator == SliceId::None ||
        m_activity.host.of(m_rank.trackOf(hostOperator)) == m_activity.host.of(m_rank.trackOf(launcher)))
        return;
    SliceId outermost = launcher;
    for (int level = 0; level < kMostTasksTried && m_rank.parentOf(outermost) != SliceId::None; ++level)
        outermost = m_rank.parentOf(outermost);
    const Segment* issued = segmentStarting(hostOperator);
    const Segment* taken = segmentStarting(outermost);
    if (issued != nullptr && taken != nullptr && issued->range.startNs <= taken->range.startNs)
        m_graph.addEdge(issued->start, taken->start, workOn(PieceKind::Launch, *taken->track, hostOperator));
}

const RankGraph::Task* RankGraph::lastEnding(TimeNs timeNs, const std::function<bool(const Task&)>& admits) const
{
    std::size_t next =
        partitionNearLast(m_tasksByEnd, [timeNs](const Task* task) { return task->task.slice->endNs() <= timeNs; });
    for (int tried = 0; next != 0 && tried < kMostTasksTried; ++tried) {
        if (admits(*m_tasksByEnd[--next]))
            return m_tasksByEnd[next];
    }
    return nullptr;
}

const RankGraph::Task* RankGraph::sourceOnRecordedStream(const Task& task, const Slice& recordCall) const
{
    // Streams are named after their numbers.
    const std::string ending = " " + std::string(m_rank.text(m_rank.detail(*task.task.wait).group));
    for (const auto& [track, tasks] : m_tasksOfStreams) {
        if (!track->info.name.ends_with(ending) || track->info.process != task.task.track->info.process)
            continue;
        const auto next = std::ranges::partition_point(tasks, [&](const Task* other) {
            const Slice* launch = launchOf(m_rank, *other->task.slice);
            return other->task.slice->endNs() <= task.task.slice->startNs &&
                   (launch == nullptr || launch->startNs <= recordCall.startNs);
        });
        return next == tasks.begin() ? nullptr : next[-1];
    }
    return nullptr;
}

void RankGraph::addEventWait(const Task& task, TimeNs readyNs)
{
    const Slice& slice = *task.task.slice;
    // An event can only stand for work that was launched before it was recorded, and so before the wait on it.
    const Slice* waitCall = m_activity.device.eventCallOf(task.task);
    if (waitCall == nullptr)
        waitCall = launchOf(m_rank, task.task.wait != nullptr ? *task.task.wait : slice);
    const bool namesStream = task.task.wait != nullptr && m_rank.detail(*task.task.wait).group != StringId::Empty;
    if (const Task* source = namesStream && waitCall != nullptr ? sourceOnRecordedStream(task, *waitCall) : nullptr) {
        m_graph.addEdge(source->end, task.start, workOn(PieceKind::Wait, *task.task.track, task.task.id()));
        return;
    }
    const Task* source = lastEnding(slice.startNs, [&](const Task& other) {
        if (other.task.track == task.task.track)
            return false;
        const Slice* launch = launchOf(m_rank, *other.task.slice);
        return launch == nullptr || waitCall == nullptr || launch->startNs <= waitCall->startNs;
    });
    if (source == nullptr)
        return;
    const TimeNs endNs = source->task.slice->endNs();
    const bool isKnown = task.task.wait != nullptr || m_rank.role(slice) == Role::Collective || waitCall == nullptr;
    if (isKnown || (slice.startNs - endNs <= kEventLatencyNs && endNs - readyNs > slice.startNs - endNs))
        m_graph.addEdge(source->end, task.start, workOn(PieceKind::Wait, *task.task.track, task.task.id()));
}

void RankGraph::addBlocking(const Segment& segment)
{
    const SliceId id = segment.track->idOf(*segment.slice);
    const Blocking blocking = m_rank.traits(*segment.slice).blocking;
    const bool waitsForAll = blocking != Blocking::OwnCopy; // A full queue too.
    // A call that frees memory waits for the device first, and what follows is its own work.
    const Work afterWait = m_rank.traits(*segment.slice).activity == HostActivity::Allocation
                               ? workIn(segment)
                               : workOn(PieceKind::Wait, *segment.track, id);
    if (blocking == Blocking::AllStreams) {
        for (const auto& [track, tasks] : m_tasksOfStreams) {
            const auto next = std::ranges::upper_bound(tasks, segment.range.endNs, {},
                                                       [](const Task* task) { return task->task.slice->endNs(); });
            if (next != tasks.begin())
                m_graph.addEdge(next[-1]->end, segment.end, afterWait);
        }
        return;
    }
    // Which stream or event another call waits for is not recorded, so it is the one that ended last.
    const Task* source = lastEnding(segment.range.endNs,
                                    [&](const Task& task) { return waitsForAll || task.task.slice->launcher == id; });
    if (source != nullptr && (waitsForAll || source->task.slice->endNs() > segment.range.startNs))
        m_graph.addEdge(source->end, segment.end, afterWait);
}

const RankGraph::Task* RankGraph::taskOf(SliceId id) const
{
    const auto entry = m_indexOfTask.find(id);
    return entry == m_indexOfTask.end() ? nullptr : &m_tasks[entry->second];
}

RankGraph::Point RankGraph::pointOn(const HostThread& thread, TimeNs timeNs)
{
    const Chain& chain = chainOf(thread);
    timeNs = std::clamp(timeNs, m_window.startNs, m_window.endNs);
    const Point point = pointAt(timeNs);
    const Segment* last = chain.segmentAt(timeNs - 1);
    if (last != nullptr && last->range.endNs > timeNs) {
        m_graph.addEdge(last->start, point, workIn(*last));
        return point;
    }
    const TimeRange pause{last != nullptr ? last->range.endNs : m_window.startNs, timeNs};
    m_graph.addEdge(last != nullptr ? last->end : m_start, point, workBetween(chain, pause));
    addHandOvers(chain, pause, point);
    return point;
}

void RankGraph::leadThreadsTo(Point end)
{
    for (const Chain& chain : m_chains) {
        const TimeRange rest{chain.segments.empty() ? m_window.startNs : chain.segments.back().range.endNs,
                             m_window.endNs};
        m_graph.addEdge(chain.segments.empty() ? m_start : chain.segments.back().end, end, workBetween(chain, rest));
    }
}

} // namespace stepscope
