#include "core/analysis/communication/GroupTraffic.h"

#include <bit>

namespace stepscope {
namespace {

template <typename Key, typename Row>
std::vector<Row> costliestFirst(std::map<Key, Row> byKey)
{
    std::vector<Row> rows;
    rows.reserve(byKey.size());
    for (auto& [key, row] : byKey)
        rows.push_back(std::move(row));
    std::ranges::stable_sort(rows, std::greater(), [](const Row& row) { return row.total.totalNs; });
    return rows;
}

} // namespace

void TrafficTotal::add(const Collective& collective)
{
    ++count;
    totalNs = saturatingAdd(totalNs, collective.durationNs.value_or(0));
    if (collective.bytes)
        bytes = saturatingAdd(bytes.value_or(0), *collective.bytes);
    if (collective.fullWaitNs)
        waitNs = saturatingAdd(waitNs.value_or(0), *collective.fullWaitNs);
    if (collective.busBytesPerSecond()) {
        busBytes += *collective.busBytes();
        busNs = saturatingAdd(busNs, *collective.transitOrDurationNs());
    }
    if (collective.startNs && (!longest || collective.range().durationNs() > longest->range.durationNs()))
        longest = collective.target();
}

std::vector<GroupRow> groupRows(const CommunicationStats& stats)
{
    std::map<std::size_t, GroupRow> rows;
    for (const Collective& each : stats.rows) {
        if (!rows.contains(each.groupIndex))
            rows[each.groupIndex] = {each.groupIndex, stats.groups[each.groupIndex]};
        rows[each.groupIndex].total.add(each);
    }
    return costliestFirst(std::move(rows));
}

std::vector<SizeRow> sizeRows(const CommunicationStats& stats)
{
    std::map<std::tuple<std::string_view, CollectiveKind, std::optional<std::int64_t>>, SizeRow> rows;
    for (const Collective& each : stats.rows) {
        const Group& group = stats.groups[each.groupIndex];
        const std::string& label = group.name.empty() ? group.id : group.name;
        const auto leastBytes = each.bytes ? std::optional(sizeClassOf(*each.bytes)) : std::nullopt;
        SizeRow& row = rows[{label, each.kind, leastBytes}];
        if (row.total.count == 0)
            row = {label, each.kind, leastBytes};
        row.total.add(each);
    }
    return costliestFirst(std::move(rows));
}

std::int64_t sizeClassOf(std::int64_t bytes)
{
    return static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(std::max<std::int64_t>(0, bytes))));
}

} // namespace stepscope
