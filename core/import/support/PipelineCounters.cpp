#include "core/import/support/PipelineCounters.h"

#include <fmt/format.h>

namespace stepscope {
namespace {

void extend(std::optional<TimeRange>& hull, TimeRange range)
{
    hull = hull.value_or(range).united(range);
}

std::optional<TimeRange> alignedEvents(const Rank& rank)
{
    std::optional<TimeRange> hull;
    for (const Track& track : rank.tracks) {
        const auto offsetNs = rank.clocks[indexOf(track.info.clock)].offsetNs;
        if (!offsetNs)
            continue;
        for (const Slice& slice : track.slices)
            extend(hull, {saturatingAdd(slice.startNs, *offsetNs), saturatingAdd(slice.endNs(), *offsetNs)});
    }
    for (const Step& step : rank.steps)
        extend(hull, step.range);
    return hull;
}

std::optional<TimeRange> pipelineTimes(const Resources& resources)
{
    std::optional<TimeRange> hull;
    for (const CpuSeries& series : resources.cpuSeries) {
        if (!series.values.samples.empty())
            extend(hull, {series.values.samples.front().timeNs, series.values.samples.back().timeNs + 1});
    }
    for (const QueueRecord& record : resources.pipeline.hostQueue) {
        if (record.timeNs)
            extend(hull, {*record.timeNs, *record.timeNs + 1});
    }
    return hull;
}

void copyToTimeline(const Counter& series, const TrackInfo& info, RankBuilder& builder)
{
    if (!series.samples.empty())
        builder.counterAt(builder.counter(info, series.unit, true)).samples.append(series.samples);
}

void addQueueCounter(std::span<const QueueRecord> records, const TrackInfo& info, RankBuilder& builder)
{
    Counter sizes;
    for (const QueueRecord& record : records) {
        if (record.timeNs)
            sizes.samples.push_back({*record.timeNs, static_cast<double>(record.size)});
    }
    copyToTimeline(sizes, info, builder);
}

} // namespace

void addPipelineCounters(ClockId hostClock, RankBuilder& builder)
{
    const Rank& rank = builder.rank();
    Pipeline& pipeline = builder.resources().pipeline;
    addQueueCounter(pipeline.deviceQueue, {.process = "Device queue", .name = "Size", .side = Side::Device}, builder);

    const auto offsetNs = rank.clocks[indexOf(hostClock)].offsetNs;
    const auto own = pipelineTimes(rank.resources);
    const auto events = own ? alignedEvents(rank) : std::nullopt;
    if (!offsetNs || !events || !isValidTime(*offsetNs) || !events->overlaps(own->shifted(*offsetNs)))
        return;
    pipeline.offsetNs = offsetNs;
    const ClockId clock = builder.addClock(
        {"pipeline", offsetNs,
         msg("Taken to be the host's clock, on which its samples overlap the run. It counts whole milliseconds.")});

    addQueueCounter(pipeline.hostQueue, {.process = "Data pipeline", .name = "Host queue", .clock = clock, .order = -1},
                    builder);
    for (const PipelineOperator& one : pipeline.operators) {
        if (pipeline.operatorsTimed) {
            copyToTimeline(one.queue,
                           {.process = "Data pipeline",
                            .name = fmt::format("{} {} queue", one.type, one.id),
                            .clock = clock,
                            .order = one.id},
                           builder);
        }
    }
    for (const CpuSeries& series : rank.resources.cpuSeries) {
        const std::string owner = series.operatorId ? fmt::format("op {}", *series.operatorId) : series.scope;
        copyToTimeline(
            series.values,
            {.process = "CPU utilization", .name = owner + " " + series.metric, .clock = clock, .collapsed = true},
            builder);
    }
}

} // namespace stepscope
