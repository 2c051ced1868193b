#include "core/model/Communication.h"

#include <array>

namespace stepscope {
namespace {

constexpr std::array<std::string_view, 11> kCollectiveKeys{"other",        "all_reduce", "all_gather", "reduce_scatter",
                                                           "all_to_all",   "broadcast",  "send",       "receive",
                                                           "send_receive", "reduce",     "barrier"};

} // namespace

std::string_view collectiveKey(CollectiveKind kind)
{
    return kCollectiveKeys[static_cast<std::size_t>(kind)];
}

CollectiveKind collectiveFromKey(std::string_view key)
{
    const auto* known = std::ranges::find(kCollectiveKeys, key);
    return known == kCollectiveKeys.end() ? CollectiveKind::Other
                                          : static_cast<CollectiveKind>(known - kCollectiveKeys.begin());
}

void Placement::addGroup(GroupRecord group)
{
    constexpr std::size_t kMostGroups = 4096;
    const auto isSame = [&](const GroupRecord& known) { return known.id == group.id && known.ranks == group.ranks; };
    if (!group.id.empty() && groups.size() < kMostGroups && std::ranges::none_of(groups, isSame))
        groups.push_back(std::move(group));
}

void Placement::divideIntoStages(int rank, std::int64_t stageCount)
{
    const int size = worldSize.value_or(0);
    if (stageCount < 2 || size > kMostRanksInJob || rank < 0 || rank >= size || size % stageCount != 0)
        return;
    const auto width = static_cast<int>(size / stageCount);
    GroupRecord pipeline{"pp", "pp", Parallelism::Pipeline};
    for (int member = rank % width; member < size; member += width)
        pipeline.ranks.push_back(member);
    GroupRecord ownStage{"stage", "stage"};
    for (int index = 0; index < width; ++index)
        ownStage.ranks.push_back(rank / width * width + index);
    addGroup(std::move(pipeline));
    addGroup(std::move(ownStage));
}

} // namespace stepscope
