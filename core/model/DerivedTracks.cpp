#include "core/model/DerivedTracks.h"

#include "core/base/AdaptiveSort.h"
#include "core/base/Text.h"
#include "core/model/Intervals.h"
#include "core/model/Lanes.h"
#include "core/model/LaunchQueue.h"
#include "core/model/StepWindows.h"
#include "core/model/Unrecorded.h"

#include <unordered_map>

namespace stepscope {
namespace {

/// Producers write zero times for events that they lost. No clock that they use reads less than this.
constexpr TimeNs kEarliestRealNs = 60'000'000'000;
constexpr std::size_t kSuspiciouslyManyCovered = 1000;
constexpr std::size_t kDeepestScope = 32;

void include(std::optional<TimeRange>& span, TimeRange range)
{
    span = span.value_or(range).united(range);
}

void findSpan(Rank& rank, RankBuilder& builder)
{
    std::int64_t zeroCount = 0;
    for (const bool alignedOnly : {true, false}) {
        for (const Track& track : rank.tracks) {
            if (alignedOnly && !rank.isAligned(track.info))
                continue;
            const Slice* first = std::ranges::find_if(
                track.slices, [](const Slice& slice) { return slice.startNs != 0 || slice.durationNs != 0; });
            zeroCount += first - track.slices.begin();
            for (std::size_t lane = 0; first != track.slices.end() && lane < track.lanes.size(); ++lane)
                include(rank.span, {first->startNs, track.slices[laneSlices(track, lane).back()].endNs()});
        }
        for (const Counter& counter : rank.counters) {
            const Sample* first = std::ranges::find_if(counter.samples, [](Sample s) { return s.timeNs != 0; });
            if (first != counter.samples.end() && (!alignedOnly || rank.isAligned(counter.info)))
                include(rank.span, {first->timeNs, counter.samples.back().timeNs});
        }
        for (const Step& step : rank.steps)
            include(rank.span, step.range.united(step.marker));
        if (rank.span || zeroCount > 0)
            break;
    }
    if (zeroCount > 0 && rank.span && rank.span->startNs >= kEarliestRealNs) {
        builder.diagnostics().warn(
            "zero-times", builder.currentFile(),
            msg("Events with no start and no duration are left out of spans and the first view."), zeroCount);
    } else if (zeroCount > 0) {
        include(rank.span, {0, 0});
    }
}

Track emptyDerivedTrack(TrackKind kind)
{
    Track track{.info = {.process = std::string(kDerivedProcess), .side = Side::Device}, .kind = kind};
    track.info.name = track.title().pattern;
    return track;
}

LabelId derivedLabel(RankBuilder& builder, std::string_view name)
{
    return builder.label({.name = builder.intern(name), .category = builder.intern("derived"), .role = Role::Summary});
}

Track trackOfRanges(RankBuilder& builder, TrackKind kind, const Intervals& ranges)
{
    Track track = emptyDerivedTrack(kind);
    const LabelId label = derivedLabel(builder, track.info.name);
    track.slices.reserve(ranges.size());
    for (const TimeRange range : ranges)
        track.slices.push_back({.startNs = range.startNs, .durationNs = range.durationNs(), .label = label});
    return track;
}

Track stepTrack(RankBuilder& builder)
{
    Track track = emptyDerivedTrack(TrackKind::Steps);
    for (const Step& step : builder.rank().steps) {
        track.slices.push_back({.startNs = step.range.startNs,
                                .durationNs = step.range.durationNs(),
                                .label = derivedLabel(builder, "Step " + std::to_string(step.number))});
    }
    return track;
}

std::vector<const Slice*> scopedOperators(const Rank& rank)
{
    std::vector<const Slice*> result;
    for (const Role role : {Role::Kernel, Role::HostOperator}) {
        const auto isScoped = [role](const Label& label) {
            return label.role == role && label.scope != StringId::Empty;
        };
        if (!result.empty() || std::ranges::none_of(rank.labels, isScoped))
            continue;
        for (const Track& track : rank.tracks) {
            if (!track.has(role) || !rank.isAligned(track.info))
                continue;
            for (const Slice& slice : track.slices) {
                if (isScoped(rank.label(slice)))
                    result.push_back(&slice);
            }
        }
    }
    adaptiveSort<const Slice*>(result, [](const Slice* a, const Slice* b) { return a->startNs < b->startNs; });
    return result;
}

/// Each level of a scope runs for as long as the operators that follow each other in a step share it.
Track scopeTrack(RankBuilder& builder)
{
    const Rank& rank = builder.rank();
    Track track = emptyDerivedTrack(TrackKind::Scopes);
    std::unordered_map<StringId, std::vector<LabelId>> levelsOfScope;
    std::vector<std::size_t> open;
    const Step* openStep = nullptr;
    const auto endAt = [&](std::size_t index, TimeNs endNs) {
        track.slices[index].durationNs = endNs - track.slices[index].startNs;
    };
    for (const Slice* slice : scopedOperators(rank)) {
        const StringId scope = rank.label(*slice).scope;
        std::vector<LabelId>& levels = levelsOfScope[scope];
        if (levels.empty()) {
            const std::string path(rank.text(scope));
            for (const std::string_view level : split(path, '/')) {
                if (levels.size() < kDeepestScope)
                    levels.push_back(derivedLabel(builder, level));
            }
        }
        std::size_t shared = 0;
        if (const Step* step = rank.stepAt(slice->startNs); std::exchange(openStep, step) == step) {
            while (shared < std::min(open.size(), levels.size()) && track.slices[open[shared]].label == levels[shared])
                ++shared;
        }
        for (; open.size() > shared; open.pop_back())
            endAt(open.back(), std::min(track.slices[open.back()].endNs(), slice->startNs));
        while (open.size() < levels.size()) {
            track.slices.push_back({.startNs = slice->startNs, .label = levels[open.size()]});
            open.push_back(track.slices.size() - 1);
        }
        for (const std::size_t index : open)
            endAt(index, std::max(track.slices[index].endNs(), slice->endNs()));
    }
    return track;
}

struct DeviceActivity {
    Intervals compute;
    Intervals communication;
    std::optional<TimeRange> span; ///< Of copies too.
};

DeviceActivity deviceActivity(RankBuilder& builder)
{
    const Rank& rank = builder.rank();
    DeviceActivity activity;
    for (const Track& track : rank.tracks) {
        if (!track.hasDeviceWork() || !rank.isAligned(track.info))
            continue;
        const Slice* cover = nullptr;
        std::size_t covered = 0;
        for (const Slice& slice : track.slices) {
            const Role role = rank.role(slice);
            if (!isDeviceWork(role) || slice.durationNs == 0)
                continue;
            include(activity.span, slice.range());
            if (role != Role::Copy)
                (role == Role::Kernel ? activity.compute : activity.communication).push_back(slice.range());
            if (cover == nullptr || slice.endNs() > cover->endNs()) {
                cover = &slice;
                covered = 0;
            } else if (++covered == kSuspiciouslyManyCovered) {
                builder.diagnostics().warn(
                    "covering-kernel", builder.currentFile(),
                    msg("The kernel %1 covers %2 or more later ones on its stream. Its duration is probably wrong, and it inflates the totals.",
                        rank.name(*cover), kSuspiciouslyManyCovered));
            }
        }
    }
    unite(activity.compute);
    unite(activity.communication);
    return activity;
}

} // namespace

std::vector<Track> deriveTracks(Rank& rank, RankBuilder& builder, const MarkerChoice& choice, const Job& job)
{
    // The steps need nothing from the other two, which only read the tracks.
    std::optional<DeviceTasks> tasks;
    Diagnostics ofSteps;
    FlatVector<Sample> launchQueue;
    DeviceActivity activity;
    parallelFor(2, [&](std::size_t part) {
        if (part == 0) {
            findMarkers(rank, tasks.emplace(rank, job), choice, ofSteps);
            findWindows(rank, *tasks);
        } else {
            launchQueue = launchQueueSamples(rank, job);
            activity = deviceActivity(builder);
        }
    });
    for (Diagnostic diagnostic : ofSteps.all()) {
        diagnostic.file = pathText(builder.currentFile());
        builder.diagnostics().add(std::move(diagnostic));
    }
    findSpan(rank, builder);
    addLaunchQueue(std::move(launchQueue), builder);
    job.check();

    std::optional<TimeRange> steps;
    for (const Step& step : rank.steps)
        include(steps, step.range.united(step.marker));
    std::optional<TimeRange> whole = activity.span;
    if (steps)
        include(whole, *steps);
    rank.workSpan = whole ? whole : rank.span;
    if (steps) {
        // Start-up kernels may lie minutes before the first step, while the last step's kernels run a little past it.
        const TimeNs slackNs = std::min(rank.steps.back().range.durationNs(), whole->endNs - steps->endNs);
        rank.workSpan = {steps->startNs, steps->endNs + slackNs};
    }

    std::vector<Track> tracks;
    tracks.push_back(stepTrack(builder));
    tracks.push_back(scopeTrack(builder));
    if (!activity.span)
        return tracks;
    // Where only collectives were recorded, the time between them is unknown rather than idle.
    Intervals idle;
    Intervals unrecorded;
    if (!activity.compute.empty() || activity.communication.empty()) {
        idle = subtracted(subtracted({&*whole, 1}, activity.compute), activity.communication);
        unrecorded = unrecordedTime(rank, *tasks, idle);
        idle = subtracted(idle, unrecorded);
    }
    tasks.reset(); // The tracks can then take their memory.
    tracks.push_back(trackOfRanges(builder, TrackKind::Compute, activity.compute));
    tracks.push_back(trackOfRanges(builder, TrackKind::Communication, activity.communication));
    tracks.push_back(
        trackOfRanges(builder, TrackKind::ExposedCommunication, subtracted(activity.communication, activity.compute)));
    tracks.push_back(trackOfRanges(builder, TrackKind::Idle, idle));
    tracks.push_back(trackOfRanges(builder, TrackKind::Unrecorded, unrecorded));
    return tracks;
}

} // namespace stepscope
