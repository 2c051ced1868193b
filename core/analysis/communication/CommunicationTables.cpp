#include "core/analysis/communication/CommunicationTables.h"

#include <fmt/format.h>

namespace stepscope {
namespace {

Cell textOrNothing(const std::string& text)
{
    return text.empty() ? Cell() : text;
}

Cell jsonList(const std::vector<int>& ranks)
{
    return fmt::format("[{}]", fmt::join(ranks, ","));
}

/// For a column of rows that have a `groupIndex`: the group's name, or with `orId` else its id.
auto groupNames(const std::vector<Group>& groups, bool orId)
{
    std::vector<Cell> names;
    names.reserve(groups.size());
    for (const Group& group : groups)
        names.push_back(textOrNothing(group.name.empty() && orId ? group.id : group.name));
    return [names = std::move(names)](const auto& row) { return names[row.groupIndex]; };
}

template <typename Row>
void addTotalColumns(TableOf<Row>& table)
{
    table.add("count", msg("Count"), CellKind::Count, [](const Row& row) { return row.total.count; })
        .add("bytes", msg("Traffic"), CellKind::Bytes, [](const Row& row) { return row.total.bytes; })
        .add("total_ns", msg("Total"), CellKind::Duration, [](const Row& row) { return row.total.totalNs; })
        .add("wait_ns", msg("Wait"), CellKind::Duration, [](const Row& row) { return row.total.waitNs; })
        .add("bus_bytes_per_second", msg("Bus bandwidth"), CellKind::ByteRate,
             [](const Row& row) { return row.total.busBytesPerSecond(); })
        .leadsTo([](const Row& row) { return row.total.longest; });
}

Table skewsTable(const Skews& skews)
{
    using Row = std::pair<int, RankSkew>;
    std::vector<Row> rows;
    std::ranges::copy_if(skews, std::back_inserter(rows), [](const auto& row) { return row.second.matchCount > 0; });
    return TableOf(std::move(rows))
        .add("rank", msg("Rank"), CellKind::Number, &Row::first)
        .add("skew_ns", msg("Clock skew"), CellKind::Duration, [](const Row& row) { return row.second.skewNs; })
        .add("collectives", msg("Matching collectives"), CellKind::Count,
             [](const Row& row) { return row.second.matchCount; })
        .build();
}

} // namespace

Table collectivesTable(std::vector<Collective> rows, const std::vector<Group>& groups)
{
    const auto kindOf = [](const Collective& row) { return collectiveKey(row.kind); };
    return TableOf(std::move(rows))
        .add("name", msg("Name"), CellKind::Text, &Collective::name)
        .add("rank", msg("Rank"), CellKind::Number, &Collective::rank)
        .add("step", msg("Step"), CellKind::Number, &Collective::step)
        .add("kind_title", msg("Kind"), CellKind::Text, kindOf, Audience::People)
        .add("group_title", msg("Group"), CellKind::Text, groupNames(groups, true), Audience::People)
        .add("start_ns", msg("Start"), CellKind::Instant, &Collective::startNs)
        .add("duration_ns", msg("Duration"), CellKind::Duration, &Collective::durationNs)
        .add("wait_ns", {}, CellKind::Duration, &Collective::waitNs, Audience::Scripts)
        .add("wait", msg("Wait"), CellKind::Duration, &Collective::fullWaitNs, Audience::People)
        .add("transit_ns", msg("Transit"), CellKind::Duration, &Collective::transitNs)
        .add("bytes", msg("Size"), CellKind::Bytes, &Collective::bytes)
        .add("bytes_per_second", msg("Bandwidth"), CellKind::ByteRate, &Collective::bytesPerSecond)
        .add(
            "group", {}, CellKind::Text, [](const Collective& row) { return textOrNothing(row.group); },
            Audience::Scripts)
        .add("kind", {}, CellKind::Text, kindOf, Audience::Scripts)
        .add("group_name", {}, CellKind::Text, groupNames(groups, false), Audience::Scripts)
        .add("group_size", {}, CellKind::Count, &Collective::groupSize, Audience::Scripts)
        .add("bus_bytes_per_second", msg("Bus bandwidth"), CellKind::ByteRate, &Collective::busBytesPerSecond)
        .add("peer", msg("Peer"), CellKind::Number, &Collective::peer)
        .add("waited_for", msg("Waited for"), CellKind::Number, &Collective::waitedFor)
        .add("full_wait_ns", {}, CellKind::Duration, &Collective::fullWaitNs, Audience::Scripts)
        .leadsTo(&Collective::target)
        .build();
}

Table linksTable(std::vector<LinkRow> rows, const std::vector<Group>& groups)
{
    return TableOf(std::move(rows))
        .add("rank", msg("Recorded by"), CellKind::Number, &LinkRow::rank)
        .add("step", msg("Step"), CellKind::Number, [](const LinkRow& row) { return row.link.step; })
        .add("group_title", msg("Group"), CellKind::Text, groupNames(groups, true), Audience::People)
        .add("source", msg("Source"), CellKind::Number, [](const LinkRow& row) { return row.link.source; })
        .add("target", msg("Target"), CellKind::Number, [](const LinkRow& row) { return row.link.target; })
        .add("transport", msg("Transport"), CellKind::Text, [](const LinkRow& row) { return row.link.transport; })
        .add("bytes", msg("Size"), CellKind::Bytes, [](const LinkRow& row) { return row.link.bytes; })
        .add("transit_ns", msg("Transit"), CellKind::Duration, [](const LinkRow& row) { return row.link.transitNs; })
        .add(
            "bytes_per_second", msg("Bandwidth"), CellKind::ByteRate,
            [](const LinkRow& row) { return bytesEachSecond(static_cast<double>(row.link.bytes), row.link.transitNs); })
        .add(
            "group", {}, CellKind::Text, [](const LinkRow& row) { return textOrNothing(row.link.group); },
            Audience::Scripts)
        .add("group_name", {}, CellKind::Text, groupNames(groups, false), Audience::Scripts)
        .add("local", msg("Local numbers"), CellKind::Flag, [](const LinkRow& row) { return !row.link.isGlobal; })
        .build();
}

Table groupsTable(std::vector<GroupRow> rows)
{
    const auto membersOf = [](const GroupRow& row) {
        return row.group.isGuessed || row.group.isDisputed || row.group.ranks.empty() ? Cell()
                                                                                      : jsonList(row.group.ranks);
    };
    TableOf table(std::move(rows));
    table
        .add(
            "title", msg("Group"), CellKind::Text, [](const GroupRow& row) { return row.group.title(); },
            Audience::People)
        .add(
            "group", {}, CellKind::Text, [](const GroupRow& row) { return textOrNothing(row.group.id); },
            Audience::Scripts)
        .add(
            "name", {}, CellKind::Text, [](const GroupRow& row) { return textOrNothing(row.group.name); },
            Audience::Scripts)
        .add("ranks", {}, CellKind::Json, membersOf, Audience::Scripts);
    addTotalColumns(table);
    return table.build();
}

Table sizesTable(std::vector<SizeRow> rows)
{
    TableOf table(std::move(rows));
    table.add("group", msg("Group"), CellKind::Text, [](const SizeRow& row) { return textOrNothing(row.group); })
        .add("kind", msg("Kind"), CellKind::Text, [](const SizeRow& row) { return collectiveKey(row.kind); })
        .add("least_bytes", msg("Size from"), CellKind::Bytes, &SizeRow::leastBytes);
    addTotalColumns(table);
    return table.build();
}

Table stragglersTable(std::vector<Straggler> rows)
{
    return TableOf(std::move(rows))
        .add("rank", msg("Rank"), CellKind::Number, &Straggler::rank)
        .add("caused_wait_ns", msg("Wait caused"), CellKind::Duration, &Straggler::causedWaitNs)
        .add("late_count", msg("Times last"), CellKind::Count, &Straggler::lateCount)
        .add("profiled", msg("Profiled"), CellKind::Flag, &Straggler::isProfiled)
        .add("passed_on_ns", msg("Passed on"), CellKind::Duration, &Straggler::passedOnNs)
        .leadsTo([](const Straggler& row) { return row.worst ? row.worst : row.worstWait; })
        .build();
}

Report communicationReport(CommunicationStats stats)
{
    Table groups = groupsTable(groupRows(stats));
    Table sizes = sizesTable(sizeRows(stats));
    return {{{{"missing_ranks", {}, CellKind::Json, Audience::Scripts}, jsonList(stats.missingRanks)}},
            {{"rows", msg("Collectives"), collectivesTable(std::move(stats.rows), stats.groups)},
             {"links", msg("Links"), linksTable(std::move(stats.links), stats.groups)},
             {"groups", msg("Groups"), std::move(groups)},
             {"sizes", msg("By kind and size"), std::move(sizes)},
             {"stragglers", msg("Stragglers"), stragglersTable(std::move(stats.stragglers))},
             {"skews", msg("Clock skew from the lowest rank"), skewsTable(stats.skews)}},
            std::move(stats.diagnostics)};
}

} // namespace stepscope
