#include "core/model/Occurrences.h"

#include "core/base/AdaptiveSort.h"

namespace stepscope {

std::vector<Occurrence> occurrencesOf(const Rank& rank, Side side, const std::function<bool(LabelId)>& counts)
{
    std::vector<bool> isCounted(rank.labels.size());
    std::uint32_t roles = 0;
    for (std::size_t index = 0; index < rank.labels.size(); ++index) {
        isCounted[index] = counts(static_cast<LabelId>(index));
        roles |= isCounted[index] ? roleBit(rank.labels[index].role) : 0;
    }
    std::vector<Occurrence> occurrences;
    for (const Track& track : rank.tracks) {
        if (track.isDerived() || track.info.side != side || (track.roles & roles) == 0 || !rank.isAligned(track.info))
            continue;
        for (const Slice& slice : track.slices) {
            if (isCounted[indexOf(slice.label)])
                occurrences.push_back({slice.range(), slice.label});
        }
    }
    adaptiveSort<Occurrence>(occurrences, [](const Occurrence& a, const Occurrence& b) {
        return std::pair(a.range.startNs, b.range.endNs) < std::pair(b.range.startNs, a.range.endNs);
    });
    return occurrences;
}

std::vector<Occurrence> outermostOf(std::vector<Occurrence> occurrences)
{
    std::size_t kept = 0;
    for (const Occurrence& each : occurrences) {
        const TimeRange last = kept == 0 ? TimeRange() : occurrences[kept - 1].range;
        if (kept == 0 || (each.range.startNs >= last.endNs && each.range.startNs > last.startNs))
            occurrences[kept++] = each;
    }
    occurrences.resize(kept);
    return occurrences;
}

std::vector<TimeNs> issueTimes(const Rank& rank, const DeviceTasks& tasks)
{
    std::vector<TimeNs> timesNs;
    for (const DeviceTask& task : tasks.all()) {
        if (const auto timeNs = rank.issuedNs(*task.track, *task.slice))
            timesNs.push_back(*timeNs);
    }
    adaptiveSort<TimeNs>(timesNs, std::less());
    return timesNs;
}

std::vector<Step> stepsBetween(std::span<const Occurrence> occurrences, StepSource source, std::optional<TimeNs> endNs)
{
    std::vector<Step> steps;
    for (std::size_t index = 0; index < occurrences.size(); ++index) {
        const std::optional<TimeNs> nextNs =
            index + 1 < occurrences.size() ? occurrences[index + 1].range.startNs : endNs;
        if (!nextNs)
            break;
        const TimeRange marker{occurrences[index].range.startNs, *nextNs};
        steps.push_back({.number = std::ssize(steps) + 1, .range = marker, .marker = marker, .source = source});
    }
    return steps;
}

} // namespace stepscope
