#include "core/analysis/inspect/Info.h"

#include "core/table/TableText.h"

namespace stepscope {
namespace {

RankInfo infoOf(const Rank& rank, const Scope& scope)
{
    RankInfo info{rank.number, rank.format, rank.deviceName, rank.summaryOf};
    info.clocks = rank.clocks;
    info.facts = rank.facts;
    const bool isWhole = !scope.steps && !scope.time;
    const TimeRange window = scope.window(rank);
    for (const Track& track : rank.tracks) {
        std::int64_t instants = isWhole ? track.instantCount : 0;
        std::int64_t slices = isWhole ? std::ssize(track.slices) - instants : 0;
        if (!isWhole) {
            for (const Slice& slice : track.slices)
                (rank.role(slice) == Role::Instant ? instants : slices) += scope.hasSlice(rank, track, slice) ? 1 : 0;
        }
        info.tracks.push_back({rank.number, track.info.process, track.info.name, track.info.side, track.isDerived(),
                               rank.isAligned(track.info), slices});
        if (track.isDerived())
            continue;
        info.sliceCount += slices;
        info.instantCount += instants;
        info.streamCount += track.hasDeviceWork() ? 1 : 0;
        info.threadCount += track.info.side == Side::Host && !track.info.collapsed ? 1 : 0;
    }
    for (const Counter& counter : rank.counters) {
        if (!counter.derived)
            info.sampleCount +=
                static_cast<std::int64_t>(counter.firstFrom(window.endNs) - counter.firstFrom(window.startNs));
    }
    info.flowCount = isWhole ? rank.recordedFlowCount : std::ranges::count_if(rank.flows, [&](const Flow& flow) {
        return flow.recorded && window.contains(flow.fromNs);
    });
    info.stepCount = std::ranges::count_if(rank.steps, [&](const Step& step) { return scope.hasStep(rank, step); });
    if (rank.span && (isWhole || !window.empty()))
        info.span = rank.span->intersected(window);
    return info;
}

Table tracksTable(std::vector<TrackSummary> tracks, Audience rankAudience)
{
    return TableOf(std::move(tracks))
        .add("rank", msg("Rank"), CellKind::Number, &TrackSummary::rank, rankAudience)
        .add("process", msg("Process"), CellKind::Text, &TrackSummary::process)
        .add("name", msg("Track"), CellKind::Text, &TrackSummary::name)
        .add("side", msg("Side"), CellKind::Text, [](const TrackSummary& track) { return sideKey(track.side); })
        .add("derived", msg("Derived"), CellKind::Flag, &TrackSummary::isDerived)
        .add("aligned", msg("Aligned"), CellKind::Flag, &TrackSummary::isAligned, Audience::Scripts)
        .add(
            "unaligned", msg("Unaligned"), CellKind::Flag, [](const TrackSummary& track) { return !track.isAligned; },
            Audience::People)
        .add("slices", msg("Slices"), CellKind::Count, &TrackSummary::sliceCount)
        .build();
}

using RankClock = std::pair<int, Clock>;

Table tableOfClocks(std::span<const RankInfo> ranks, Audience rankAudience)
{
    std::vector<RankClock> rows;
    for (const RankInfo& rank : ranks) {
        for (const Clock& clock : rank.clocks)
            rows.emplace_back(rank.rank, clock);
    }
    return TableOf(std::move(rows))
        .add("rank", msg("Rank"), CellKind::Number, &RankClock::first, rankAudience)
        .add("name", msg("Clock"), CellKind::Text, [](const RankClock& row) { return row.second.name; })
        .add("offset_ns", msg("Offset (ns)"), CellKind::Count, [](const RankClock& row) { return row.second.offsetNs; })
        .add("basis", msg("Basis"), CellKind::Text, [](const RankClock& row) { return row.second.basis; })
        .build();
}

} // namespace

std::vector<RankInfo> rankInfos(const RankSet& ranks, const Scope& scope, const Job& job)
{
    std::vector<RankInfo> infos;
    ranks.forEach(job, [&](const RankPtr& rank) { infos.push_back(infoOf(*rank, scope)); });
    return infos;
}

Table ranksTable(std::vector<RankInfo> ranks)
{
    const auto text = [](std::string RankInfo::* member) {
        return [member](const RankInfo& info) { return (info.*member).empty() ? Cell() : info.*member; };
    };
    return TableOf(std::move(ranks))
        .add("rank", msg("Rank"), CellKind::Number, &RankInfo::rank)
        .add("format", msg("Format"), CellKind::Text, &RankInfo::format)
        .add("device", msg("Device"), CellKind::Text, text(&RankInfo::deviceName))
        .add("slices", msg("Slices"), CellKind::Count, &RankInfo::sliceCount)
        .add("instants", msg("Instants"), CellKind::Count, &RankInfo::instantCount)
        .add("counter_samples", msg("Counter samples"), CellKind::Count, &RankInfo::sampleCount)
        .add("flows", msg("Flows"), CellKind::Count, &RankInfo::flowCount)
        .add("steps", msg("Steps"), CellKind::Count, &RankInfo::stepCount)
        .add(
            "start_ns", msg("Start"), CellKind::Instant,
            [](const RankInfo& info) { return info.span ? info.span->startNs : Cell(); }, Audience::Scripts)
        .add(
            "end_ns", msg("End"), CellKind::Instant,
            [](const RankInfo& info) { return info.span ? info.span->endNs : Cell(); }, Audience::Scripts)
        .add(
            "span_ns", msg("Span"), CellKind::Duration,
            [](const RankInfo& info) { return info.span ? info.span->durationNs() : Cell(); }, Audience::People)
        .add("summary_of", msg("Full profile"), CellKind::Text, text(&RankInfo::summaryOf))
        .add(
            "clocks", msg("Clocks"), CellKind::Json,
            [](const RankInfo& info) { return jsonRows(tableOfClocks({&info, 1}, Audience::People)); },
            Audience::Scripts)
        .add(
            "tracks", msg("Tracks"), CellKind::Json,
            [](const RankInfo& info) { return jsonRows(tracksTable(info.tracks, Audience::People)); },
            Audience::Scripts)
        .build();
}

Table clocksTable(const std::vector<RankInfo>& ranks)
{
    return tableOfClocks(ranks, Audience::All);
}

Report infoReport(const std::vector<RankInfo>& ranks)
{
    std::vector<TrackSummary> tracks;
    for (const RankInfo& rank : ranks)
        tracks.insert(tracks.end(), rank.tracks.begin(), rank.tracks.end());
    return {{},
            {{"ranks", msg("Ranks"), ranksTable(ranks)},
             {"clocks", msg("Clocks"), clocksTable(ranks), Audience::People},
             {"tracks", msg("Tracks"), tracksTable(std::move(tracks), Audience::All), Audience::People}}};
}

} // namespace stepscope
