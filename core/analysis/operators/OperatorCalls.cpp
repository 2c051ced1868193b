#include "core/analysis/operators/OperatorCalls.h"

#include "core/analysis/shared/Statistics.h"
#include "core/base/AdaptiveSort.h"
#include "core/base/Hash.h"

#include <unordered_map>

namespace stepscope {
namespace {

constexpr std::uint64_t kStackScopeBit = std::uint64_t{1} << 32;

bool admits(const std::optional<std::string>& wanted, std::string_view text)
{
    return !wanted || *wanted == text;
}

/// The conditions of a filter that ask for a call's origin.
class OriginFilter {
public:
    OriginFilter(CallWalker& walker, const OperatorFilter& filter) : m_walker(walker), m_filter(filter) {}

    bool admits(const Track& track, const Slice& slice)
    {
        if (!m_filter.workClass && m_filter.rows.empty())
            return true;
        const Origin origin = m_walker.origins().of(track, slice);
        if (m_filter.workClass && !isOfClass(origin.workClass, *m_filter.workClass))
            return false;
        return std::ranges::all_of(m_filter.rows, [&](const auto& row) {
            const auto& [by, name] = row;
            const auto [known, isNew] = m_isInRow[by].try_emplace({slice.label, m_walker.originKey(by, origin, slice)});
            if (isNew)
                known.value() = m_walker.originText(by, origin, slice) == name;
            return known->second;
        });
    }

private:
    CallWalker& m_walker;
    const OperatorFilter& m_filter;
    std::map<GroupBy, tsl::robin_map<std::pair<LabelId, std::uint64_t>, bool, PairHash>> m_isInRow;
};

} // namespace

bool isOperatorCall(Role role, Side side, bool rankHasRoles)
{
    if (side == Side::Device)
        return isDeviceWork(role);
    return role == Role::HostOperator || role == Role::RuntimeCall || (role == Role::Other && !rankHasRoles);
}

bool isOfClass(WorkClass workClass, std::string_view key)
{
    return key == kComputeClass ? workClass != WorkClass::Copy && workClass != WorkClass::Communication
                                : key == classKey(workClass);
}

bool hasRoles(const Rank& rank)
{
    return std::ranges::any_of(rank.tracks, [](const Track& track) {
        return track.hasDeviceWork() || track.has(Role::HostOperator) || track.has(Role::RuntimeCall);
    });
}

bool knowsOperators(const Rank& rank)
{
    constexpr std::size_t kSamplesOfTrack = 64;
    std::size_t sampled = 0;
    std::size_t known = 0;
    for (const Track& track : rank.tracks) {
        const std::size_t stride = track.slices.size() / kSamplesOfTrack + 1;
        for (std::size_t index = 0; track.has(Role::Kernel) && index < track.slices.size(); index += stride) {
            sampled += stride;
            known += rank.hostOperatorOf(track.idAt(index)) != SliceId::None ? stride : 0;
        }
    }
    return known * 2 > sampled || rank.derivedTrack(TrackKind::Capture) != nullptr;
}

void CallWalker::forEach(const Scope& scope, const OperatorFilter& filter, const Job& job, const Visitor& visit)
{
    const bool withRoles = hasRoles(m_rank);
    std::vector<char> isWanted;
    for (const Label& label : m_rank.labels) {
        isWanted.push_back(static_cast<char>(
            isOperatorCall(label.role, filter.side, withRoles) && admits(filter.type, m_rank.text(label.type)) &&
            admits(filter.name, m_rank.text(label.name)) && admits(filter.core, m_rank.text(label.core))));
    }
    std::unordered_map<std::uint64_t, bool> isWantedScope;
    const auto hasScope = [&](const Track& track, const Slice& slice) {
        const auto [known, isNew] = isWantedScope.try_emplace(scopeKey(track, slice));
        if (isNew)
            known->second = scopeText(known->first) == filter.scope;
        return known->second;
    };
    OriginFilter byOrigin(*this, filter);
    for (const Track& track : m_rank.tracks) {
        if (track.isDerived() ||
            (filter.side == Side::Device ? !track.hasDeviceWork() : track.info.side != Side::Host) ||
            !scope.hasTrack(m_rank, track) || !admits(filter.stream, streamText(track)))
            continue;
        const FlatVector<TimeNs> self = filter.side == Side::Host ? selfTimes(track) : FlatVector<TimeNs>();
        for (std::size_t index = 0; index < track.slices.size(); ++index) {
            job.check();
            const Slice& slice = track.slices[index];
            if (isWanted[indexOf(slice.label)] != 0 && scope.hasSlice(m_rank, track, slice) &&
                (!filter.inputShapes || m_rank.text(shapesOf(track, slice)) == *filter.inputShapes) &&
                (!filter.scope || hasScope(track, slice)) && byOrigin.admits(track, slice))
                visit(track, slice, self.empty() ? slice.durationNs : self[index]);
        }
    }
}

StringId CallWalker::shapesOf(const Track& track, const Slice& slice) const
{
    const StringId own = m_rank.detail(slice).inputShapes;
    if (own != StringId::Empty || slice.launcher == SliceId::None)
        return own;
    const SliceId hostOperator = m_rank.hostOperatorOf(track.idOf(slice));
    return hostOperator == SliceId::None ? own : m_rank.detail(m_rank.slice(hostOperator)).inputShapes;
}

std::uint64_t CallWalker::scopeKey(const Track& track, const Slice& slice)
{
    const StringId own = m_rank.label(slice).scope;
    return own != StringId::Empty ? indexOf(own) : kStackScopeBit | m_scopes.pathOf(callerOf(m_rank, track, slice));
}

std::string CallWalker::scopeText(std::uint64_t key) const
{
    const auto low = static_cast<std::uint32_t>(key);
    return key >= kStackScopeBit ? m_scopes.text(low) : std::string(m_rank.text(static_cast<StringId>(low)));
}

std::uint64_t CallWalker::originKey(GroupBy by, const Origin& origin, const Slice& slice) const
{
    // Where there is no slice, the link gives the name. No rank has so many labels.
    const auto keyOf = [&](SliceId id) -> std::uint64_t {
        return id == SliceId::None ? UINT32_MAX - indexOf(origin.link) : indexOf(m_rank.slice(id).label);
    };
    switch (by) {
    case GroupBy::Operator:
        return keyOf(origin.call);
    case GroupBy::OperatorShape:
        return keyOf(origin.call) << 32 | indexOf(m_origins.shapesOf(origin, slice));
    case GroupBy::Class:
        return indexOf(origin.workClass);
    case GroupBy::Phase:
        return indexOf(origin.phase);
    default:
        return keyOf(origin.module);
    }
}

std::string CallWalker::originText(GroupBy by, const Origin& origin, const Slice& slice) const
{
    switch (by) {
    case GroupBy::Operator:
        return m_origins.operatorName(origin, slice);
    case GroupBy::OperatorShape: {
        const std::string shapes(m_rank.text(m_origins.shapesOf(origin, slice)));
        return m_origins.operatorName(origin, slice) + (shapes.empty() ? "" : " " + shapes);
    }
    case GroupBy::Module:
        return m_origins.moduleName(origin, slice);
    case GroupBy::ModuleClass:
        return m_origins.moduleClass(origin, slice);
    case GroupBy::Class:
        return std::string(classKey(origin.workClass));
    default:
        return std::string(phaseKey(origin.phase));
    }
}

std::vector<TimeNs> launchedTimes(const Rank& rank)
{
    std::vector<TimeNs> timesNs(rank.sliceIdCount());
    const auto add = [&](SliceId id, TimeNs timeNs) {
        timesNs[indexOf(id)] = saturatingAdd(timesNs[indexOf(id)], timeNs);
    };
    for (const Track& track : rank.tracks) {
        for (std::size_t index = 0; track.hasDeviceWork() && index < track.slices.size(); ++index) {
            const Slice& task = track.slices[index];
            if (task.launcher == SliceId::None || !isDeviceWork(rank.role(task)))
                continue;
            add(task.launcher, task.durationNs);
            // Behind a task queue, the operator and the launch are on different threads.
            const SliceId call = rank.hostOperatorOf(track.idAt(index));
            if (call != SliceId::None && rank.trackIdOf(call) != rank.trackIdOf(task.launcher))
                add(call, task.durationNs);
        }
    }
    for (const Track& track : rank.tracks) {
        for (std::size_t index = track.slices.size(); index-- > 0;) {
            if (const std::uint32_t parent = track.slices[index].parent; parent != kNoParent)
                add(track.idAt(parent), timesNs[indexOf(track.idAt(index))]);
        }
    }
    return timesNs;
}

std::string CallWalker::streamText(const Track& track)
{
    return track.info.process + " / " + track.info.name;
}

OperatorCalls operatorCalls(const RankSet& ranks, const Scope& scope, const OperatorFilter& filter, const Job& job)
{
    OperatorCalls result;
    std::map<std::string, std::uint32_t, std::less<>> indexes;
    const auto indexOfText = [&](std::string_view text) {
        const auto [entry, isNew] = indexes.try_emplace(std::string(text), result.texts.size());
        if (isNew)
            result.texts.emplace_back(text);
        return entry->second;
    };
    ranks.forEach(job, [&](const RankPtr& rank) {
        tsl::robin_map<StringId, std::uint32_t> indexOfString;
        const auto indexOfId = [&](StringId id) {
            const auto entry = indexOfString.find(id);
            return entry != indexOfString.end() ? entry->second : indexOfString[id] = indexOfText(rank->text(id));
        };
        const Track* lastTrack = nullptr;
        std::uint32_t stream = 0;
        CallWalker walker(*rank);
        walker.forEach(scope, filter, job, [&](const Track& track, const Slice& slice, TimeNs selfNs) {
            if (std::exchange(lastTrack, &track) != &track)
                stream = indexOfText(CallWalker::streamText(track));
            const Step* step = rank->stepOf(track, slice);
            result.calls.push_back({rank->number, track.idOf(slice), slice.range(), selfNs,
                                    step != nullptr ? std::optional(step->number) : std::nullopt,
                                    indexOfId(rank->label(slice).name), indexOfId(walker.shapesOf(track, slice)),
                                    stream});
        });
    });
    const auto isLonger = [](const OperatorCall& a, const OperatorCall& b) {
        return a.range.durationNs() > b.range.durationNs();
    };
    adaptiveSort<OperatorCall>(result.calls, isLonger, job);
    return result;
}

Table callsTable(OperatorCalls calls)
{
    const auto texts = std::make_shared<const std::vector<std::string>>(std::move(calls.texts));
    const auto text = [texts](std::uint32_t OperatorCall::* member) {
        return [texts, member](const OperatorCall& call) {
            return (*texts)[call.*member].empty() ? Cell() : (*texts)[call.*member];
        };
    };
    return TableOf(std::move(calls.calls))
        .add("name", msg("Name"), CellKind::Name, text(&OperatorCall::name))
        .add("duration_ns", msg("Duration"), CellKind::Duration,
             [](const OperatorCall& call) { return call.range.durationNs(); })
        .add("self_ns", msg("Self"), CellKind::Duration, &OperatorCall::selfNs)
        .add("start_ns", msg("Start"), CellKind::Instant, [](const OperatorCall& call) { return call.range.startNs; })
        .add("rank", msg("Rank"), CellKind::Number, &OperatorCall::rank)
        .add("step", msg("Step"), CellKind::Number, &OperatorCall::step)
        .add("stream", msg("Track"), CellKind::Text, text(&OperatorCall::stream))
        .add("input_shapes", msg("Input shapes"), CellKind::Text, text(&OperatorCall::inputShapes))
        .leadsTo([](const OperatorCall& call) { return Target{call.rank, call.range, call.slice}; })
        .build();
}

std::vector<DurationBin> durationHistogram(const OperatorCalls& calls, int binCount)
{
    if (calls.calls.empty())
        return {};
    const TimeNs shortestNs = calls.calls.back().range.durationNs();
    const TimeNs spreadNs = calls.calls.front().range.durationNs() - shortestNs;
    const TimeNs widthNs = spreadNs / std::max(1, binCount) + 1;
    std::vector<DurationBin> bins;
    for (TimeNs fromNs = shortestNs; fromNs <= shortestNs + spreadNs; fromNs += widthNs)
        bins.push_back({fromNs, fromNs + widthNs});
    for (const OperatorCall& call : calls.calls)
        ++bins[static_cast<std::size_t>((call.range.durationNs() - shortestNs) / widthNs)].count;
    return bins;
}

std::vector<TimeInStep> timeInSteps(const OperatorCalls& calls)
{
    std::map<std::pair<int, std::int64_t>, std::pair<TimeInStep, std::set<std::uint32_t>>> steps;
    for (const OperatorCall& call : calls.calls) {
        if (!call.step)
            continue;
        auto& [time, shapes] = steps[{call.rank, *call.step}];
        if (time.count == 0)
            time = {.rank = call.rank, .step = *call.step, .inputShapes = calls.texts[call.inputShapes]};
        ++time.count;
        time.totalNs = saturatingAdd(time.totalNs, call.range.durationNs());
        shapes.insert(call.inputShapes);
        time.shapeCount = std::ssize(shapes);
    }
    std::vector<TimeInStep> result;
    result.reserve(steps.size());
    for (auto& [key, value] : steps)
        result.push_back(std::move(value.first));
    return result;
}

} // namespace stepscope
