#include "core/import/kineto/KinetoGroups.h"

#include "core/base/Text.h"
#include "core/import/discovery/Search.h"
#include "core/import/support/ImportSupport.h"
#include "core/import/vocabulary/CollectiveTerms.h"
#include "core/io/Decimal.h"

#include <numeric>

namespace stepscope::chrome {
namespace {

std::string_view withoutBrackets(std::string_view list)
{
    const std::size_t first = list.find_first_not_of('[');
    return first == std::string_view::npos ? "" : list.substr(first, list.find_last_not_of(']') + 1 - first);
}

/// Of one tensor, as in `[[8,1024]]` and `[c10::BFloat16]`.
std::optional<std::int64_t> tensorBytes(std::string_view shapes, std::string_view types)
{
    double count = 1;
    for (const std::string_view length : split(withoutBrackets(shapes), ',')) {
        const auto number = parseInteger(length);
        if (!number)
            return {};
        count *= static_cast<double>(*number);
    }
    std::string_view type = withoutBrackets(types);
    type = type.substr(type.rfind(':') + 1);
    // C's names, from which the spaces were taken.
    if (type.ends_with("char"))
        type = "char";
    else if (type == "longint" || type == "shortint")
        type.remove_suffix(3);
    return shapes.empty() ? std::nullopt : bytesOfElements(roundToInteger(count), type);
}

} // namespace

void readPlacement(JsonValue distributedInfo, RankBuilder& builder)
{
    Placement& placement = builder.placement();
    placement.worldSize = asRank(distributedInfo["world_size"].integer());
    for (const JsonValue config : distributedInfo["pg_config"]) {
        GroupRecord group = vocabulary::describedGroup(config["pg_name"].text(), config["pg_desc"].text());
        for (const JsonValue rank : config["ranks"]) {
            if (const auto number = asRank(rank.integer()))
                group.ranks.push_back(*number);
        }
        // Some versions list no ranks for a group of all.
        const std::optional<int> size = asRank(config["pg_size"].integer());
        if (group.ranks.empty() && size && size == placement.worldSize && size <= kMostRanksInJob) {
            group.ranks.resize(static_cast<std::size_t>(*size));
            std::iota(group.ranks.begin(), group.ranks.end(), 0);
        }
        placement.addGroup(std::move(group));
    }
    const std::string name = builder.currentFile().filename().string();
    for (const std::string_view pattern : {"*_pp#_tp*", "*-pp-#*"})
        placement.stage = placement.stage ? placement.stage : matchName(name, pattern);
}

void sizeCollectiveRegions(TraceContent& content, RankBuilder& builder)
{
    const Rank& rank = builder.rank();
    std::vector<bool> isRegion;
    for (const Label& label : rank.labels)
        isRegion.push_back(rank.text(label.name).starts_with("nccl:") || rank.text(label.name).starts_with("gloo:"));
    if (std::ranges::count(isRegion, true) == 0)
        return;
    for (TraceThread& thread : content.threads) {
        if (thread.info.side != Side::Host)
            continue;
        for (Slice& slice : thread.slices) {
            if (!isRegion[indexOf(slice.label)] || rank.detail(slice).bytes >= 0)
                continue;
            Detail detail = rank.detail(slice);
            if (const auto bytes = tensorBytes(rank.text(detail.inputShapes), rank.text(detail.inputTypes))) {
                detail.bytes = *bytes;
                detail.collective.isShare = vocabulary::collectiveKindOf(rank.name(slice)) == CollectiveKind::AllGather;
                slice.detail = builder.detail(detail);
            }
        }
    }
}

} // namespace stepscope::chrome
