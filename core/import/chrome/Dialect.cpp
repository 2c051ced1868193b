#include "core/import/chrome/Dialect.h"

namespace stepscope::chrome {
namespace {

void dropKnownSlices(FlatVector<Slice>& incoming, const FlatVector<Slice>& known, const Rank& rank)
{
    const auto [first, last] = std::ranges::minmax(incoming, {}, &Slice::startNs);
    const auto identity = [&](const Slice& slice) {
        return std::tuple(slice.startNs, slice.durationNs, rank.label(slice).name);
    };
    std::vector<std::tuple<TimeNs, TimeNs, StringId>> candidates;
    for (const Slice& slice : known) {
        if (slice.startNs >= first.startNs && slice.startNs <= last.startNs)
            candidates.push_back(identity(slice));
    }
    std::ranges::sort(candidates);
    const auto isKnown = [&](const Slice& slice) { return std::ranges::binary_search(candidates, identity(slice)); };
    incoming.resize(incoming.size() - std::ranges::remove_if(incoming, isKnown).size());
}

void renumberFlowPoints(FlatVector<FlowPoint>& points, std::span<const std::optional<TrackId>> tracks)
{
    std::uint32_t next = 0;
    if (std::ranges::all_of(tracks,
                            [&](std::optional<TrackId> track) { return track == static_cast<TrackId>(next++); }))
        return;
    std::size_t kept = 0;
    for (FlowPoint point : points) {
        if (const std::optional<TrackId> track = tracks[point.track]) {
            point.track = static_cast<std::uint32_t>(*track) & 0xffffffU;
            points[kept++] = point;
        }
    }
    points.resize(kept);
}

void moveThreads(Trace& trace, RankBuilder& builder, bool mayRepeat)
{
    TraceContent& content = trace.content;
    std::vector<std::optional<TrackId>> tracks;
    for (TraceThread& thread : content.threads) {
        tracks.push_back(thread.isWanted ? std::optional(builder.track(thread.info, thread.kind)) : std::nullopt);
        if (!thread.isWanted || thread.slices.empty())
            continue;
        const TrackId track = *tracks.back();
        if (!thread.device.empty())
            trace.devices.add(thread.device, track);
        if (const FlatVector<Slice>& known = builder.rank().track(track).slices; mayRepeat && !known.empty())
            dropKnownSlices(thread.slices, known, builder.rank());
        builder.addSlices(track, std::move(thread.slices));
    }

    renumberFlowPoints(content.flowPoints, tracks);
    if (builder.flowPoints().empty())
        builder.flowPoints() = std::move(content.flowPoints);
    else
        builder.flowPoints().append(content.flowPoints);
}

void moveSeries(TraceContent& content, const TraceNames& names, RankBuilder& builder, bool areCollapsed)
{
    for (TraceSeries& series : content.series) {
        TrackInfo info = names.processOf(series.pid);
        info.collapsed = areCollapsed;
        info.name = series.key == "value" ? series.eventName : series.eventName + " (" + series.key + ")";
        Counter& counter = builder.counterAt(builder.counter(info, CounterUnit::Plain, false));
        counter.eventName = series.eventName;
        counter.key = series.key;
        if (counter.samples.empty())
            counter.samples = std::move(series.samples);
        else
            counter.samples.append(series.samples);
    }
}

} // namespace

void dropProcesses(TraceContent& content, const std::set<std::string>& pids)
{
    for (TraceThread& thread : content.threads) {
        if (pids.contains(thread.pid)) {
            thread.isWanted = false;
            thread.slices = {};
        }
    }
    std::erase_if(content.series, [&](const TraceSeries& series) { return pids.contains(series.pid); });
}

void moveIntoBuilder(Trace& trace, RankBuilder& builder, const MoveOptions& options)
{
    moveThreads(trace, builder, options.dropsRepeats);
    moveSeries(trace.content, trace.names, builder, options.collapsesCounters);
}

} // namespace stepscope::chrome
