#include "core/import/chrome/CollectiveFields.h"

#include "core/base/Text.h"
#include "core/import/support/ImportSupport.h"
#include "core/import/vocabulary/CollectiveTerms.h"
#include "core/io/Decimal.h"
#include "core/io/JsonScanner.h"

namespace stepscope::chrome {
namespace {

/// -1 for none, which is also written as 4294967295.
std::int32_t smallNumber(std::string_view text)
{
    const std::int64_t number = parseInteger(text).value_or(-1);
    return number >= 0 && number <= kMostRanksInJob ? static_cast<std::int32_t>(number) : -1;
}

/// The list is cut after 30 entries, and the first rank and the stride then give the rest.
std::vector<int> membersOf(const RawEvent& event, int size)
{
    std::string list = decodeString(event[Field::GroupRanks]);
    std::erase_if(list, [](char c) { return c == '[' || c == ']' || c == ' '; });
    std::vector<int> ranks;
    for (const std::string_view entry : split(list, ',')) {
        if (smallNumber(entry) < 0)
            break;
        ranks.push_back(smallNumber(entry));
    }
    if (std::ssize(ranks) >= size)
        return ranks;
    std::int64_t first = smallNumber(event[Field::FirstRank]);
    std::int64_t stride = smallNumber(event[Field::RankStride]);
    if (!event.has(Field::RankStride) && ranks.size() > 1) {
        first = ranks[0];
        stride = ranks[1] - ranks[0];
    }
    if (first < 0 || stride <= 0 || first + stride * (size - 1) > kMostRanksInJob)
        return {};
    std::vector<int> all;
    all.reserve(static_cast<std::size_t>(size));
    for (int index = 0; index < size; ++index)
        all.push_back(static_cast<int>(first + stride * index));
    return std::equal(ranks.begin(), ranks.end(), all.begin()) ? all : std::vector<int>();
}

void addListedGroup(const RawEvent& event, const Detail& detail, RankBuilder& builder)
{
    const std::string_view id = builder.rank().text(detail.group);
    const auto isListed = [&](const GroupRecord& known) {
        return known.id == id && std::ssize(known.ranks) == detail.collective.groupSize &&
               std::ranges::count(known.ranks, builder.rank().number) > 0;
    };
    if (detail.collective.groupSize <= 0 || std::ranges::any_of(builder.placement().groups, isListed))
        return;
    GroupRecord group = vocabulary::describedGroup(id, decodeString(event[Field::GroupDescription]));
    group.ranks = membersOf(event, detail.collective.groupSize);
    // The record of a wait has a size of 1 and no members.
    if (!group.ranks.empty() || (!group.name.empty() && detail.collective.groupSize > 1))
        builder.placement().addGroup(std::move(group));
}

} // namespace

void readCollectiveFields(const RawEvent& event, Detail& detail, RankBuilder& builder)
{
    if ((event.present & (bitsOf(Field::OutElements, Field::PeerNumber) | bitOf(Field::CollectiveName))) == 0)
        return;
    const std::int64_t sequence = parseInteger(event[Field::CollectiveSequence]).value_or(-1);
    detail.collective = {.sequence = sequence < 0 ? -1 : static_cast<std::int32_t>(sequence & INT32_MAX),
                         .groupSize = smallNumber(event[Field::GroupSize]),
                         .peer = smallNumber(event[event.has(Field::Peer) ? Field::Peer : Field::PeerNumber]),
                         .ownNumber = smallNumber(event[Field::OwnNumber]),
                         .kind = vocabulary::collectiveKindOf(event[Field::CollectiveName])};
    if (detail.collective.kind == CollectiveKind::AllGather) {
        const auto output = bytesOfElements(parseInteger(event[Field::OutElements]), event[Field::ElementType]);
        detail.collective.isShare = output <= detail.bytes;
        detail.bytes = std::max(detail.bytes, output.value_or(-1));
    }
    addListedGroup(event, detail, builder);
}

} // namespace stepscope::chrome
