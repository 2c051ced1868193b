#pragma once

#include "core/analysis/causes/RankGraph.h"

namespace stepscope {

/// Consecutive steps of one rank that are replayed together, so that the host can run ahead.
struct StepBatch {
    std::span<const Step> steps; ///< Empty in a rank without steps.
    std::size_t firstWanted = 0; ///< A step before this one only leads up to it.
    TimeRange range;             ///< Of the markers and the windows.
};

/// The selected steps in batches of a bounded size; for a rank without steps, all of its selected work.
[[nodiscard]] std::vector<StepBatch> batchesOf(const RankActivity& activity, const Scope& scope);

/// The dependency graph of one batch, with a point at each end of each step's marker and window.
class StepGraph {
public:
    using Factors = DependencyGraph::Factors;
    /// Adds other ranks to the graph, given its start and the batch's own part.
    using OtherRanks = std::function<void(DependencyGraph& graph, DependencyGraph::Point start, const RankGraph& own)>;

    struct Window {
        const Step* step = nullptr; ///< Null in a rank without steps.
        TimeRange range;
        /// The marker less the time that the host is blocked in it. Empty where no thread marks the step.
        std::optional<TimeNs> hostNs;
    };
    struct Stretch {
        TimeRange range;
        Work work;
    };
    struct Estimate {
        TimeNs durationNs = 0;
        bool isHostLimited = false; ///< The host's own time sets it.
    };

    StepGraph(const RankActivity& activity, const StepBatch& batch, const Job& job, const OtherRanks& addOthers = {});

    /// Of the wanted steps.
    [[nodiscard]] const std::vector<Window>& windows() const { return m_windows; }
    /// The critical path of one of the windows, which it tiles.
    [[nodiscard]] std::vector<Stretch> pathOf(std::size_t window) const;
    /// How long each window would be, in the steady state, with its work multiplied by these factors.
    [[nodiscard]] std::vector<Estimate> estimate(const Factors& factorOf) const;
    /// The same where every factor is 1, which needs no replay.
    [[nodiscard]] std::vector<Estimate> unchanged() const;
    /// How long each window would be if the host took no time.
    [[nodiscard]] std::vector<TimeNs> deviceTimes() const;
    [[nodiscard]] std::int64_t droppedEdges() const { return m_graph.droppedEdges(); }

private:
    using Point = DependencyGraph::Point;
    struct Points {
        Point start = 0;
        Point end = 0;
        Point markerStart = 0;
        Point markerEnd = 0;
    };

    void addWindow(RankGraph& part, const Step* step, TimeRange range);
    void holdByTasks(const RankGraph& part);
    [[nodiscard]] bool hasWorkAcross(TimeNs timeNs) const;
    /// For each window, its marker's length with a device that takes no time.
    [[nodiscard]] std::vector<TimeNs> hostTimes(const Factors& factorOf) const;

    const RankActivity& m_activity;
    DependencyGraph m_graph;
    Point m_start = 0;
    std::vector<Window> m_windows;
    std::vector<Points> m_points; ///< For each window.
};

} // namespace stepscope
