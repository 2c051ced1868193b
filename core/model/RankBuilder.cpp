#include "core/model/RankBuilder.h"

#include "core/base/Hash.h"
#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/model/DerivedTracks.h"
#include "core/model/FlowBinding.h"
#include "core/model/Lanes.h"

#include <tsl/robin_map.h>

#include <array>
#include <bit>
#include <cmath>
#include <numeric>

namespace stepscope {
namespace {

/// Maps values to their places in a table that someone else keeps.
class PlaceIndex {
public:
    /// Values after the first `most` are not remembered.
    explicit PlaceIndex(std::size_t most = SIZE_MAX) : m_most(most) {}

    /// The place of the value with this hash for which `matches` holds, or else `next`, where the caller adds it.
    template <typename Matches>
    std::size_t findOrAdd(std::uint64_t hash, std::size_t next, Matches matches)
    {
        for (;; hash = mixHash(hash, 1)) {
            const auto key = static_cast<std::uint32_t>(hash);
            const auto entry = m_places.find(key);
            if (entry != m_places.end() && !matches(entry->second))
                continue;
            if (entry != m_places.end())
                return entry->second;
            if (m_places.size() < m_most)
                m_places.emplace(key, static_cast<std::uint32_t>(next));
            return next;
        }
    }

private:
    std::size_t m_most;
    tsl::robin_map<std::uint32_t, std::uint32_t> m_places;
};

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
std::size_t internValue(PlaceIndex& index, FlatVector<Value>& table, const Value& value, std::uint64_t hash)
{
    const std::size_t place = index.findOrAdd(hash, table.size(), [&](std::size_t i) { return table[i] == value; });
    if (place == table.size())
        table.push_back(value);
    return place;
}

template <typename Owner>
std::size_t findOrAddTrack(PlaceIndex& index, std::vector<Owner>& table, TrackInfo info, const RankBuilder& builder)
{
    for (std::string* text : {&info.process, &info.name}) {
        if (!isUtf8(*text))
            *text = validUtf8(*text);
    }
    const std::hash<std::string> hash;
    const std::size_t place =
        index.findOrAdd(hashOf(hash(info.process), hash(info.name)), table.size(), [&](std::size_t i) {
            return table[i].info.process == info.process && table[i].info.name == info.name;
        });
    builder.checkTrackCount(place + 1);
    if (place == table.size())
        table.push_back({.info = std::move(info)});
    return place;
}

void reportTimeOutOfRange(RankBuilder& builder)
{
    builder.diagnostics().warn("time-out-of-range", builder.currentFile(),
                               msg("An event lies more than 146 years from zero, and is skipped."));
}

void applyClocks(RankBuilder& builder)
{
    Rank& rank = builder.rank();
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
    for (FlowPoint& point : movedAny ? builder.flowPoints() : std::span<FlowPoint>()) {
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

    std::vector<const Track*> places(rank.tracks.size());
    std::vector<Track> ordered;
    ordered.reserve(order.size());
    std::size_t sliceCount = 0;
    for (const std::uint32_t i : order) {
        places[i] = &ordered.emplace_back(std::move(rank.tracks[i]));
        ordered.back().firstSlice = static_cast<SliceId>(sliceCount);
        sliceCount += ordered.back().slices.size();
    }
    rank.tracks = std::move(ordered);
    return places;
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
        for (Slice& slice : track.info.side == Side::Device ? track.slices : std::span<Slice>())
            move(slice.launcher);
        derived.push_back(std::move(track));
    }
    rank.tracks = std::move(derived);
}

constexpr std::array<std::string_view, 5> kFlowCategories{"flow", "launch", "operator", "queue", "backward"};

} // namespace

struct RankBuilder::Lookups {
    PlaceIndex strings;
    PlaceIndex labels;
    /// Shapes repeat from the first step on. Measured ratios never do, and would only make the index large and slow.
    PlaceIndex details{std::size_t{1} << 16};
    PlaceIndex tracks;
    PlaceIndex counters;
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

StringId RankBuilder::intern(std::string_view text)
{
    if (text.empty())
        return StringId::Empty;
    if (!isUtf8(text))
        return intern(validUtf8(text));
    StringPool& pool = m_rank->strings;
    const std::size_t place = m_lookups->strings.findOrAdd(
        hashOfText(text), pool.size(), [&](std::size_t i) { return pool[static_cast<StringId>(i)] == text; });
    // `text` may be a part of a pooled string, which moves when the pool grows.
    return place == pool.size() ? pool.add(std::string(text)) : static_cast<StringId>(place);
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
    Detail value = detail;
    std::uint64_t hash =
        hashOf(value.inputShapes, value.inputTypes, value.group, value.waitsOn, value.bytes, value.flops);
    for (float* ratio : {&value.cubeRatio, &value.vectorRatio, &value.scalarRatio, &value.memoryRatio}) {
        if (!std::isfinite(*ratio))
            *ratio = -1;
        hash = mixHash(hash, std::bit_cast<std::uint32_t>(*ratio));
    }
    return static_cast<DetailId>(internValue(m_lookups->details, m_rank->details, value, hash));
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

TrackId RankBuilder::track(const TrackInfo& info)
{
    return static_cast<TrackId>(findOrAddTrack(m_lookups->tracks, m_rank->tracks, info, *this));
}

CounterId RankBuilder::counter(const TrackInfo& info, CounterUnit unit, bool derived)
{
    const std::size_t place = findOrAddTrack(m_lookups->counters, m_rank->counters, info, *this);
    m_rank->counters[place].unit = unit;
    m_rank->counters[place].derived = derived;
    return static_cast<CounterId>(place);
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
    if (!isValidTime(step.range.startNs) || !isValidTime(step.range.endNs))
        reportTimeOutOfRange(*this);
    else if (step.range.endNs < step.range.startNs)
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
    Rank& rank = *m_rank;
    applyClocks(*this);
    const std::array<std::function<void()>, 2> beside{[&] { sortFlowPoints(m_flowPoints, rank.labels, job); },
                                                      [&] { std::ranges::for_each(rank.counters, &Counter::finish); }};
    arrangeAll(*this, rank.tracks, beside, job);

    const std::vector<const Track*> places = orderTracks(rank);
    const StringId launch = intern(kFlowCategories[indexOf(FlowKind::Launch)]);
    const LabelId linkLabel = label({.name = launch, .category = launch});
    bindFlows(rank, std::move(m_flowPoints), {places, m_lookups->flowKinds, linkLabel}, job);

    // Derived last, in the memory that the flow points have left.
    std::vector<Track> derived = deriveTracks(*this, job);
    arrangeAll(*this, derived, {}, job);
    prependTracks(rank, std::move(derived));

    rank.diagnostics = m_diagnostics.all();
    return std::move(m_rank);
}

} // namespace stepscope
