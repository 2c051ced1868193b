#pragma once

#include "core/base/FlatVector.h"
#include "core/base/Job.h"
#include "core/base/Time.h"
#include "core/model/Slice.h"

#include <functional>
#include <vector>

namespace stepscope {

enum class PieceKind : std::uint8_t { Host, Runtime, Kernel, Copy, Communication, Launch, Wait };

/// What the time along an edge is spent on.
struct Work {
    PieceKind kind = PieceKind::Wait;
    SliceRef slice; ///< What to name it after; its id may be SliceId::None.
    TrackId track{};
};

/// Instants, and the edges that must come before each. Of a point's edges, the one whose source is latest released it,
/// and carries all the time between the two. The others only keep it from coming earlier than their sources.
class DependencyGraph {
public:
    using Point = std::uint32_t;
    struct Edge {
        Point from = 0;
        Point to = 0;
        Work work;
    };

    /// A run without steps is one graph, so building and replaying it check `job`.
    explicit DependencyGraph(Job job = {}) : m_job(std::move(job)) {}
    [[nodiscard]] const Job& job() const { return m_job; }

    /// With `sharesWork`, each of the point's edges carries the time that the releasing one does: a collective takes
    /// as long after the last arrival, whichever rank that is.
    Point addPoint(TimeNs timeNs, bool sharesWork = false);
    /// Of edges whose sources tie, the one added last releases the point. One that runs back in time is dropped.
    void addEdge(Point from, Point to, const Work& work);
    /// Orders the points, dropping edges that close a cycle. Call it once, after the last edge.
    void seal();

    [[nodiscard]] TimeNs timeOf(Point point) const { return m_points[point].timeNs; }
    [[nodiscard]] std::int64_t droppedEdges() const { return m_dropped; }
    /// The releasing edges that lead to `end` from `fromNs` or just before, in time order.
    [[nodiscard]] std::vector<Edge> pathTo(Point end, TimeNs fromNs = -kMaxTimeNs) const;

    /// By how much to multiply a stretch of work.
    using Factors = std::function<double(const Work& work, TimeRange recorded)>;
    /// When each point would come if the time along each edge were multiplied by its factor.
    [[nodiscard]] std::vector<TimeNs> replay(const Factors& factorOf) const;

private:
    static constexpr std::uint32_t kNoEdge = 0xffffffff;
    struct Node {
        TimeNs timeNs = 0;
        bool sharesWork = false;
        std::uint32_t firstEdge = 0; ///< Edges are grouped by `to` once sealed.
        std::uint32_t releasedBy = kNoEdge;
    };

    void groupEdges();
    [[nodiscard]] std::uint32_t endOfEdges(Point point) const;

    Job m_job;
    FlatVector<Node> m_points;
    FlatVector<Edge> m_edges;
    std::vector<bool> m_isDropped;
    std::vector<Point> m_order;
    std::int64_t m_dropped = 0;
};

} // namespace stepscope
