#include "core/analysis/communication/Collectives.h"

namespace stepscope {
namespace {

Collective collectiveOf(const Rank& rank, const Track& track, const Slice& slice)
{
    // The group and the size may be on the kernel, or on a host operator a little above its launch.
    Detail detail = rank.detail(slice);
    constexpr int kMostLevels = 4;
    SliceId above = rank.hostOperatorOf(track.idOf(slice));
    for (int level = 0; detail.group == StringId::Empty && above != SliceId::None && level < kMostLevels; ++level) {
        const Detail& host = rank.detail(rank.slice(above));
        detail.group = host.group;
        detail.bytes = detail.bytes >= 0 ? detail.bytes : host.bytes;
        above = rank.parentOf(above);
    }
    const Step* step = rank.stepOf(track, slice);
    return {.rank = rank.number,
            .slice = track.idOf(slice),
            .name = std::string(rank.name(slice)),
            .type = std::string(rank.text(rank.label(slice).type)),
            .group = std::string(rank.text(detail.group)),
            .step = step != nullptr ? std::optional(step->number) : std::nullopt,
            .startNs = slice.startNs,
            .durationNs = slice.durationNs,
            .bytes = detail.bytes >= 0 ? std::optional(detail.bytes) : std::nullopt,
            .kind = rank.traits(slice).collective};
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

void addRecords(const Rank& rank, std::vector<Collective>& all)
{
    std::map<std::string, std::vector<std::size_t>> byName;
    for (std::size_t i = 0; i < all.size(); ++i)
        byName[all[i].name].push_back(i);
    for (const CollectiveRecord& record : rank.collectiveRecords) {
        const auto index = describedBy(record, byName[record.name], all, rank);
        if (!index) {
            all.push_back({.rank = rank.number,
                           .name = record.name,
                           .type = record.type,
                           .group = record.group,
                           .step = record.step,
                           .startNs = record.startNs,
                           .durationNs = record.durationNs,
                           .kind = record.kind});
        }
        Collective& collective = index ? all[*index] : all.back();
        collective.step = record.step ? record.step : collective.step;
        collective.waitNs = record.waitNs;
        collective.transitNs = record.transitNs;
        collective.bytes = collective.bytes ? collective.bytes : record.bytes;
        if (!record.group.empty())
            collective.group = record.group;
    }
}

bool isSendOrReceive(const Collective& collective)
{
    return collective.kind == CollectiveKind::Send || collective.kind == CollectiveKind::Receive;
}

using IndexesByRank = std::map<int, std::vector<std::size_t>>;

/// False, and adds nothing, unless all ranks have the same types in the same order.
bool matchInOrder(const std::vector<Collective>& all, const IndexesByRank& ranks, std::vector<Match>& matches)
{
    const auto typeAt = [&](std::size_t index) -> const std::string& { return all[index].type; };
    const std::vector<std::size_t>& first = ranks.begin()->second;
    for (const auto& [rank, indexes] : ranks) {
        if (!std::ranges::equal(indexes, first, {}, typeAt, typeAt))
            return false;
    }
    for (std::size_t i = 0; i < first.size() && ranks.size() > 1; ++i) {
        Match& match = matches.emplace_back();
        for (const auto& [rank, indexes] : ranks)
            match.push_back(indexes[i]);
    }
    return true;
}

} // namespace

std::optional<Target> Collective::target() const
{
    if (!startNs)
        return {};
    return Target{rank, {*startNs, saturatingAdd(*startNs, durationNs.value_or(0))}, slice};
}

std::vector<Collective> collectivesOf(const Rank& rank)
{
    std::vector<Collective> all;
    for (const Track& track : rank.tracks) {
        if (!track.has(Role::Collective))
            continue;
        for (const Slice& slice : track.slices) {
            if (rank.role(slice) == Role::Collective)
                all.push_back(collectiveOf(rank, track, slice));
        }
    }
    const auto order = [](const Collective& collective) { return collective.startNs.value_or(kMaxTimeNs); };
    std::ranges::stable_sort(all, {}, order);
    if (!rank.collectiveRecords.empty()) {
        addRecords(rank, all);
        std::ranges::stable_sort(all, {}, order);
    }
    return all;
}

std::vector<Match> matchCollectives(const std::vector<Collective>& all, Diagnostics& diagnostics)
{
    std::map<std::string_view, IndexesByRank> groups;
    for (std::size_t index = 0; index < all.size(); ++index) {
        if (const Collective& each = all[index]; each.durationNs && !isSendOrReceive(each))
            groups[each.group.empty() ? each.name : each.group][each.rank].push_back(index);
    }
    std::vector<Match> matches;
    for (const auto& [group, ranks] : groups) {
        if (matchInOrder(all, ranks, matches))
            continue;
        std::map<std::optional<std::int64_t>, IndexesByRank> steps;
        for (const auto& [rank, indexes] : ranks) {
            for (const std::size_t index : indexes)
                steps[all[index].step][rank].push_back(index);
        }
        for (const auto& [step, ofStep] : steps) {
            if (step)
                static_cast<void>(matchInOrder(all, ofStep, matches));
        }
        diagnostics.warn(
            "collectives-differ", {},
            msg("The ranks' collectives of %1 differ in number or kind. Only steps in which they agree are matched, so waits and clock skew may be incomplete.",
                group));
    }
    return matches;
}

std::size_t lastToArrive(const std::vector<Collective>& all, const Match& match)
{
    return std::ranges::min(match, {}, [&](std::size_t index) { return *all[index].durationNs; });
}

SliceId matchingCollective(const Rank& rank, SliceId slice, const Rank& other)
{
    std::vector<Collective> all = collectivesOf(rank);
    std::ranges::move(collectivesOf(other), std::back_inserter(all));
    Diagnostics ignored;
    for (const Match& match : matchCollectives(all, ignored)) {
        const std::size_t own = all[match[0]].rank == rank.number ? 0 : 1;
        if (all[match[own]].slice == slice)
            return all[match[1 - own]].slice;
    }
    return SliceId::None;
}

} // namespace stepscope
