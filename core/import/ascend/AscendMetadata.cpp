#include "core/import/ascend/AscendMetadata.h"

#include "core/import/ascend/AscendGroups.h"
#include "core/import/discovery/Search.h"
#include "core/import/vocabulary/CollectiveTerms.h"

namespace stepscope {
namespace {

void readDistributedArguments(JsonValue arguments, RankBuilder& builder)
{
    Placement& placement = builder.placement();
    placement.worldSize = asRank(arguments["world_size"].integer());
    // Megatron numbers the ranks stage by stage. A recorded pipeline group goes before this.
    const std::int64_t stageCount = arguments["pipeline_model_parallel_size"].integer().value_or(0);
    if (stageCount > 1 && placement.worldSize >= stageCount && builder.rank().number < placement.worldSize)
        placement.stage = static_cast<int>(builder.rank().number / (*placement.worldSize / stageCount));
}

void readParallelGroups(JsonValue groups, Placement& placement)
{
    for (const JsonValue entry : groups) {
        GroupRecord group = vocabulary::describedGroup(ascendGroupId(entry.key()), entry["group_name"].text());
        for (const JsonValue rank : entry["global_ranks"]) {
            if (const auto number = asRank(rank.integer()))
                group.ranks.push_back(*number);
        }
        placement.addGroup(std::move(group));
    }
}

/// The profiler lists a fixed set of variables, and leaves those empty that were not set.
void readEnvironment(JsonValue variables, std::vector<Setting>& settings)
{
    settings.clear();
    for (const JsonValue variable : variables) {
        if (!variable.text().empty())
            settings.push_back({std::string(variable.key()), std::string(variable.text())});
    }
}

} // namespace

void readAscendMetadataEntry(std::string_view key, JsonValue value, RankBuilder& builder)
{
    if (key == "distributed_args")
        readDistributedArguments(value, builder);
    else if (key == "parallel_group_info")
        readParallelGroups(value, builder.placement());
    else if (key == "ENV_VARIABLES")
        readEnvironment(value, builder.settings());
}

} // namespace stepscope
