#include "core/model/Lanes.h"

#include "core/base/AdaptiveSort.h"
#include "core/base/Gallop.h"
#include "core/base/Limits.h"

#include <array>

namespace stepscope {
namespace {

// A lane's nodes lie level after level, leaves first. A lane that fits one leaf has none.
constexpr std::uint32_t kLeafSlices = 8;
constexpr std::uint32_t kNodeFanOut = 4;

struct NodeLevels {
    explicit NodeLevels(const Lane& lane)
    {
        first[0] = lane.firstNode;
        std::uint32_t size = lane.count <= kLeafSlices ? 0 : (lane.count - 1) / kLeafSlices + 1;
        for (; size > 0; size = size == 1 ? 0 : (size - 1) / kNodeFanOut + 1) {
            first[count + 1] = first[count] + size;
            ++count;
        }
    }
    [[nodiscard]] std::uint32_t sizeOf(std::size_t level) const { return first[level + 1] - first[level]; }

    std::array<std::uint32_t, 20> first{};
    std::size_t count = 0;
};

/// Finds the first free lane, also among very many busy ones.
class LaneEnds {
public:
    std::uint32_t occupy(std::uint32_t from, const Slice& slice)
    {
        std::size_t lane = from;
        if (lane >= m_ends.size() || m_ends[lane] > slice.startNs)
            lane = search(lane, slice.startNs);
        m_ends[lane] = slice.endNs();
        return static_cast<std::uint32_t>(lane);
    }

private:
    static constexpr std::size_t kBlockLanes = 256;

    std::size_t search(std::size_t lane, TimeNs startNs)
    {
        while (lane < m_ends.size()) {
            const std::size_t block = lane / kBlockLanes;
            const std::size_t last = std::min(m_ends.size(), (block + 1) * kBlockLanes);
            if (m_busyUntil[block] <= startNs) {
                for (; lane < last; ++lane) {
                    if (m_ends[lane] <= startNs)
                        return lane;
                }
                if (last % kBlockLanes == 0)
                    m_busyUntil[block] = std::ranges::min(std::span(m_ends).subspan(last - kBlockLanes, kBlockLanes));
            }
            lane = last;
        }
        m_ends.push_back(0);
        m_busyUntil.resize(lane / kBlockLanes + 1, -kMaxTimeNs);
        return lane;
    }

    std::vector<TimeNs> m_ends;
    std::vector<TimeNs> m_busyUntil; ///< A lower bound on the ends in each block; ends only grow.
};

bool liesInUpperLanes(const Track& track, const Label& label)
{
    return label.role == Role::Annotation &&
           (track.info.side == Side::Device || label.traits.isSourceLine || label.traits.naming == Naming::Module);
}

/// Puts the lower lanes, which were counted from 0 as well, behind the upper ones.
void joinLanes(Track& track, std::span<const Label> labels, std::span<const Lane> upper, std::span<const Lane> lower)
{
    track.lanes.append(upper);
    track.lanes.append(lower);
    if (upper.empty() || lower.empty())
        return;
    for (Slice& slice : track.slices) {
        if (!liesInUpperLanes(track, labels[indexOf(slice.label)]))
            slice.lane += static_cast<std::uint32_t>(upper.size());
    }
}

bool assignLanes(Track& track, std::span<const Label> labels, const Job& job)
{
    // Each array has one element for the upper lanes, and one for the lower.
    using FirstLanes = std::array<std::uint32_t, 2>;
    struct Open {
        TimeNs endNs;
        std::uint32_t index;
        FirstLanes ofChildren;
    };
    std::vector<Open> open;
    std::array<LaneEnds, 2> ends;
    std::array<std::vector<Lane>, 2> lanes;
    std::uint32_t roles = 0;
    std::uint32_t instants = 0;
    for (std::uint32_t index = 0; index < track.slices.size(); ++index) {
        Slice& slice = track.slices[index];
        const Label& label = labels[indexOf(slice.label)];
        const std::size_t part = liesInUpperLanes(track, label) ? 0 : 1;
        while (!open.empty() && (open.back().endNs < slice.endNs() || open.back().endNs <= slice.startNs))
            open.pop_back();
        slice.parent = open.empty() ? kNoParent : open.back().index;
        FirstLanes firstLanes = open.empty() ? FirstLanes{} : open.back().ofChildren;
        slice.lane = ends[part].occupy(firstLanes[part], slice);
        if (slice.lane == lanes[part].size()) {
            if (lanes[0].size() + lanes[1].size() == limits::kLanes)
                return false;
            lanes[part].emplace_back();
        }
        ++lanes[part][slice.lane].count;

        roles |= roleBit(label.role);
        instants += label.role == Role::Instant ? 1 : 0;
        // Kernels that overlap on a stream run side by side; neither is a part of the other.
        if (!isDeviceWork(label.role)) {
            firstLanes[part] = slice.lane + 1;
            open.push_back({slice.endNs(), index, firstLanes});
        }
        if (index % (1U << 16) == 0)
            job.check();
    }
    joinLanes(track, labels, lanes[0], lanes[1]);
    track.roles = roles;
    track.instantCount = instants;
    return true;
}

template <typename Summary>
void absorb(Summary& into, const Summary& next)
{
    into.endNs = next.endNs;
    into.busyNs += next.busyNs;
    const bool isLonger = next.longestNs > into.longestNs;
    into.longestNs = isLonger ? next.longestNs : into.longestNs;
    into.longest = isLonger ? next.longest : into.longest;
    into.label = isLonger ? next.label : into.label;
}

ZoomNode nodeOf(const Slice& slice, std::uint32_t index)
{
    const auto durationNs = static_cast<float>(slice.durationNs);
    return {slice.startNs, slice.endNs(), index, slice.label, durationNs, durationNs};
}

void buildZoomIndex(Track& track)
{
    std::uint32_t slotCount = 0;
    std::uint32_t nodeCount = 0;
    for (Lane& lane : track.lanes) {
        lane.firstSlot = std::exchange(slotCount, slotCount + lane.count);
        lane.firstNode = nodeCount;
        const NodeLevels levels(lane);
        nodeCount = levels.first[levels.count];
    }
    track.laneSlots.resize(slotCount);
    track.zoomNodes.resize(nodeCount);

    std::vector<std::uint32_t> filled(track.lanes.size());
    for (std::uint32_t index = 0; index < track.slices.size(); ++index) {
        const Slice& slice = track.slices[index];
        const Lane& lane = track.lanes[slice.lane];
        const std::uint32_t position = filled[slice.lane]++;
        track.laneSlots[lane.firstSlot + position] = index;
        if (lane.count <= kLeafSlices)
            continue;
        ZoomNode& leaf = track.zoomNodes[lane.firstNode + position / kLeafSlices];
        if (position % kLeafSlices == 0)
            leaf = nodeOf(slice, index);
        else
            absorb(leaf, nodeOf(slice, index));
    }
    for (const Lane& lane : track.lanes) {
        const NodeLevels levels(lane);
        for (std::size_t level = 1; level < levels.count; ++level) {
            for (std::uint32_t child = 0; child < levels.sizeOf(level - 1); ++child) {
                ZoomNode& node = track.zoomNodes[levels.first[level] + child / kNodeFanOut];
                const ZoomNode& part = track.zoomNodes[levels.first[level - 1] + child];
                if (child % kNodeFanOut == 0)
                    node = part;
                else
                    absorb(node, part);
            }
        }
    }
}

class RunCollector {
public:
    RunCollector(const Track& track, const Lane& lane, TimeRange range, TimeNs bucketNs, std::vector<SliceRun>& runs)
        : m_track(track), m_lane(lane), m_levels(lane), m_range(range),
          m_bucketNs(std::clamp<TimeNs>(bucketNs, 1, kMaxTimeNs / 2)), m_runs(runs)
    {
    }

    void collect()
    {
        if (m_levels.count == 0)
            visitLeaf(0);
        else
            visit(m_levels.count - 1, 0);
    }

private:
    void visit(std::size_t level, std::uint32_t position)
    {
        const ZoomNode& node = m_track.zoomNodes[m_levels.first[level] + position];
        if (node.startNs >= m_range.endNs || node.endNs < m_range.startNs)
            return;
        if (node.endNs - node.startNs <= 2 * m_bucketNs && node.startNs >= m_range.startNs &&
            node.endNs < m_range.endNs) {
            const std::uint64_t width = std::uint64_t{kLeafSlices} << (2 * level);
            static_assert(kNodeFanOut == 4);
            add(node, static_cast<std::uint32_t>(std::min(width, m_lane.count - position * width)));
        } else if (level == 0) {
            visitLeaf(position);
        } else {
            const std::uint32_t last = std::min(m_levels.sizeOf(level - 1), (position + 1) * kNodeFanOut);
            for (std::uint32_t child = position * kNodeFanOut; child < last; ++child)
                visit(level - 1, child);
        }
    }

    void visitLeaf(std::uint32_t leaf)
    {
        const std::uint32_t last = std::min(m_lane.count, (leaf + 1) * kLeafSlices);
        for (std::uint32_t position = leaf * kLeafSlices; position < last; ++position) {
            const std::uint32_t index = m_track.laneSlots[m_lane.firstSlot + position];
            const Slice& slice = m_track.slices[index];
            if (m_range.overlaps(slice.range()) || m_range.contains(slice.startNs))
                add(nodeOf(slice, index), 1);
        }
    }

    // Runs end at fixed multiples of the bucket, so that they do not flicker while the view pans.
    void add(const ZoomNode& node, std::uint32_t count)
    {
        const SliceRun run{node.startNs, node.endNs, node.longest, node.label, count, node.longestNs, node.busyNs};
        if (!m_runs.empty() && run.startNs < m_bucketEndNs && run.endNs - m_runs.back().startNs <= 2 * m_bucketNs) {
            absorb(m_runs.back(), run);
            m_runs.back().count += count;
        } else {
            m_runs.push_back(run);
            const TimeNs rest = run.startNs % m_bucketNs;
            m_bucketEndNs = run.startNs - rest + (rest < 0 ? 0 : m_bucketNs);
        }
    }

    const Track& m_track;
    const Lane& m_lane;
    NodeLevels m_levels;
    TimeRange m_range;
    TimeNs m_bucketNs;
    TimeNs m_bucketEndNs = 0;
    std::vector<SliceRun>& m_runs;
};

} // namespace

bool arrangeLanes(Track& track, std::span<const Label> labels, const Job& job)
{
    const auto isAnnotation = [&](const Slice& slice) { return labels[indexOf(slice.label)].role == Role::Annotation; };
    const auto less = [&](const Slice& a, const Slice& b) {
        if (a.startNs != b.startNs) [[likely]]
            return a.startNs < b.startNs;
        if (a.durationNs != b.durationNs)
            return a.durationNs > b.durationNs;
        return isAnnotation(a) && !isAnnotation(b);
    };
    adaptiveSort<Slice>(track.slices, less, job);
    if (!assignLanes(track, labels, job))
        return false;
    buildZoomIndex(track);
    return true;
}

std::size_t upperLaneCount(const Track& track, std::span<const Label> labels)
{
    const auto isUpper = [&](const Lane& lane) {
        return liesInUpperLanes(track, labels[indexOf(track.slices[track.laneSlots[lane.firstSlot]].label)]);
    };
    return std::partition_point(track.lanes.begin(), track.lanes.end(), isUpper) - track.lanes.begin();
}

void visibleRuns(const Track& track, std::size_t lane, TimeRange range, TimeNs bucketNs, std::vector<SliceRun>& runs)
{
    runs.clear();
    if (lane < track.lanes.size())
        RunCollector(track, track.lanes[lane], range, bucketNs, runs).collect();
}

std::span<const std::uint32_t> laneSlices(const Track& track, std::size_t lane)
{
    if (lane >= track.lanes.size())
        return {};
    return {track.laneSlots.data() + track.lanes[lane].firstSlot, track.lanes[lane].count};
}

std::optional<std::uint32_t> sliceNear(const Track& track, std::size_t lane, TimeNs timeNs, TimeNs toleranceNs)
{
    const std::span<const std::uint32_t> indexes = laneSlices(track, lane);
    const auto next =
        std::ranges::upper_bound(indexes, timeNs, {}, [&](std::uint32_t index) { return track.slices[index].startNs; });
    std::optional<std::uint32_t> best;
    if (next != indexes.end() && track.slices[*next].startNs - timeNs <= toleranceNs) {
        best = *next;
        toleranceNs = track.slices[*next].startNs - timeNs;
    }
    if (next != indexes.begin() && timeNs - track.slices[next[-1]].endNs() <= toleranceNs)
        best = next[-1];
    return best;
}

std::span<const Slice> slicesStartingIn(const Track& track, TimeRange range)
{
    const auto firstFrom = [&](TimeNs timeNs) {
        return track.slices.begin() +
               partitionNearLast(track.slices, [timeNs](const Slice& slice) { return slice.startNs < timeNs; });
    };
    const Slice* first = firstFrom(range.startNs);
    return {first, std::max(first, firstFrom(range.endNs))};
}

std::optional<std::uint32_t> innermostSliceAt(const Track& track, std::span<const Label> labels, TimeNs timeNs)
{
    const std::size_t next =
        partitionNearLast(track.slices, [timeNs](const Slice& slice) { return slice.startNs <= timeNs; });
    return innermostSliceBefore(track, labels, timeNs, next);
}

std::optional<std::uint32_t> innermostSliceBefore(const Track& track, std::span<const Label> labels, TimeNs timeNs,
                                                  std::size_t next)
{
    const auto covers = [&](std::uint32_t index) {
        const Slice& slice = track.slices[index];
        return slice.endNs() >= timeNs && labels[indexOf(slice.label)].role != Role::Instant;
    };
    if (next == 0)
        return {};
    constexpr int kLongestWalk = 64;
    auto index = static_cast<std::uint32_t>(next - 1);
    for (int walked = 0; walked < kLongestWalk; ++walked, index = track.slices[index].parent) {
        if (index == kNoParent)
            return {};
        if (covers(index))
            return index;
    }
    // In a very deep stack, bisect the lanes instead of walking up through them.
    if (index == kNoParent)
        return {};
    const auto deepestIn = [&](std::size_t low, std::size_t high) {
        std::optional<std::uint32_t> deepest;
        while (low < high) {
            const std::size_t middle = (low + high) / 2;
            if (const auto candidate = sliceNear(track, middle, timeNs, 0); candidate && covers(*candidate)) {
                deepest = candidate;
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return deepest;
    };
    // Of two slices that cover one instant, the inner one comes later.
    const std::size_t upper = upperLaneCount(track, labels);
    return std::max(deepestIn(0, upper), deepestIn(upper, track.lanes.size()));
}

} // namespace stepscope
