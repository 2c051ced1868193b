#pragma once

#include "core/analysis/causes/DependencyGraph.h"
#include "core/analysis/causes/RankActivity.h"

#include <unordered_map>

namespace stepscope {

/// Adds one rank's part of a window to a dependency graph: order on its threads and streams, launches, hand-overs
/// between threads, waits on events, and host calls that wait for the device. Work is clipped to the window.
class RankGraph {
public:
    using Point = DependencyGraph::Point;
    struct Task {
        DeviceTask task;
        Point start = 0;
        Point end = 0;
    };

    /// `start` is the point at the window's start, and `shiftNs` puts the rank's instants on the graph's clock.
    RankGraph(DependencyGraph& graph, Point start, TimeRange window, const RankActivity& activity, TimeNs shiftNs);

    /// Null where the slice is no device task within the window.
    [[nodiscard]] const Task* taskOf(SliceId id) const;
    [[nodiscard]] Work workOf(const Task& task) const;
    /// By start.
    [[nodiscard]] const std::vector<Task>& tasks() const { return m_tasks; }
    /// A new point, which comes when a thread has got as far as it had at `timeNs`.
    [[nodiscard]] Point pointOn(const HostThread& thread, TimeNs timeNs);
    /// For a window without device work or a marker: ties its end to each thread.
    void leadThreadsTo(Point end);

private:
    /// A stretch in which one slice is the innermost operator or call of its thread.
    struct Segment {
        TimeRange range;
        const Track* track = nullptr;
        const Slice* slice = nullptr;
        bool waitsForQueue = false; ///< The rest of a launch that found the device's queue full.
        Point start = 0;
        Point end = 0;
    };
    struct Chain {
        const HostThread* thread = nullptr;
        FlatVector<Segment> segments;

        /// The last that starts at or before `timeNs`, or null.
        [[nodiscard]] const Segment* segmentAt(TimeNs timeNs) const;
    };

    Point pointAt(TimeNs timeNs, bool sharesWork = false);
    [[nodiscard]] Work workOn(PieceKind kind, const Track& track, SliceId slice) const;
    [[nodiscard]] Work workBetween(const Chain& chain, TimeRange range) const;
    [[nodiscard]] bool mayBlock(const Segment& segment) const;
    [[nodiscard]] Work workIn(const Segment& segment) const;
    [[nodiscard]] const Chain& chainOf(const HostThread& thread) const;
    [[nodiscard]] FlatVector<Segment> segmentsOf(const HostThread& thread) const;
    [[nodiscard]] const Segment* segmentStarting(SliceId id, TimeNs earlierNs = 0) const;
    /// The task that ends last, but not after `timeNs`, among those that `admits`; or null.
    [[nodiscard]] const Task* lastEnding(TimeNs timeNs, const std::function<bool(const Task&)>& admits) const;
    /// The last task that was launched on the stream of a task's wait before its event was recorded, or null.
    [[nodiscard]] const Task* sourceOnRecordedStream(const Task& task, const Slice& recordCall) const;
    [[nodiscard]] FlatVector<Segment> withQueueWaits(const FlatVector<Segment>& segments) const;

    void addThread(const HostThread& thread);
    void addHandOvers(const Chain& chain, TimeRange pause, Point resumed);
    void addTasks();
    void linkTasks();
    void addLaunch(const Task& task);
    void addEventWait(const Task& task, TimeNs readyNs);
    void addBlocking(const Segment& segment);

    DependencyGraph& m_graph;
    Point m_start;
    TimeRange m_window; ///< On the rank's clock.
    const RankActivity& m_activity;
    const Rank& m_rank;
    TimeNs m_shiftNs;
    std::vector<Chain> m_chains;
    std::vector<Task> m_tasks;
    std::vector<const Task*> m_tasksByEnd;
    std::unordered_map<SliceId, std::size_t> m_indexOfTask;
    std::map<const Track*, std::vector<const Task*>> m_tasksOfStreams; ///< By end, less those inside another.
};

} // namespace stepscope
