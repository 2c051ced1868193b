#include "core/analysis/shared/Origins.h"

#include "core/analysis/shared/HostStacks.h"
#include "core/import/vocabulary/WorkTerms.h"

namespace stepscope {
namespace {

/// Each task walks its stack, which would be quadratic without a bound.
constexpr int kMostStackLevels = 512;

/// Passes over a wrapper, and over a plain operator that a built-in one calls.
bool isPeoplesOperator(const Rank& rank, const Track& track, const Slice& slice)
{
    const Label& label = rank.label(slice);
    if (label.role != Role::HostOperator || label.traits.naming == Naming::Wrapper)
        return false;
    return label.traits.naming == Naming::BuiltIn || slice.parent == kNoParent ||
           rank.traits(track.slices[slice.parent]).naming != Naming::BuiltIn;
}

std::string_view nameOfMissingLink(Origin::Link link)
{
    switch (link) {
    case Origin::Link::Graph:
        return "(replayed graph)";
    case Origin::Link::BeforeRecording:
        return "(launched before the recording)";
    case Origin::Link::Unlinked:
        return "(no link to the host)";
    default:
        return {};
    }
}

} // namespace

Origins::Origins(const Rank& rank)
    : m_rank(rank), m_captures(rank),
      m_hasOperators(std::ranges::any_of(rank.tracks, [](const Track& track) { return track.has(Role::HostOperator); }))
{
    const auto isLinkedTask = [&](const Slice& slice) {
        return slice.launcher != SliceId::None && isDeviceWork(rank.role(slice));
    };
    for (const Track& track : rank.tracks) {
        const Slice* first =
            track.hasDeviceWork() ? std::ranges::find_if(track.slices, isLinkedTask) : track.slices.end();
        if (first != track.slices.end())
            m_firstLinkedNs = std::min(m_firstLinkedNs.value_or(kMaxTimeNs), first->startNs);
    }
}

Origin Origins::of(const Track& track, const Slice& slice)
{
    if (track.info.side == Side::Host)
        return ofHostSlice(track.idOf(slice));
    Origin origin = ofTask(track, slice);
    const Label& label = m_rank.label(slice);
    const bool namesItsOperator =
        label.type != label.name || (!m_hasOperators && m_rank.setup.runtime == Setup::Runtime::Cann);
    if (origin.call == SliceId::None && namesItsOperator && origin.link != Origin::Link::BeforeRecording)
        origin.link = Origin::Link::OwnType;
    if (label.role != Role::Kernel || origin.workClass == WorkClass::Other)
        origin.workClass = label.traits.workClass;
    if (origin.call == SliceId::None && label.traits.phase != Phase::Unknown)
        origin.phase = label.traits.phase;
    if (origin.phase == Phase::Unknown)
        origin.phase = phaseInStepTrace(slice);
    return origin;
}

Origin Origins::ofTask(const Track& track, const Slice& task)
{
    if (task.launcher == SliceId::None)
        return {.link = m_firstLinkedNs > task.startNs ? Origin::Link::BeforeRecording : Origin::Link::Unlinked};
    if (m_rank.traits(m_rank.slice(task.launcher)).launch == Launch::Graph) {
        if (const SliceId captured = m_captures.launchOf(track.idOf(task)); captured != SliceId::None) {
            Origin origin = ofHostSlice(m_rank.parentOf(captured));
            origin.replay = task.launcher;
            return origin;
        }
        // A graph may hold any part of a step.
        const Origin around = ofHostSlice(task.launcher);
        const bool mayBeAnyPhase =
            around.phase == Phase::Forward && (m_rank.steps.empty() || m_rank.steps[0].source != StepSource::Engine);
        return {.link = Origin::Link::Graph,
                .module = around.module,
                .line = around.line,
                .phase = mayBeAnyPhase ? Phase::Unknown : around.phase};
    }
    SliceId caller = m_rank.parentOf(task.launcher);
    if (m_rank.role(m_rank.slice(task.launcher)) == Role::HostOperator)
        caller = task.launcher;
    for (const Flow& flow : m_rank.flowsInto(track.idOf(task))) {
        if (flow.kind == FlowKind::Operator)
            caller = flow.from;
    }
    return ofHostSlice(caller);
}

bool Origins::isModule(const Slice& slice) const
{
    const Traits& traits = m_rank.traits(slice);
    // Some producers record the optimizer's and the loader's regions as operators.
    if (traits.naming == Naming::Module || traits.phase == Phase::Optimizer || traits.marker == Marker::Loader)
        return true;
    return traits.naming != Naming::Wrapper && traits.marker != Marker::Step && traits.marker != Marker::Iteration &&
           namesRegion(m_rank, slice) && !marksStep(m_rank, slice);
}

Origin Origins::ofStack(SliceId id, SliceId& node) const
{
    Origin origin{.link = Origin::Link::NoOperator};
    const Track& track = m_rank.trackOf(id);
    bool looksForward = false; // Only work that will be differentiated has a sequence number.
    std::uint32_t index = track.indexOfSlice(id);
    for (int level = 0; index != kNoParent && level < kMostStackLevels; index = track.slices[index].parent, ++level) {
        const Slice& slice = track.slices[index];
        const Traits& traits = m_rank.traits(slice);
        const SliceId here = track.idAt(index);
        if (origin.phase == Phase::Unknown && traits.phase != Phase::Unknown) {
            origin.phase = traits.phase == Phase::Backward && looksForward ? Phase::Recompute : traits.phase;
            node = origin.phase == Phase::Backward ? here : SliceId::None;
        }
        looksForward |= traits.naming == Naming::Module || (traits.naming == Naming::BuiltIn && slice.link != 0);
        if (origin.call == SliceId::None && isPeoplesOperator(m_rank, track, slice)) {
            origin.link = Origin::Link::Operator;
            origin.call = origin.whole = here;
            origin.workClass = traits.workClass;
        } else if (isMatrixWork(traits.workClass)) {
            origin.whole = here;
            origin.workClass = traits.workClass;
        }
        if (origin.module == SliceId::None && isModule(slice))
            origin.module = here;
        if (origin.line == SliceId::None && traits.naming == Naming::UsersFrame)
            origin.line = here;
    }
    return origin;
}

Origin Origins::ofHostSlice(SliceId id)
{
    if (id == SliceId::None)
        return {.link = Origin::Link::NoOperator};
    if (id == m_lastSlice)
        return m_lastOrigin;
    SliceId node = SliceId::None;
    Origin origin = ofStack(id, node);
    if (origin.phase == Phase::Unknown && m_hasOperators)
        origin.phase = Phase::Forward;
    if (node != SliceId::None)
        origin.forward = forwardOf(node);
    if (origin.forward != SliceId::None) {
        const Origin forward = ofStack(origin.forward, node);
        origin.module = forward.module != SliceId::None ? forward.module : origin.module;
        origin.line = forward.line != SliceId::None ? forward.line : origin.line;
    }
    m_lastSlice = id;
    return m_lastOrigin = origin;
}

SliceId Origins::forwardOf(SliceId node)
{
    // The link leads to the engine's slice or to the node, which is its first child.
    const Track& track = m_rank.trackOf(node);
    const std::uint32_t index = track.indexOfSlice(node);
    const bool hasChild = index + 1 < track.slices.size() && track.slices[index + 1].parent == index;
    for (const SliceId id : {node, hasChild ? track.idAt(index + 1) : node, m_rank.parentOf(node)}) {
        for (const Flow& flow : m_rank.flowsInto(id)) {
            if (flow.kind == FlowKind::Backward)
                return flow.from;
        }
    }
    const Slice& backward = track.slices[index];
    if (backward.link == 0)
        return SliceId::None;
    if (!m_forwardBySequence)
        indexSequenceNumbers();
    // Operators that make no node repeat the number of the next that does, so the last one counts.
    const auto next =
        std::ranges::lower_bound(*m_forwardBySequence, std::tuple(backward.link, backward.startNs, SliceId{}));
    const bool isFound = next != m_forwardBySequence->begin() && std::get<0>(*(next - 1)) == backward.link;
    return isFound ? std::get<SliceId>(*(next - 1)) : SliceId::None;
}

void Origins::indexSequenceNumbers()
{
    auto& forwards = m_forwardBySequence.emplace();
    // Each thread counts for itself, so the numbers are only a stand-in for recorded links.
    if (std::ranges::count(m_rank.flows, FlowKind::Backward, &Flow::kind) > 0)
        return;
    for (const Track& track : m_rank.tracks) {
        for (const Slice& slice : track.slices) {
            if (slice.link != 0 && m_rank.role(slice) == Role::HostOperator &&
                m_rank.traits(slice).phase != Phase::Backward)
                forwards.emplace_back(slice.link, slice.startNs, track.idOf(slice));
        }
    }
    std::ranges::sort(forwards);
}

Phase Origins::phaseInStepTrace(const Slice& task) const
{
    const Step* step = m_rank.stepAt(task.startNs);
    if (step == nullptr || !step->forwardBackwardNs || !step->tailNs)
        return Phase::Unknown;
    const TimeNs tailStartNs = saturatingAdd(step->marker.endNs, -*step->tailNs);
    if (task.startNs >= tailStartNs)
        return Phase::Optimizer;
    // No point divides the forward pass from the backward one.
    return task.startNs < saturatingAdd(tailStartNs, -*step->forwardBackwardNs) ? Phase::Data : Phase::Unknown;
}

std::string Origins::operatorName(const Origin& origin, const Slice& slice) const
{
    if (origin.call != SliceId::None)
        return std::string(m_rank.name(m_rank.slice(origin.call)));
    if (origin.link == Origin::Link::OwnType)
        return std::string(m_rank.text(m_rank.label(slice).type));
    return std::string(origin.link == Origin::Link::NoOperator ? "(no operator)" : nameOfMissingLink(origin.link));
}

std::string Origins::moduleName(const Origin& origin, const Slice& slice) const
{
    if (const std::string_view scope = m_rank.text(m_rank.label(slice).scope); !scope.empty())
        return std::string(scope);
    if (origin.module != SliceId::None)
        return std::string(vocabulary::moduleNameOf(m_rank.name(m_rank.slice(origin.module))));
    const std::string_view missing = nameOfMissingLink(origin.link);
    return std::string(missing.empty() ? kNoModule : missing);
}

std::string Origins::moduleClass(const Origin& origin, const Slice& slice) const
{
    const std::string name = moduleName(origin, slice);
    if (m_rank.label(slice).scope != StringId::Empty)
        return std::string(vocabulary::moduleClassOf(vocabulary::innermostCellOf(name)));
    const bool isOfClass =
        origin.module != SliceId::None && m_rank.traits(m_rank.slice(origin.module)).naming == Naming::Module;
    return isOfClass ? std::string(vocabulary::moduleClassOf(name)) : name;
}

std::string Origins::modulePath(const Origin& origin, const Slice& slice) const
{
    if (m_rank.label(slice).scope != StringId::Empty)
        return {};
    std::string path;
    SliceId id = origin.module;
    for (int level = 0; id != SliceId::None && level < kMostStackLevels; id = m_rank.parentOf(id), ++level) {
        if (const Slice& around = m_rank.slice(id); isModule(around))
            path.insert(0, std::string(vocabulary::moduleNameOf(m_rank.name(around))) + (path.empty() ? "" : "/"));
    }
    return path;
}

StringId Origins::shapesOf(const Origin& origin, const Slice& slice) const
{
    for (const SliceId id : {origin.call, origin.forward}) {
        if (id != SliceId::None && m_rank.detail(m_rank.slice(id)).inputShapes != StringId::Empty)
            return m_rank.detail(m_rank.slice(id)).inputShapes;
    }
    return origin.call != SliceId::None || origin.link == Origin::Link::OwnType ? m_rank.detail(slice).inputShapes
                                                                                : StringId::Empty;
}

} // namespace stepscope
