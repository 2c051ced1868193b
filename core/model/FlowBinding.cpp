#include "core/model/FlowBinding.h"

#include "core/base/AdaptiveSort.h"
#include "core/base/Gallop.h"
#include "core/model/Lanes.h"

#include <array>

namespace stepscope {
namespace {

struct Keyed {
    std::uint32_t key;
    std::uint32_t value;
};

/// A stable radix sort.
void sortByKey(FlatVector<Keyed>& items)
{
    constexpr unsigned kDigitBits = 11;
    constexpr std::uint32_t kDigitMask = (1U << kDigitBits) - 1;
    std::uint32_t varying = 0;
    for (const Keyed item : items)
        varying |= item.key ^ items[0].key;
    FlatVector<Keyed> spare;
    for (unsigned shift = 0; shift < 32 && varying >> shift != 0; shift += kDigitBits) {
        spare.resize(items.size());
        std::array<std::uint32_t, kDigitMask + 1> offsets{};
        for (const Keyed item : items)
            ++offsets[item.key >> shift & kDigitMask];
        std::uint32_t total = 0;
        for (std::uint32_t& offset : offsets)
            total += std::exchange(offset, total);
        for (const Keyed item : items)
            spare[offsets[item.key >> shift & kDigitMask]++] = item;
        std::swap(items, spare);
    }
}

/// Finds the slices at points that come roughly in time order, by searching outwards from the last one.
class PointBinder {
public:
    PointBinder(const Rank& rank, std::span<const Track* const> tracks)
        : m_rank(rank), m_tracks(tracks), m_hints(tracks.size())
    {
    }

    [[nodiscard]] SliceId idOf(const FlowPoint& point, const Slice& bound) const
    {
        return m_tracks[point.track]->idOf(bound);
    }

    /// Of slices that start together, one with the link id `link` is preferred.
    const Slice* bind(const FlowPoint& point, std::uint32_t link)
    {
        if (m_tracks[point.track] == nullptr)
            return nullptr;
        const Track& track = *m_tracks[point.track];
        if (point.phase == FlowPoint::Phase::EndAtNext) {
            const Slice* next =
                std::find_if(track.slices.begin() + firstAfter(point.track, point.timeNs - 1), track.slices.end(),
                             [&](const Slice& slice) { return m_rank.role(slice) != Role::Instant; });
            return next == track.slices.end() ? nullptr : next;
        }
        const std::size_t next = firstAfter(point.track, point.timeNs);
        constexpr std::size_t kMostTies = 16;
        for (std::size_t i = next; i > 0 && next - i < kMostTies && track.slices[i - 1].startNs == point.timeNs; --i) {
            if (link != 0 && track.slices[i - 1].link == link)
                return &track.slices[i - 1];
        }
        const auto index = innermostSliceBefore(track, m_rank.labels, point.timeNs, next);
        return index ? &track.slices[*index] : nullptr;
    }

private:
    std::size_t firstAfter(std::size_t track, TimeNs timeNs)
    {
        return m_hints[track] = partitionNear(m_tracks[track]->slices, m_hints[track],
                                              [timeNs](const Slice& slice) { return slice.startNs <= timeNs; });
    }

    const Rank& m_rank;
    std::span<const Track* const> m_tracks;
    std::vector<std::size_t> m_hints;
};

void pairOneFlow(std::span<const FlowPoint> points, FlowKind kind, PointBinder& binder, FlatVector<Flow>& flows)
{
    const auto isStart = [](const FlowPoint& point) { return point.phase == FlowPoint::Phase::Start; };
    const auto link = static_cast<std::uint32_t>(points[0].id);
    // ROCm gives the id 0 to all work whose launch it lost.
    if (kind == FlowKind::Launch && points[0].id == 0)
        return;
    // The first start also serves ends before it: a device's clock may run slightly ahead of the host's.
    const auto firstStart = std::ranges::find_if(points, isStart);
    if (firstStart == points.end())
        return;
    const FlowPoint* origin = &*firstStart;
    const Slice* from = binder.bind(*origin, link);
    for (const FlowPoint& point : points) {
        if (&point == &*firstStart)
            continue;
        const Slice* to = binder.bind(point, from != nullptr && !isStart(point) && from->link != 0 ? from->link : link);
        if (!isStart(point) && from != nullptr && to != nullptr) {
            const TimeNs toNs = point.phase == FlowPoint::Phase::EndAtNext ? to->startNs : point.timeNs;
            flows.push_back(
                {binder.idOf(*origin, *from), binder.idOf(point, *to), origin->timeNs, toNs, origin->label, kind});
        }
        if (isStart(point) || point.phase == FlowPoint::Phase::Step) {
            origin = &point;
            from = to;
        }
    }
}

Slice& changeableSlice(Rank& rank, std::uint32_t id)
{
    Track& track = rank.tracks[indexOf(rank.trackIdOf(static_cast<SliceId>(id)))];
    return track.slices[track.indexOfSlice(static_cast<SliceId>(id))];
}

/// Sets the launcher of each device slice that shares a link id with a runtime call. It writes nothing else, so it may
/// run beside pairFlowPoints().
void joinLinks(Rank& rank, const Job& job)
{
    FlatVector<Keyed> calls;
    FlatVector<Keyed> tasks;
    for (const Track& track : rank.tracks) {
        const bool isDevice = track.info.side == Side::Device;
        if (track.isDerived() || (!isDevice && !track.has(Role::RuntimeCall)))
            continue;
        for (const Slice& slice : track.slices) {
            if (slice.link != 0 && (isDevice || rank.role(slice) == Role::RuntimeCall))
                (isDevice ? tasks : calls).push_back({slice.link, static_cast<std::uint32_t>(track.idOf(slice))});
        }
        job.check();
    }
    sortByKey(calls);
    sortByKey(tasks);
    const auto startOf = [&](Keyed item) { return rank.slice(static_cast<SliceId>(item.value)).startNs; };
    Keyed* first = calls.begin();
    Keyed* last = first;
    for (const Keyed task : tasks) {
        if (first == last || first->key != task.key) {
            first = std::find_if(last, calls.end(), [&](Keyed call) { return call.key >= task.key; });
            last = std::find_if(first, calls.end(), [&](Keyed call) { return call.key != task.key; });
            if (last - first > 1)
                std::ranges::stable_sort(first, last, {}, startOf);
        }
        if (first == last)
            continue;
        // Where an id was used again, the latest call before the task is its own.
        const Keyed* next =
            last - first == 1 ? last : std::ranges::upper_bound(first + 1, last, startOf(task), {}, startOf);
        changeableSlice(rank, task.value).launcher = static_cast<SliceId>(next[-1].value);
    }
}

FlatVector<Flow> pairFlowPoints(const Rank& rank, std::span<const FlowPoint> points, const FlowContext& context,
                                const Job& job)
{
    FlatVector<Flow> flows;
    PointBinder binder(rank, context.tracks);
    while (!points.empty()) {
        const StringId category = rank.label(points[0].label).category;
        std::size_t count = 1;
        while (count < points.size() && points[count].id == points[0].id &&
               rank.label(points[count].label).category == category)
            ++count;
        if (count > 1) {
            const auto kind = context.kinds.find(category);
            pairOneFlow(points.first(count), kind == context.kinds.end() ? FlowKind::Other : kind->second, binder,
                        flows);
        }
        points = points.subspan(count);
        job.check();
    }
    return flows;
}

/// Completes launchers from flows, and flows from launchers.
void storeFlows(Rank& rank, FlatVector<Flow> recorded, LabelId linkLabel, const Job& job)
{
    rank.recordedFlowCount = std::ssize(recorded);
    FlatVector<Keyed> order;
    const auto sortFlowsBy = [&](const FlatVector<Flow>& flows, SliceId Flow::* end) {
        order.resize(flows.size());
        for (std::uint32_t i = 0; i < flows.size(); ++i)
            order[i] = {static_cast<std::uint32_t>(flows[i].*end), i};
        sortByKey(order);
        job.check();
    };
    sortFlowsBy(recorded, &Flow::to);

    rank.flows.reserve(recorded.size());
    const Keyed* next = order.begin();
    const auto takeUpTo = [&](std::size_t id) {
        for (; next != order.end() && next->key <= id; ++next)
            rank.flows.push_back(recorded[next->value]);
    };
    for (Track& track : rank.tracks) {
        if (track.isDerived() || track.info.side != Side::Device)
            continue;
        for (Slice& slice : track.slices) {
            const SliceId id = track.idOf(slice);
            takeUpTo(indexOf(id));
            bool hasLaunch = false;
            SliceId hostOperator = SliceId::None;
            for (const Flow* after = rank.flows.end(); after != rank.flows.begin() && after[-1].to == id; --after) {
                const Flow* flow = after - 1;
                if (flow->kind == FlowKind::Launch && slice.launcher == SliceId::None && flow->from != id)
                    slice.launcher = flow->from;
                hasLaunch = hasLaunch || flow->from == slice.launcher;
                hostOperator = flow->kind == FlowKind::Operator && flow->from != id ? flow->from : hostOperator;
            }
            if (slice.launcher == SliceId::None) {
                slice.launcher = hostOperator;
            } else if (!hasLaunch && rank.role(slice) != Role::SubTask) {
                rank.flows.push_back({slice.launcher, id, rank.slice(slice.launcher).startNs, slice.startNs, linkLabel,
                                      FlowKind::Launch, false});
            }
        }
    }
    takeUpTo(indexOf(SliceId::None));
    recorded = {};

    sortFlowsBy(rank.flows, &Flow::from);
    rank.flowsBySource.resize(order.size());
    std::ranges::transform(order, rank.flowsBySource.begin(), &Keyed::value);
}

} // namespace

void sortFlowPoints(std::span<FlowPoint> points, std::span<const Label> labels, const Job& job)
{
    const auto rest = [&](const FlowPoint& point) {
        return std::tuple(labels[indexOf(point.label)].category, point.timeNs, FlowPoint::Phase(point.phase));
    };
    const auto less = [&](const FlowPoint& a, const FlowPoint& b) {
        return a.id != b.id ? a.id < b.id : rest(a) < rest(b);
    };
    adaptiveSort(points, less, job);
}

void bindFlows(Rank& rank, FlatVector<FlowPoint> points, const FlowContext& context, const Job& job)
{
    constexpr std::size_t kLeastPartPoints = 50'000;
    std::vector<FlatVector<Flow>> parts(
        std::min<std::size_t>(points.size() / kLeastPartPoints + 1, std::size_t{2} * workerCount()));
    const auto startOfPart = [&](std::size_t part) {
        const FlowPoint* start = points.begin() + points.size() * part / parts.size();
        while (start != points.begin() && start != points.end() && start->id == start[-1].id)
            ++start;
        return start;
    };
    parallelFor(parts.size() + 1, [&](std::size_t task) {
        if (task == 0)
            joinLinks(rank, job);
        else
            parts[task - 1] = pairFlowPoints(rank, {startOfPart(task - 1), startOfPart(task)}, context, job);
    });
    points = {};
    for (FlatVector<Flow>& part : std::span(parts).subspan(1))
        parts[0].append(std::exchange(part, {}));
    storeFlows(rank, std::move(parts[0]), context.linkLabel, job);
}

} // namespace stepscope
