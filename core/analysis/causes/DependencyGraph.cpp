#include "core/analysis/causes/DependencyGraph.h"

#include <algorithm>

namespace stepscope {

DependencyGraph::Point DependencyGraph::addPoint(TimeNs timeNs, bool sharesWork)
{
    m_points.push_back({timeNs, sharesWork});
    return static_cast<Point>(m_points.size() - 1);
}

void DependencyGraph::addEdge(Point from, Point to, const Work& work)
{
    m_job.check();
    if (timeOf(from) > timeOf(to))
        ++m_dropped;
    else if (from != to)
        m_edges.push_back({from, to, work});
}

std::uint32_t DependencyGraph::endOfEdges(Point point) const
{
    return point + 1 < m_points.size() ? m_points[point + 1].firstEdge : static_cast<std::uint32_t>(m_edges.size());
}

void DependencyGraph::groupEdges()
{
    for (const Edge& edge : m_edges)
        ++m_points[edge.to].firstEdge;
    std::uint32_t total = 0;
    for (Node& node : m_points)
        node.firstEdge = total += node.firstEdge;
    // Placed from each group's end backwards, which keeps their order and leaves firstEdge at its start.
    FlatVector<Edge> grouped;
    grouped.resize(m_edges.size());
    for (std::size_t left = m_edges.size(); left > 0; --left) {
        m_job.check();
        const Edge& edge = m_edges[left - 1];
        grouped[--m_points[edge.to].firstEdge] = edge;
    }
    m_edges = std::move(grouped);
}

void DependencyGraph::seal()
{
    groupEdges();

    // A depth-first walk against the edges; one that leads to a point still being visited closes a cycle.
    enum class State : std::uint8_t { New, Open, Done };
    std::vector<State> states(m_points.size(), State::New);
    std::vector<std::pair<Point, std::uint32_t>> stack;
    m_isDropped.resize(m_edges.size());
    m_order.reserve(m_points.size());
    const auto open = [&](Point point) {
        states[point] = State::Open;
        stack.emplace_back(point, m_points[point].firstEdge);
    };
    for (Point root = 0; root < m_points.size(); ++root) {
        if (states[root] == State::New)
            open(root);
        while (!stack.empty()) {
            m_job.check();
            const auto [point, next] = stack.back();
            if (next == endOfEdges(point)) {
                states[point] = State::Done;
                m_order.push_back(point);
                stack.pop_back();
                continue;
            }
            ++stack.back().second;
            const Point from = m_edges[next].from;
            if (states[from] == State::Open) {
                m_isDropped[next] = true;
                ++m_dropped;
                continue;
            }
            std::uint32_t& best = m_points[point].releasedBy;
            if (best == kNoEdge || timeOf(from) >= timeOf(m_edges[best].from))
                best = next;
            if (states[from] == State::New)
                open(from);
        }
    }
}

std::vector<DependencyGraph::Edge> DependencyGraph::pathTo(Point end, TimeNs fromNs) const
{
    std::vector<Edge> path;
    for (; m_points[end].releasedBy != kNoEdge && timeOf(end) > fromNs; end = path.back().from)
        path.push_back(m_edges[m_points[end].releasedBy]);
    std::ranges::reverse(path);
    return path;
}

std::vector<TimeNs> DependencyGraph::replay(const Factors& factorOf) const
{
    std::vector<TimeNs> timesNs(m_points.size());
    for (const Point point : m_order) {
        m_job.check();
        const Node& node = m_points[point];
        if (node.releasedBy == kNoEdge) {
            timesNs[point] = node.timeNs;
            continue;
        }
        const Edge& releasing = m_edges[node.releasedBy];
        TimeNs lagNs = node.timeNs - timeOf(releasing.from);
        if (const double factor = lagNs == 0 ? 1 : factorOf(releasing.work, {timeOf(releasing.from), node.timeNs});
            factor != 1)
            lagNs = roundToInteger(static_cast<double>(lagNs) * factor);
        TimeNs timeNs = -kMaxTimeNs;
        for (std::uint32_t edge = node.firstEdge; edge < endOfEdges(point); ++edge) {
            if (!m_isDropped[edge])
                timeNs = std::max(timeNs, saturatingAdd(timesNs[m_edges[edge].from],
                                                        edge == node.releasedBy || node.sharesWork ? lagNs : 0));
        }
        timesNs[point] = timeNs;
    }
    return timesNs;
}

} // namespace stepscope
