#include "core/import/ascend/AscendGroups.h"

#include "core/import/vocabulary/CollectiveTerms.h"

#include <tsl/robin_map.h>

namespace stepscope {
namespace {

constexpr std::size_t kGroupDigits = 3;

bool isAllDigits(std::string_view text)
{
    return text.find_first_not_of("0123456789") == std::string_view::npos;
}

/// Empty for digits that several ids end in.
std::map<std::string, std::string, std::less<>> idsByDigits(const Rank& rank)
{
    std::map<std::string, std::string, std::less<>> ids;
    const auto add = [&](const std::string& id) {
        if (id.size() <= kGroupDigits || !isAllDigits(id))
            return;
        if (std::string& known = ids.try_emplace(id.substr(id.size() - kGroupDigits), id).first->second; known != id)
            known.clear();
    };
    for (const GroupRecord& group : rank.placement.groups)
        add(group.id);
    for (const CollectiveRecord& record : rank.collectiveRecords)
        add(record.group);
    return ids;
}

} // namespace

std::string ascendGroupId(std::string_view key)
{
    if (isAllDigits(key))
        return std::string(key);
    std::uint32_t high = 0;
    std::uint32_t low = 0;
    for (const char character : key) {
        high = high * 29 + static_cast<unsigned char>(character);
        low = low * 131 + static_cast<unsigned char>(character);
    }
    return std::to_string(std::uint64_t{high} << 32 | low);
}

std::string_view groupDigitsIn(std::string_view name)
{
    const std::size_t at = name.find("__");
    if (!name.starts_with("hcom_") || at == std::string_view::npos)
        return {};
    return name.substr(at + 2, name.find('_', at + 2) - at - 2);
}

void settleAscendGroups(RankBuilder& builder)
{
    const Rank& rank = builder.rank();
    const auto ids = idsByDigits(rank);
    const auto settled = [&](const Slice& slice) {
        Detail detail = rank.detail(slice);
        if (rank.role(slice) == Role::Collective)
            detail.collective.isShare = true;
        else if (!vocabulary::waitsForPeer(rank.name(slice)))
            detail.collective = {};
        std::string group(detail.group != StringId::Empty ? rank.text(detail.group) : groupDigitsIn(rank.name(slice)));
        if (const auto whole = ids.find(group); whole != ids.end() && !whole->second.empty())
            group = whole->second;
        detail.group = builder.intern(group);
        return builder.detail(detail);
    };
    tsl::robin_map<std::uint64_t, DetailId> known;
    for (std::size_t track = 0; track < rank.tracks.size(); ++track) {
        if (rank.tracks[track].info.side != Side::Device)
            continue;
        for (Slice& slice : builder.slicesOf(static_cast<TrackId>(track))) {
            if (rank.role(slice) != Role::Collective && rank.role(slice) != Role::SubTask)
                continue;
            const auto [entry, isNew] = known.try_emplace(indexOf(slice.label) << 32 | indexOf(slice.detail));
            if (isNew)
                entry.value() = settled(slice);
            slice.detail = entry->second;
        }
    }
}

} // namespace stepscope
