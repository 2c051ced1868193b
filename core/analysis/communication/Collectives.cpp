#include "core/analysis/communication/Collectives.h"

#include "core/analysis/shared/Statistics.h"

namespace stepscope {
namespace {

/// A collective's own slice, and then the few around its launch, which may hold what its kernel lacks.
std::vector<const Slice*> slicesDescribing(const Rank& rank, SliceId id)
{
    constexpr std::size_t kMostSlices = 6;
    std::vector<const Slice*> slices{&rank.slice(id)};
    for (SliceId above = slices[0]->launcher; above != SliceId::None && slices.size() < kMostSlices;
         above = rank.parentOf(above))
        slices.push_back(&rank.slice(above));
    return slices;
}

/// By its arguments, else by the call or the region around its launch, else by its name.
CollectiveKind kindAmong(const Rank& rank, const std::vector<const Slice*>& slices)
{
    for (const Slice* slice : slices) {
        if (const CollectiveKind kind = rank.detail(*slice).collective.kind; kind != CollectiveKind::Other)
            return kind;
    }
    for (const Slice* slice : std::span(slices).subspan(1)) {
        if (const CollectiveKind kind = rank.traits(*slice).collective; kind != CollectiveKind::Other)
            return kind;
    }
    return rank.traits(*slices[0]).collective;
}

void takeArguments(const Rank& rank, const std::vector<const Slice*>& slices, Collective& collective)
{
    const auto hasGroup = [&](const Slice* slice) { return rank.detail(*slice).group != StringId::Empty; };
    const auto hasSize = [&](const Slice* slice) { return rank.detail(*slice).bytes >= 0; };
    auto source = std::ranges::find_if(slices, hasGroup);
    const auto sized = std::ranges::find_if(slices, hasSize);
    if (source == slices.end())
        source = sized == slices.end() ? slices.begin() : sized;
    collective.group = rank.text(rank.detail(**source).group);
    collective.arguments = rank.detail(**source).collective;
    if (sized != slices.end()) {
        collective.bytes = rank.detail(**sized).bytes;
        collective.arguments.isShare = rank.detail(**sized).collective.isShare;
    }
}

Collective collectiveOf(const Rank& rank, const Track& track, const Slice& slice)
{
    const std::vector<const Slice*> slices = slicesDescribing(rank, track.idOf(slice));
    const Step* step = rank.stepOf(track, slice);
    Collective collective{.rank = rank.number,
                          .slice = track.idOf(slice),
                          .name = std::string(rank.name(slice)),
                          .type = std::string(rank.text(rank.label(slice).type)),
                          .step = step != nullptr ? std::optional(step->number) : std::nullopt,
                          .startNs = slice.startNs,
                          .durationNs = slice.durationNs,
                          .kind = kindAmong(rank, slices),
                          .isOnHost = rank.traits(slice).isHostCollective,
                          .exposedNs =
                              slice.durationNs - coveredNs(rank.derivedTrack(TrackKind::Compute), slice.range())};
    takeArguments(rank, slices, collective);
    return collective;
}

/// Of the collectives in start order, the latest of a sub-task's group that runs when it starts.
std::optional<std::size_t> ownerOf(const Slice& task, std::string_view group, const std::vector<Collective>& all)
{
    constexpr std::size_t kMostAtOnce = 32;
    const auto next = std::ranges::upper_bound(all, task.startNs, {}, [](const Collective& c) { return *c.startNs; });
    const auto end = static_cast<std::size_t>(next - all.begin());
    for (std::size_t index = end; index-- > end - std::min(end, kMostAtOnce);) {
        if (all[index].range().contains(task.startNs) && (group.empty() || group == all[index].group))
            return index;
    }
    return {};
}

void addPeerWaits(const Rank& rank, std::vector<Collective>& all)
{
    struct Gathered {
        std::map<int, Intervals> byPeer;
        std::optional<int> ownNumber;
    };
    std::map<std::size_t, Gathered> byCollective;
    for (const Track& track : rank.tracks) {
        if (!track.has(Role::SubTask))
            continue;
        for (const Slice& slice : track.slices) {
            const Detail& detail = rank.detail(slice);
            if (rank.role(slice) != Role::SubTask || detail.collective.peer < 0)
                continue;
            if (const auto owner = ownerOf(slice, rank.text(detail.group), all)) {
                Gathered& gathered = byCollective[*owner];
                gathered.byPeer[detail.collective.peer].push_back(slice.range().intersected(all[*owner].range()));
                if (detail.collective.ownNumber >= 0)
                    gathered.ownNumber = detail.collective.ownNumber;
            }
        }
    }
    for (auto& [index, gathered] : byCollective) {
        PeerWaits waits{.ownNumber = gathered.ownNumber};
        for (auto& [peer, ranges] : gathered.byPeer) {
            unite(ranges); // Planes wait side by side.
            waits.byPeerNs[peer] = lengthOf(ranges);
            waits.united.append(ranges);
        }
        unite(waits.united);
        all[index].peerWaits = std::make_shared<const PeerWaits>(std::move(waits));
    }
}

/// Among collectives of the record's name, in start order, the index of the one that it describes.
std::optional<std::size_t> describedBy(const CollectiveRecord& record, const std::vector<std::size_t>& named,
                                       const std::vector<Collective>& all, const Rank& rank)
{
    const Step* step = record.step ? rank.stepNumbered(*record.step) : nullptr;
    if (named.empty() || (!record.startNs && step == nullptr))
        return named.size() == 1 && !record.step ? std::optional(named[0]) : std::nullopt;
    const TimeNs timeNs = std::clamp(record.startNs ? *record.startNs : step->range.startNs, -kMaxTimeNs, kMaxTimeNs);
    const auto next = std::ranges::lower_bound(named, timeNs, {}, [&](std::size_t i) { return *all[i].startNs; });
    if (record.startNs) {
        const bool isEarlier = next == named.end() || (next != named.begin() &&
                                                       timeNs - *all[next[-1]].startNs < *all[*next].startNs - timeNs);
        return isEarlier ? next[-1] : *next;
    }
    // A receive may be posted a little before its step begins.
    if (next != named.begin() && !all[next[-1]].waitNs && *all[next[-1]].startNs + *all[next[-1]].durationNs > timeNs)
        return next[-1];
    const auto free = std::find_if(next, named.end(), [&](std::size_t i) { return !all[i].waitNs; });
    return free != named.end() && *all[*free].startNs < step->range.endNs ? std::optional(*free) : std::nullopt;
}

/// A damaged database may have lost its names and kept its times. The record then gives the name back.
std::optional<std::size_t> namedByRecord(const CollectiveRecord& record, const std::vector<std::size_t>& nameless,
                                         std::vector<Collective>& all, const Rank& rank)
{
    const auto index = record.startNs ? describedBy(record, nameless, all, rank) : std::nullopt;
    const TimeRange recorded = Collective{.startNs = record.startNs, .durationNs = record.durationNs}.range();
    if (!index || !all[*index].range().overlaps(recorded))
        return {};
    all[*index].name = record.name;
    all[*index].type = record.type;
    all[*index].kind = record.kind;
    return index;
}

void addRecords(const Rank& rank, std::vector<Collective>& all)
{
    std::map<std::string, std::vector<std::size_t>> byName;
    for (std::size_t i = 0; i < all.size(); ++i)
        byName[all[i].name].push_back(i);
    for (const CollectiveRecord& record : rank.collectiveRecords) {
        auto index = describedBy(record, byName[record.name], all, rank);
        if (!index)
            index = namedByRecord(record, byName[""], all, rank);
        if (!index) {
            all.push_back({.rank = rank.number,
                           .name = record.name,
                           .type = record.type,
                           .group = record.group,
                           .step = record.step,
                           .startNs = record.startNs,
                           .durationNs = record.durationNs,
                           .kind = record.kind,
                           .exposedNs = std::max<TimeNs>(0, record.durationNs.value_or(0))});
        }
        Collective& collective = index ? all[*index] : all.back();
        collective.step = record.step ? record.step : collective.step;
        collective.waitNs = record.waitNs;
        collective.transitNs = record.transitNs;
        collective.movedBytes = record.bytes;
        collective.knowsTransit = record.transitNs > 0;
        if (!record.group.empty())
            collective.group = record.group;
    }
}

std::optional<double> busFactor(CollectiveKind kind, std::optional<int> groupSize)
{
    using enum CollectiveKind;
    if (kind == Other || kind == Barrier)
        return {};
    if (kind != AllReduce && kind != AllGather && kind != ReduceScatter && kind != AllToAll)
        return 1;
    if (groupSize.value_or(0) < 2)
        return {};
    return (kind == AllReduce ? 2.0 : 1.0) * (*groupSize - 1) / *groupSize;
}

} // namespace

TimeRange Collective::range() const
{
    if (!startNs)
        return {};
    const TimeNs fromNs = std::clamp(*startNs, -kMaxTimeNs, kMaxTimeNs);
    return {fromNs, std::min(fromNs + std::clamp<TimeNs>(durationNs.value_or(0), 0, kMaxTimeNs), kMaxTimeNs)};
}

TimeRange Collective::waitRange() const
{
    const TimeRange whole = range();
    return {whole.startNs, whole.startNs + std::min(fullWaitNs.value_or(0), whole.durationNs())};
}

std::optional<Target> Collective::target() const
{
    return startNs ? std::optional(Target{rank, range(), slice}) : std::nullopt;
}

std::optional<double> Collective::bytesPerSecond() const
{
    return bytes ? bytesEachSecond(static_cast<double>(*bytes), transitOrDurationNs()) : std::nullopt;
}

std::optional<double> Collective::busBytes() const
{
    const std::optional<double> factor = busFactor(kind, groupSize);
    return bytes && factor ? std::optional(static_cast<double>(*bytes) * *factor) : std::nullopt;
}

std::optional<double> Collective::busBytesPerSecond() const
{
    return bytesEachSecond(busBytes(), transitOrDurationNs());
}

std::vector<Collective> collectivesOf(const Rank& rank)
{
    const bool hasAnyOnHost =
        std::ranges::any_of(rank.labels, [](const Label& label) { return label.traits.isHostCollective; });
    std::vector<Collective> all;
    for (const Track& track : rank.tracks) {
        const bool mayRunThem = hasAnyOnHost && track.info.side == Side::Host;
        if (!track.has(Role::Collective) && !mayRunThem)
            continue;
        for (const Slice& slice : track.slices) {
            if (rank.role(slice) == Role::Collective || (mayRunThem && rank.traits(slice).isHostCollective))
                all.push_back(collectiveOf(rank, track, slice));
        }
    }
    const auto order = [](const Collective& collective) { return collective.startNs.value_or(kMaxTimeNs); };
    std::ranges::stable_sort(all, {}, order);
    addPeerWaits(rank, all);
    if (!rank.collectiveRecords.empty()) {
        addRecords(rank, all);
        std::ranges::stable_sort(all, {}, order);
    }
    return all;
}

void settleSize(Collective& collective)
{
    const bool isSpread =
        collective.kind == CollectiveKind::AllGather || collective.kind == CollectiveKind::ReduceScatter;
    // The count of elements in a batch of sends, or in an exchange of uneven parts, says little.
    const bool isUneven = collective.kind == CollectiveKind::AllToAll || collective.kind == CollectiveKind::SendReceive;
    if (isUneven && collective.arguments.isShare && collective.movedBytes)
        collective.bytes.reset();
    if (collective.bytes && isSpread && collective.arguments.isShare) {
        if (collective.groupSize)
            collective.bytes = roundToInteger(static_cast<double>(*collective.bytes) * *collective.groupSize);
        else if (collective.movedBytes > 0) // It moves every share but its own.
            collective.bytes = saturatingAdd(*collective.bytes, *collective.movedBytes);
        else
            collective.bytes.reset();
    } else if (!collective.bytes && collective.movedBytes > 0) {
        // One that moves nothing itself does not tell its size.
        // What a rank moves is the size times the factor. Records without a group count local copies too.
        const auto factor = collective.group.empty() ? std::nullopt : busFactor(collective.kind, collective.groupSize);
        collective.bytes =
            factor ? roundToInteger(static_cast<double>(*collective.movedBytes) / *factor) : *collective.movedBytes;
    }
}

std::optional<double> bytesEachSecond(std::optional<double> bytes, std::optional<TimeNs> durationNs)
{
    if (!bytes || durationNs.value_or(0) <= 0)
        return {};
    return *bytes * 1e9 / static_cast<double>(*durationNs);
}

TimeNs lengthOf(std::span<const TimeRange> ranges)
{
    TimeNs totalNs = 0;
    for (const TimeRange range : ranges)
        totalNs = saturatingAdd(totalNs, range.durationNs());
    return totalNs;
}

} // namespace stepscope
