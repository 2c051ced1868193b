#include "core/model/RankBuilder.h"

#include "core/base/Hash.h"
#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/model/DerivedTracks.h"
#include "core/model/FlowBinding.h"
#include "core/model/Interner.h"
#include "core/model/Lanes.h"

#include <array>
#include <cmath>
#include <numeric>

namespace stepscope {
namespace {

/// `text` must not be empty.
std::uint64_t hashOfText(std::string_view text)
{
    constexpr std::size_t kWordBytes = 8;
    std::uint64_t hash = text.size();
    if (text.size() < kWordBytes) {
        for (const char byte : text)
            hash = hash << 8 | static_cast<unsigned char>(byte);
        return mixHash(0, hash);
    }
    for (std::size_t at = 0; at + kWordBytes < text.size(); at += kWordBytes)
        hash = mixHash(hash, loadWord(&text[at]));
    return mixHash(hash, loadWord(&text[text.size() - kWordBytes]));
}

template <typename Value>
std::size_t internValue(Interner& interner, FlatVector<Value>& table, const Value& value, std::uint64_t hash)
{
    const std::size_t index = interner.findOrAdd(hash, table.size(), [&](std::size_t i) { return table[i] == value; });
    if (index == table.size())
        table.push_back(value);
    return index;
}

template <typename Owner>
std::size_t findOrAddTrack(Interner& interner, std::vector<Owner>& table, TrackInfo info, const RankBuilder& builder)
{
    for (std::string* text : {&info.process, &info.name}) {
        if (!isUtf8(*text))
            *text = validUtf8(*text);
    }
    const std::hash<std::string> hash;
    const std::size_t index =
        interner.findOrAdd(hashOf(hash(info.process), hash(info.name)), table.size(), [&](std::size_t i) {
            return table[i].info.process == info.process && table[i].info.name == info.name;
        });
    builder.checkTrackCount(index + 1);
    if (index == table.size())
        table.push_back({.info = std::move(info)});
    return index;
}

void reportTimeOutOfRange(RankBuilder& builder)
{
    builder.diagnostics().warn("time-out-of-range", builder.currentFile(),
                               msg("An event lies more than 146 years from zero, and is skipped."));
}

void applyClocks(Rank& rank, RankBuilder& builder)
{
    const auto offsetOf = [&](const TrackInfo& info) { return rank.clocks[indexOf(info.clock)].offsetNs.value_or(0); };
    const auto shiftAll = [&](auto& values, auto time, TimeNs offsetNs, auto durationOf) {
        std::size_t kept = 0;
        for (auto value : values) {
            value.*time = saturatingAdd(value.*time, offsetNs);
            if (isValidTime(value.*time) && isValidTime(value.*time + durationOf(value)))
                values[kept++] = value;
            else
                reportTimeOutOfRange(builder);
        }
        values.resize(kept);
    };
    bool movedAny = false;
    for (Track& track : rank.tracks) {
        if (const TimeNs offsetNs = offsetOf(track.info); offsetNs != 0) {
            shiftAll(track.slices, &Slice::startNs, offsetNs, [](const Slice& slice) { return slice.durationNs; });
            movedAny = true;
        }
    }
    for (Counter& counter : rank.counters) {
        if (const TimeNs offsetNs = offsetOf(counter.info); offsetNs != 0)
            shiftAll(counter.samples, &Sample::timeNs, offsetNs, [](Sample) { return 0; });
    }
    if (!movedAny)
        return;
    for (FlowPoint& point : builder.flowPoints()) {
        point.timeNs =
            std::clamp(saturatingAdd(point.timeNs, offsetOf(rank.tracks[point.track].info)), -kMaxTimeNs, kMaxTimeNs);
    }
}

/// Runs `others` and arranges the tracks, all side by side and the largest first.
void arrangeAll(RankBuilder& builder, std::vector<Track>& tracks, std::span<const std::function<void()>> others,
                const Job& job)
{
    std::vector<Track*> order;
    std::size_t sliceCount = 0;
    for (Track& track : tracks) {
        order.push_back(&track);
        sliceCount += track.slices.size();
    }
    const std::string file = pathText(builder.currentFile());
    if (sliceCount > limits::kSlices)
        throw LimitExceeded({file, msg("It has more than %1 slices, which is the limit.", limits::kSlices)});
    std::ranges::stable_sort(order, std::greater(), [](const Track* track) { return track->slices.size(); });
    const auto work = [&](std::size_t i) {
        if (i < others.size()) {
            others[i]();
        } else if (Track& track = *order[i - others.size()]; !arrangeLanes(track, builder.rank().labels, job)) {
            throw LimitExceeded({file, msg("More than %1 slices overlap on the track %2, which is the limit.",
                                           limits::kLanes, track.info.name)});
        }
    };
    parallelFor(order.size() + others.size(), work);
}

bool showsBefore(const Track& a, const Track& b)
{
    if (a.isDerived() != b.isDerived())
        return a.isDerived();
    if (a.info.side != b.info.side || a.info.processOrder != b.info.processOrder)
        return std::tie(a.info.side, a.info.processOrder) < std::tie(b.info.side, b.info.processOrder);
    if (a.info.process != b.info.process) {
        const bool before = naturalLess(a.info.process, b.info.process);
        return before || (!naturalLess(b.info.process, a.info.process) && a.info.process < b.info.process);
    }
    return a.info.order != b.info.order ? a.info.order < b.info.order : naturalLess(a.info.name, b.info.name);
}

/// Puts the tracks in display order, drops the empty ones, and numbers the slices. Returns where each track went.
std::vector<const Track*> orderTracks(Rank& rank)
{
    std::vector<std::uint32_t> order(rank.tracks.size());
    std::iota(order.begin(), order.end(), 0);
    std::erase_if(order, [&](std::uint32_t i) { return rank.tracks[i].slices.empty(); });
    std::ranges::stable_sort(order, showsBefore, [&](std::uint32_t i) -> const Track& { return rank.tracks[i]; });

    std::vector<const Track*> moved(rank.tracks.size());
    std::vector<Track> ordered;
    ordered.reserve(order.size());
    std::size_t sliceCount = 0;
    for (const std::uint32_t i : order) {
        moved[i] = &ordered.emplace_back(std::move(rank.tracks[i]));
        ordered.back().firstSlice = static_cast<SliceId>(sliceCount);
        sliceCount += ordered.back().slices.size();
    }
    rank.tracks = std::move(ordered);
    return moved;
}

/// Puts the derived tracks first, which moves the ids of all other slices.
void prependTracks(Rank& rank, std::vector<Track> derived)
{
    std::erase_if(derived, [](const Track& track) { return track.slices.empty(); });
    std::size_t added = 0;
    for (Track& track : derived)
        track.firstSlice = static_cast<SliceId>(std::exchange(added, added + track.slices.size()));
    const auto move = [added](SliceId& id) {
        id = id == SliceId::None ? id : static_cast<SliceId>(indexOf(id) + added);
    };
    for (Flow& flow : rank.flows) {
        move(flow.from);
        move(flow.to);
    }
    for (Track& track : rank.tracks) {
        move(track.firstSlice);
        if (track.info.side == Side::Device) {
            for (Slice& slice : track.slices)
                move(slice.launcher);
        }
        derived.push_back(std::move(track));
    }
    rank.tracks = std::move(derived);
}

constexpr std::array<std::string_view, 5> kFlowCategories{"flow", "launch", "operator", "queue", "backward"};

} // namespace

struct RankBuilder::Lookups {
    Interner strings;
    Interner labels;
    /// Shapes repeat from the first step on. Measured ratios never do, and would only make the index large and slow.
    Interner details{std::size_t{1} << 16};
    Interner tracks;
    Interner counters;
    std::map<StringId, FlowKind> flowKinds;
    std::array<std::optional<LabelId>, kFlowCategories.size()> flowLabels;
    std::uint64_t flowCount = 0;
};

RankBuilder::RankBuilder(int number, std::string format)
    : m_rank(std::make_shared<Rank>()), m_lookups(std::make_unique<Lookups>())
{
    m_rank->number = number;
    m_rank->format = std::move(format);
    m_rank->clocks.push_back({"trace", 0, msg("The profiler wrote host and device events on one clock.")});
    m_rank->strings.add({});
    static_cast<void>(detail({}));
}

RankBuilder::~RankBuilder() = default;

void RankBuilder::setDevice(std::string_view name, std::optional<std::int64_t> memoryBytes)
{
    m_rank->deviceName = validUtf8(name);
    m_rank->deviceMemoryBytes = memoryBytes;
}

void RankBuilder::setBaseTime(std::optional<TimeNs> epochNs)
{
    m_rank->baseTimeNs = epochNs && isValidTime(*epochNs) ? epochNs : std::nullopt;
}

void RankBuilder::addFact(Message name, std::string_view value)
{
    if (!value.empty() && std::ranges::find(m_rank->facts, name, &Fact::name) == m_rank->facts.end())
        m_rank->facts.push_back({std::move(name), validUtf8(value)});
}

StringId RankBuilder::intern(std::string_view text)
{
    if (text.empty())
        return StringId::Empty;
    if (!isUtf8(text))
        return intern(validUtf8(text));
    StringPool& pool = m_rank->strings;
    const std::size_t index = m_lookups->strings.findOrAdd(
        hashOfText(text), pool.size(), [&](std::size_t i) { return pool[static_cast<StringId>(i)] == text; });
    // `text` may be a part of a pooled string, which moves when the pool grows.
    return index == pool.size() ? pool.add(std::string(text)) : static_cast<StringId>(index);
}

LabelId RankBuilder::label(Label label)
{
    if (label.type == StringId::Empty)
        label.type = label.name;
    const std::uint64_t hash = hashOf(label.name, label.category, label.type, label.scope, label.core, label.role);
    return static_cast<LabelId>(internValue(m_lookups->labels, m_rank->labels, label, hash));
}

DetailId RankBuilder::detail(const Detail& detail)
{
    const std::uint64_t hash =
        hashOf(detail.inputShapes, detail.inputTypes, detail.group, detail.waitsOn, detail.bytes, detail.metrics.hash(),
               detail.attributes, detail.collective.sequence, detail.collective.peer);
    return static_cast<DetailId>(internValue(m_lookups->details, m_rank->details, detail, hash));
}

void RankBuilder::describeLabels(const std::function<void(Label&)>& describe)
{
    constexpr std::size_t kBatchLabels = 4096;
    const std::span<Label> labels = m_rank->labels;
    parallelFor((labels.size() + kBatchLabels - 1) / kBatchLabels, [&](std::size_t batch) {
        const std::span<Label> rest = labels.subspan(batch * kBatchLabels);
        std::ranges::for_each(rest.first(std::min(kBatchLabels, rest.size())), std::cref(describe));
    });
}

void RankBuilder::setCommonClock(std::string name, Message basis)
{
    m_rank->clocks[0] = {std::move(name), 0, std::move(basis)};
}

ClockId RankBuilder::addClock(Clock clock)
{
    m_rank->clocks.push_back(std::move(clock));
    return static_cast<ClockId>(m_rank->clocks.size() - 1);
}

TrackId RankBuilder::track(const TrackInfo& info, TrackKind kind)
{
    const std::size_t index = findOrAddTrack(m_lookups->tracks, m_rank->tracks, info, *this);
    m_rank->tracks[index].kind = kind;
    return static_cast<TrackId>(index);
}

CounterId RankBuilder::counter(const TrackInfo& info, CounterUnit unit, bool derived)
{
    const std::size_t index = findOrAddTrack(m_lookups->counters, m_rank->counters, info, *this);
    m_rank->counters[index].unit = unit;
    m_rank->counters[index].derived = derived;
    return static_cast<CounterId>(index);
}

void RankBuilder::checkTrackCount(std::size_t count) const
{
    if (count > limits::kTracks) {
        throw LimitExceeded({pathText(m_currentFile),
                             msg("It has more than %1 tracks or counters, which is the limit.", limits::kTracks)});
    }
}

void RankBuilder::addSlice(TrackId track, Slice slice)
{
    if (slice.durationNs < 0) {
        m_diagnostics.warn("negative-duration", m_currentFile, msg("A negative duration is taken as 0."));
        slice.durationNs = 0;
    }
    if (isValidTime(slice.startNs) && isValidTime(slice.durationNs) && isValidTime(slice.endNs()))
        m_rank->tracks[indexOf(track)].slices.push_back(slice);
    else
        reportTimeOutOfRange(*this);
}

void RankBuilder::addSlices(TrackId track, FlatVector<Slice> slices)
{
    FlatVector<Slice>& known = m_rank->tracks[indexOf(track)].slices;
    if (known.empty())
        known = std::move(slices);
    else
        known.append(slices);
}

void RankBuilder::addSample(CounterId counter, TimeNs timeNs, double value)
{
    if (!isValidTime(timeNs))
        reportTimeOutOfRange(*this);
    else if (!std::isfinite(value))
        m_diagnostics.warn("sample-not-finite", m_currentFile, msg("A sample that is not a finite number is skipped."));
    else
        m_rank->counters[indexOf(counter)].samples.push_back({timeNs, value});
}

void RankBuilder::addStep(const Step& step)
{
    const std::array timesNs{step.range.startNs, step.range.endNs, step.marker.startNs, step.marker.endNs};
    if (!std::ranges::all_of(timesNs, isValidTime))
        reportTimeOutOfRange(*this);
    else if (step.range.endNs < step.range.startNs || step.marker.endNs < step.marker.startNs)
        m_diagnostics.warn("step-backwards", m_currentFile,
                           msg("Step %1 ends before it starts, and is skipped.", step.number));
    else
        m_rank->steps.push_back(step);
}

void RankBuilder::setFlowKind(std::string_view category, FlowKind kind)
{
    m_lookups->flowKinds[intern(category)] = kind;
}

void RankBuilder::addFlow(FlowKind kind, TrackId from, TimeNs fromNs, TrackId to, TimeNs toNs)
{
    if (!isValidTime(fromNs) || !isValidTime(toNs))
        return;
    std::optional<LabelId>& flowLabel = m_lookups->flowLabels[indexOf(kind)];
    if (!flowLabel) {
        const StringId category = intern(kFlowCategories[indexOf(kind)]);
        flowLabel = label({.name = category, .category = category});
        m_lookups->flowKinds[category] = kind;
    }
    // The low half of an id is taken for a link id when binding, and these flows have none.
    const std::uint64_t id = ++m_lookups->flowCount << 32;
    const auto bits = [](TrackId track) { return static_cast<std::uint32_t>(track) & 0xffffffU; };
    m_flowPoints.push_back({fromNs, id, *flowLabel, bits(from), FlowPoint::Phase::Start});
    m_flowPoints.push_back({toNs, id, *flowLabel, bits(to), FlowPoint::Phase::EndAtEnclosing});
}

RankPtr RankBuilder::finish(const Job& job)
{
    return finish(MarkerChoice(), job);
}

RankPtr RankBuilder::finish(const MarkerChoice& choice, const Job& job)
{
    Rank& rank = *m_rank;
    applyClocks(rank, *this);
    const std::array<std::function<void()>, 2> beside{[&] { sortFlowPoints(m_flowPoints, rank.labels, job); },
                                                      [&] { std::ranges::for_each(rank.counters, &Counter::finish); }};
    arrangeAll(*this, rank.tracks, beside, job);

    const std::vector<const Track*> moved = orderTracks(rank);
    const StringId launch = intern(kFlowCategories[indexOf(FlowKind::Launch)]);
    const LabelId linkLabel = label({.name = launch, .category = launch});
    bindFlows(rank, std::move(m_flowPoints), {moved, m_lookups->flowKinds, linkLabel}, job);

    // Derived last, in the memory that the flow points have left.
    std::vector<Track> derived = deriveTracks(rank, *this, choice, job);
    arrangeAll(*this, derived, {}, job);
    prependTracks(rank, std::move(derived));

    rank.diagnostics = m_diagnostics.all();
    return std::move(m_rank);
}

} // namespace stepscope
