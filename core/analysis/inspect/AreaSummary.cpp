#include "core/analysis/inspect/AreaSummary.h"

#include "core/model/Lanes.h"

#include <tsl/robin_map.h>

namespace stepscope {
namespace {

struct AreaRow {
    std::string name;
    std::int64_t count = 0;
    TimeNs totalNs = 0;
    TimeNs insideNs = 0;
    Target longest;

    void add(const AreaRow& other)
    {
        if (count == 0 || other.longest.range.durationNs() > longest.range.durationNs())
            longest = other.longest;
        count += other.count;
        totalNs = saturatingAdd(totalNs, other.totalNs);
        insideNs = saturatingAdd(insideNs, other.insideNs);
    }
};

using AreaRowsByLabel = tsl::robin_map<LabelId, AreaRow>;

void addTrackToArea(const Rank& rank, const Track& track, TimeRange range, AreaRowsByLabel& rows, const Job& job)
{
    const auto add = [&](const Slice& slice) {
        job.check();
        rows[slice.label].add({{},
                               1,
                               slice.durationNs,
                               slice.range().intersected(range).durationNs(),
                               {rank.number, slice.range(), track.idOf(slice)}});
    };
    // In each lane at most one slice reaches in from before the range.
    for (std::size_t lane = 0; lane < track.lanes.size(); ++lane) {
        const std::span<const std::uint32_t> indexes = laneSlices(track, lane);
        const auto next = std::ranges::partition_point(
            indexes, [&](std::uint32_t index) { return track.slices[index].startNs < range.startNs; });
        if (next != indexes.begin() && track.slices[next[-1]].endNs() > range.startNs)
            add(track.slices[next[-1]]);
    }
    std::ranges::for_each(slicesStartingIn(track, range), add);
}

} // namespace

AreaSummary summarizeArea(const std::vector<RankPtr>& ranks, const Scope& area, const Job& job)
{
    tsl::robin_map<std::string_view, AreaRow> byName;
    for (const RankPtr& rank : ranks) {
        AreaRowsByLabel byLabel;
        for (const Track& track : rank->tracks) {
            if (area.tracks.empty() ? !track.isDerived() : area.hasTrack(*rank, track))
                addTrackToArea(*rank, track, area.timeOn(*rank), byLabel, job);
        }
        for (const auto& [label, row] : byLabel) {
            if (rank->label(label).role != Role::Instant)
                byName[rank->text(rank->label(label).name)].add(row);
        }
    }
    AreaRow all;
    std::vector<AreaRow> rows;
    for (const auto& [name, row] : byName) {
        rows.push_back(row);
        rows.back().name = name;
        all.add(row);
    }
    std::ranges::sort(rows, [](const AreaRow& a, const AreaRow& b) {
        return std::tie(b.totalNs, a.name) < std::tie(a.totalNs, b.name);
    });
    const double wholeNs = std::max(1.0, static_cast<double>(all.totalNs));
    Table table = TableOf(std::move(rows))
                      .add("name", msg("Name"), CellKind::Text, &AreaRow::name)
                      .add("count", msg("Count"), CellKind::Count, &AreaRow::count)
                      .add("total_ns", msg("Total"), CellKind::Duration, &AreaRow::totalNs)
                      .add("inside_ns", msg("Within the area"), CellKind::Duration, &AreaRow::insideNs)
                      .add("avg_ns", msg("Average"), CellKind::Duration,
                           [](const AreaRow& row) { return row.totalNs / row.count; })
                      .add("max_ns", msg("Longest"), CellKind::Duration,
                           [](const AreaRow& row) { return row.longest.range.durationNs(); })
                      .add("percent", msg("Share"), CellKind::Percent,
                           [wholeNs](const AreaRow& row) { return 100 * static_cast<double>(row.totalNs) / wholeNs; })
                      .leadsTo([](const AreaRow& row) { return row.longest; })
                      .build();
    return {all.count, all.totalNs, all.insideNs, std::move(table)};
}

} // namespace stepscope
