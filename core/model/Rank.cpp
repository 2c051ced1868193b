#include "core/model/Rank.h"

#include "core/base/Gallop.h"

namespace stepscope {

Message Track::title() const
{
    switch (kind) {
    case TrackKind::Steps:
        return msg("Steps");
    case TrackKind::Scopes:
        return msg("Scopes");
    case TrackKind::Compute:
        return msg("Compute");
    case TrackKind::Communication:
        return msg("Communication");
    case TrackKind::ExposedCommunication:
        return msg("Exposed communication");
    case TrackKind::Idle:
        return msg("Idle");
    case TrackKind::Unrecorded:
        return msg("Not recorded");
    default:
        return verbatim(info.name);
    }
}

TrackId Rank::trackIdOf(SliceId id) const
{
    return static_cast<TrackId>(std::ranges::upper_bound(tracks, id, {}, &Track::firstSlice) - tracks.begin() - 1);
}

const Slice& Rank::slice(SliceId id) const
{
    const Track& owner = trackOf(id);
    return owner.slices[owner.indexOfSlice(id)];
}

SliceId Rank::parentOf(SliceId id) const
{
    const Track& owner = trackOf(id);
    const std::uint32_t parent = owner.slices[owner.indexOfSlice(id)].parent;
    return parent == kNoParent ? SliceId::None : owner.idAt(parent);
}

const Track* Rank::derivedTrack(TrackKind kind) const
{
    for (const Track& candidate : tracks) {
        if (candidate.kind == kind)
            return &candidate;
        if (!candidate.isDerived())
            break;
    }
    return nullptr;
}

std::size_t Rank::sliceIdCount() const
{
    return tracks.empty() ? 0 : indexOf(tracks.back().firstSlice) + tracks.back().slices.size();
}

std::int64_t Rank::sliceCount() const
{
    std::int64_t count = 0;
    for (const Track& each : tracks)
        count += each.isDerived() ? 0 : std::ssize(each.slices) - each.instantCount;
    return count;
}

std::int64_t Rank::instantCount() const
{
    std::int64_t count = 0;
    for (const Track& each : tracks)
        count += each.isDerived() ? 0 : each.instantCount;
    return count;
}

const Step* Rank::stepAt(TimeNs timeNs) const
{
    const std::size_t next =
        partitionNearLast(steps, [timeNs](const Step& step) { return step.range.startNs <= timeNs; });
    return next != 0 && steps[next - 1].range.contains(timeNs) ? &steps[next - 1] : nullptr;
}

const Step* Rank::stepMarkedAt(TimeNs timeNs) const
{
    const std::size_t next =
        partitionNearLast(steps, [timeNs](const Step& step) { return step.marker.startNs <= timeNs; });
    return next != 0 && steps[next - 1].marker.contains(timeNs) ? &steps[next - 1] : nullptr;
}

std::optional<TimeNs> Rank::issuedNs(const Track& owner, const Slice& task) const
{
    if (task.launcher == SliceId::None || !isAligned(trackOf(task.launcher).info))
        return {};
    SliceId origin = task.launcher;
    for (const Flow& flow : flowsInto(owner.idOf(task))) {
        if (flow.kind == FlowKind::Operator)
            origin = flow.from;
    }
    return slice(origin).startNs;
}

const Step* Rank::stepOf(const Track& owner, const Slice& of) const
{
    if (steps.empty() || !isAligned(owner.info))
        return nullptr;
    if (owner.info.side == Side::Host)
        return stepMarkedAt(of.startNs);
    // Steps that the device itself marks begin after their launches.
    const std::optional<TimeNs> timeNs = steps.front().source == StepSource::Trace ? std::nullopt : issuedNs(owner, of);
    return timeNs ? stepMarkedAt(*timeNs) : stepAt(of.startNs);
}

const Step* Rank::stepNumbered(std::int64_t step) const
{
    // Numbers nearly always rise with time.
    auto found = std::ranges::lower_bound(steps, step, {}, &Step::number);
    if (found == steps.end() || found->number != step)
        found = std::ranges::find(steps, step, &Step::number);
    return found == steps.end() ? nullptr : &*found;
}

std::span<const Flow> Rank::flowsInto(SliceId id) const
{
    const std::size_t first = partitionNearLast(flows, [id](const Flow& flow) { return flow.to < id; });
    return {flows.begin() + first,
            flows.begin() + partitionNear(flows, first, [id](const Flow& flow) { return flow.to <= id; })};
}

std::vector<Flow> Rank::flowsOutOf(SliceId id) const
{
    std::vector<Flow> result;
    const auto source = [this](std::uint32_t index) { return flows[index].from; };
    for (const std::uint32_t index : std::ranges::equal_range(flowsBySource, id, {}, source))
        result.push_back(flows[index]);
    return result;
}

SliceId Rank::hostOperatorOf(SliceId id) const
{
    if (trackOf(id).info.side == Side::Device) {
        SliceId origin = slice(id).launcher;
        for (const Flow& flow : flowsInto(id)) {
            if (flow.kind == FlowKind::Operator)
                origin = flow.from;
        }
        if (origin == SliceId::None)
            return origin;
        id = origin;
    }
    const Track& owner = trackOf(id);
    // Callers ask for each slice, so a walk to the top of a very deep stack would be quadratic.
    constexpr int kMostLevels = 256;
    std::uint32_t index = owner.indexOfSlice(id);
    for (int level = 0; index != kNoParent && level < kMostLevels; index = owner.slices[index].parent, ++level) {
        if (role(owner.slices[index]) == Role::HostOperator)
            return owner.idAt(index);
    }
    return SliceId::None;
}

} // namespace stepscope
