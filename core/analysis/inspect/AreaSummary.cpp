#include "core/analysis/inspect/AreaSummary.h"

#include "core/model/Lanes.h"

#include <tsl/robin_map.h>

#include <queue>

namespace stepscope {
namespace {

bool countsAsWork(Role role)
{
    return isDeviceWork(role) || role == Role::HostOperator || role == Role::RuntimeCall || role == Role::Other;
}

/// The length of the union of ranges that come in the order of their starts.
struct Coverage {
    TimeNs totalNs = 0;
    TimeNs reachNs = std::numeric_limits<TimeNs>::min();

    /// Gives the time that `range` adds.
    TimeNs add(TimeRange range)
    {
        const TimeNs addedNs = std::max(range.endNs, reachNs) - std::max(range.startNs, reachNs);
        reachNs = std::max(reachNs, range.endNs);
        totalNs = saturatingAdd(totalNs, addedNs);
        return addedNs;
    }
};

struct AreaRow {
    std::string name;
    Role role = Role::Other;
    std::int64_t count = 0;
    TimeNs totalNs = 0;
    TimeNs insideNs = 0;
    TimeNs selfNs = 0;
    Coverage wall;
    Target longest;
};

/// Goes through the slices of one track that touch a range, in the order of their starts.
class AreaCursor {
public:
    AreaCursor(const Rank& rank, const Track& track, TimeRange range, TimeNs shiftNs)
        : m_rank(&rank), m_track(&track), m_range(range), m_shiftNs(shiftNs),
          m_starting(slicesStartingIn(track, range)), m_children(track.lanes.size())
    {
        // In each lane at most one slice reaches in from before the range.
        for (std::size_t lane = 0; lane < track.lanes.size(); ++lane) {
            const std::span<const std::uint32_t> indexes = laneSlices(track, lane);
            const auto next = std::ranges::partition_point(
                indexes, [&](std::uint32_t index) { return track.slices[index].startNs < range.startNs; });
            if (next != indexes.begin() && track.slices[next[-1]].endNs() > range.startNs)
                m_reachingIn.push_back(next[-1]);
        }
        std::ranges::sort(m_reachingIn, std::greater());
    }

    [[nodiscard]] const Rank& rank() const { return *m_rank; }
    [[nodiscard]] const Track& track() const { return *m_track; }
    [[nodiscard]] bool atEnd() const { return m_reachingIn.empty() && m_starting.empty(); }
    [[nodiscard]] const Slice& slice() const
    {
        return m_reachingIn.empty() ? m_starting.front() : m_track->slices[m_reachingIn.back()];
    }
    /// The slice's part within the range, on the clock that all ranks share.
    [[nodiscard]] TimeRange inside() const
    {
        const TimeRange part = slice().range().intersected(m_range);
        return {saturatingAdd(part.startNs, m_shiftNs), saturatingAdd(part.endNs, m_shiftNs)};
    }
    /// What the children of a slice cover. A lane has one open slice at a time.
    [[nodiscard]] Coverage& childrenOf(const Slice& open) { return m_children[open.lane]; }

    void advance()
    {
        if (m_reachingIn.empty())
            m_starting = m_starting.subspan(1);
        else
            m_reachingIn.pop_back();
    }

private:
    const Rank* m_rank;
    const Track* m_track;
    TimeRange m_range;
    TimeNs m_shiftNs;
    std::vector<std::uint32_t> m_reachingIn; ///< The next is the last.
    std::span<const Slice> m_starting;
    std::vector<Coverage> m_children;
};

/// Takes the slices of all tracks in the order of their starts, which is what wall time needs.
class AreaTally {
public:
    void add(AreaCursor& cursor)
    {
        const Slice& slice = cursor.slice();
        const TimeRange inside = cursor.inside();
        cursor.childrenOf(slice) = {};
        if (cursor.rank().role(slice) == Role::Instant)
            return;
        AreaRow& row = rowOf(cursor.rank().label(slice), cursor.rank());
        if (row.count++ == 0 || slice.durationNs > row.longest.range.durationNs())
            row.longest = {cursor.rank().number, slice.range(), cursor.track().idOf(slice)};
        row.totalNs = saturatingAdd(row.totalNs, slice.durationNs);
        row.insideNs = saturatingAdd(row.insideNs, inside.durationNs());
        row.selfNs = saturatingAdd(row.selfNs, inside.durationNs());
        row.wall.add(inside);
        if (countsAsWork(row.role))
            m_work.add(inside);
        if (slice.parent != kNoParent) {
            const Slice& parent = cursor.track().slices[slice.parent];
            TimeNs& selfNs = rowOf(cursor.rank().label(parent), cursor.rank()).selfNs;
            selfNs = saturatingAdd(selfNs, -cursor.childrenOf(parent).add(inside));
        }
    }

    [[nodiscard]] TimeNs workWallNs() const { return m_work.totalNs; }
    [[nodiscard]] std::vector<AreaRow> takeRows() { return std::move(m_rows); }

private:
    AreaRow& rowOf(const Label& label, const Rank& rank)
    {
        if (const auto known = m_byLabel.find(&label); known != m_byLabel.end())
            return m_rows[known->second];
        const auto [named, isNew] = m_byName.try_emplace({rank.text(label.name), label.role}, m_rows.size());
        if (isNew)
            m_rows.push_back({.name = std::string(rank.text(label.name)), .role = label.role});
        m_byLabel[&label] = named->second;
        return m_rows[named->second];
    }

    struct LabelHash {
        std::size_t operator()(const Label* label) const { return std::hash<const Label*>()(label) / sizeof(Label); }
    };

    std::vector<AreaRow> m_rows;
    std::map<std::pair<std::string_view, Role>, std::size_t> m_byName;
    tsl::robin_map<const Label*, std::size_t, LabelHash> m_byLabel;
    Coverage m_work;
};

std::vector<AreaCursor> cursorsOf(const std::vector<RankPtr>& ranks, const Scope& area)
{
    std::vector<AreaCursor> cursors;
    for (const RankPtr& rank : ranks) {
        const auto shift = area.shiftsNs.find(rank->number);
        for (const Track& track : rank->tracks) {
            if (area.tracks.empty() ? !track.isDerived() : area.hasTrack(*rank, track))
                cursors.emplace_back(*rank, track, area.timeOn(*rank),
                                     shift == area.shiftsNs.end() ? 0 : shift->second);
        }
    }
    std::erase_if(cursors, std::mem_fn(&AreaCursor::atEnd));
    return cursors;
}

Table areaTable(std::vector<AreaRow> rows, TimeNs durationNs)
{
    const double areaNs = std::max(1.0, static_cast<double>(durationNs));
    double allNs = 0;
    for (const AreaRow& row : rows)
        allNs += static_cast<double>(row.totalNs);
    return TableOf(std::move(rows))
        .add("name", msg("Name"), CellKind::Text, &AreaRow::name)
        .add("role", msg("Kind"), CellKind::Text, [](const AreaRow& row) { return roleTitle(row.role).text(); })
        .add("count", msg("Count"), CellKind::Count, &AreaRow::count)
        .add("self_ns", msg("Self time"), CellKind::Duration, &AreaRow::selfNs)
        .add("wall_ns", msg("Wall time"), CellKind::Duration, [](const AreaRow& row) { return row.wall.totalNs; })
        .add("wall_percent", msg("Of the area"), CellKind::Percent,
             [areaNs](const AreaRow& row) { return 100 * static_cast<double>(row.wall.totalNs) / areaNs; })
        .add("total_ns", msg("Total, uncut"), CellKind::Duration, &AreaRow::totalNs)
        .add("avg_ns", msg("Average"), CellKind::Duration, [](const AreaRow& row) { return row.totalNs / row.count; })
        .add("max_ns", msg("Longest"), CellKind::Duration,
             [](const AreaRow& row) { return row.longest.range.durationNs(); })
        .add("inside_ns", {}, CellKind::Duration, &AreaRow::insideNs, Audience::Scripts)
        .add(
            "percent", {}, CellKind::Percent,
            [allNs](const AreaRow& row) { return 100 * static_cast<double>(row.totalNs) / std::max(1.0, allNs); },
            Audience::Scripts)
        .leadsTo([](const AreaRow& row) { return row.longest; })
        .build();
}

} // namespace

AreaSummary summarizeArea(const std::vector<RankPtr>& ranks, const Scope& area, const Job& job)
{
    std::vector<AreaCursor> cursors = cursorsOf(ranks, area);
    using Next = std::pair<TimeNs, std::size_t>; // A cursor's start, and its index.
    std::priority_queue<Next, std::vector<Next>, std::greater<>> queue;
    for (std::size_t index = 0; index < cursors.size(); ++index)
        queue.emplace(cursors[index].inside().startNs, index);
    AreaTally tally;
    while (!queue.empty()) {
        job.check();
        const std::size_t index = queue.top().second;
        queue.pop();
        tally.add(cursors[index]);
        cursors[index].advance();
        if (!cursors[index].atEnd())
            queue.emplace(cursors[index].inside().startNs, index);
    }

    AreaSummary summary{.wallNs = tally.workWallNs()};
    std::vector<AreaRow> rows = tally.takeRows();
    std::erase_if(rows, [](const AreaRow& row) { return row.count == 0; });
    for (const AreaRow& row : rows) {
        if (countsAsWork(row.role)) {
            summary.workCount += row.count;
            summary.selfNs = saturatingAdd(summary.selfNs, row.selfNs);
        }
    }
    std::ranges::sort(rows, {}, [](const AreaRow& row) {
        return std::tuple(!countsAsWork(row.role), -row.selfNs, std::string_view(row.name));
    });
    summary.byName = areaTable(std::move(rows), area.time.value_or(kAllTime).durationNs());
    return summary;
}

} // namespace stepscope
