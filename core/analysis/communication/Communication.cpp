#include "core/analysis/communication/Communication.h"

#include "core/analysis/shared/Caveats.h"

namespace stepscope {
namespace {

using RankStepTotals = std::map<std::pair<int, std::optional<std::int64_t>>, RankStepCommunication>;

bool isInSteps(const Scope& scope, std::optional<std::int64_t> step)
{
    return !scope.steps || (step && scope.steps->contains(*step));
}

void addOptional(std::optional<TimeNs>& total, std::optional<TimeNs> value)
{
    if (value)
        total = saturatingAdd(total.value_or(0), *value);
}

void deriveWaits(std::vector<Collective>& all, const Match& match)
{
    const TimeNs shortestNs = *all[lastToArrive(all, match)].durationNs;
    for (const std::size_t index : match) {
        if (Collective& collective = all[index]; !collective.waitNs) {
            collective.waitNs = saturatingAdd(*collective.durationNs, -shortestNs);
            collective.transitNs = collective.transitNs.value_or(shortestNs);
        }
    }
}

std::vector<Straggler> findStragglers(const std::vector<Collective>& all, const std::vector<Match>& matches,
                                      const std::vector<bool>& isInScope, RankStepTotals& totals)
{
    std::map<int, Straggler> ranks;
    std::map<int, TimeNs> worstDelaysNs;
    for (const Match& match : matches) {
        const std::size_t last = lastToArrive(all, match);
        if (!isInScope[last])
            continue;
        TimeNs causedNs = 0;
        for (const std::size_t index : match) {
            ranks[all[index].rank].rank = all[index].rank;
            causedNs = saturatingAdd(causedNs, index == last ? 0 : *all[index].waitNs);
        }
        const std::size_t first =
            std::ranges::max(match, {}, [&](std::size_t index) { return *all[index].durationNs; });
        const TimeNs delayNs = saturatingAdd(*all[first].durationNs, -*all[last].durationNs);
        if (first == last)
            continue; // All took equally long, so none was late.
        Straggler& straggler = ranks[all[last].rank];
        straggler.causedWaitNs = saturatingAdd(straggler.causedWaitNs, causedNs);
        straggler.delayNs = saturatingAdd(straggler.delayNs, delayNs);
        ++straggler.lateCount;
        if (delayNs > worstDelaysNs[straggler.rank]) {
            worstDelaysNs[straggler.rank] = delayNs;
            straggler.worst = all[last].target();
            straggler.worstWait = all[first].target();
        }
        RankStepCommunication& ofStep = totals[{all[last].rank, all[last].step}];
        ofStep.causedWaitNs = saturatingAdd(ofStep.causedWaitNs, causedNs);
        ofStep.delayNs = saturatingAdd(ofStep.delayNs, delayNs);
    }
    std::vector<Straggler> result;
    result.reserve(ranks.size());
    for (const auto& [rank, straggler] : ranks)
        result.push_back(straggler);
    std::ranges::stable_sort(result, std::greater(), &Straggler::causedWaitNs);
    return result;
}

std::optional<double> bytesEachSecond(std::optional<std::int64_t> bytes, std::optional<TimeNs> durationNs)
{
    if (!bytes || durationNs.value_or(0) <= 0)
        return {};
    return static_cast<double>(*bytes) * 1e9 / static_cast<double>(*durationNs);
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

CommunicationStats communicationStats(const RankSet& ranks, const Scope& scope, const Job& job)
{
    CommunicationStats stats;
    Diagnostics diagnostics;
    std::vector<Collective> all;
    std::vector<bool> isInScope;
    std::map<int, std::optional<TimeNs>> baseTimes;
    ranks.forEach(job, [&](const RankPtr& rank) {
        baseTimes[rank->number] = rank->baseTimeNs;
        diagnostics.add(caveatsOfFiles(*rank));
        for (Collective& collective : collectivesOf(*rank)) {
            const auto target = collective.target();
            isInScope.push_back(isInSteps(scope, collective.step) &&
                                (!scope.time || !target || scope.timeOn(*rank).overlaps(target->range)));
            all.push_back(std::move(collective));
        }
        for (const LinkRecord& link : rank->linkRecords) {
            if (isInSteps(scope, link.step))
                stats.links.push_back({rank->number, link});
        }
    });

    const std::vector<Match> matches = matchCollectives(all, diagnostics);
    job.check();
    for (const Match& match : matches)
        deriveWaits(all, match);
    stats.skews = estimateSkews(all, matches, baseTimes);
    RankStepTotals totals;
    stats.stragglers = findStragglers(all, matches, isInScope, totals);
    if (!all.empty() && matches.empty() &&
        std::ranges::none_of(all, [](const Collective& each) { return each.waitNs.has_value(); }))
        diagnostics.info("no-waits", {}, msg("Waits and stragglers need matching collectives of two or more ranks."));
    stats.diagnostics = diagnostics.all();

    for (std::size_t index = 0; index < all.size(); ++index) {
        if (!isInScope[index])
            continue;
        RankStepCommunication& total = totals[{all[index].rank, all[index].step}];
        total.rank = all[index].rank;
        total.step = all[index].step;
        total.durationNs = saturatingAdd(total.durationNs, all[index].durationNs.value_or(0));
        addOptional(total.waitNs, all[index].waitNs);
        addOptional(total.transitNs, all[index].transitNs);
        stats.rows.push_back(std::move(all[index]));
    }
    for (const auto& [key, total] : totals)
        stats.byRankAndStep.push_back(total);
    return stats;
}

Table collectivesTable(std::vector<Collective> rows)
{
    return TableOf(std::move(rows))
        .add("name", msg("Name"), CellKind::Text, &Collective::name)
        .add("rank", msg("Rank"), CellKind::Number, &Collective::rank)
        .add("step", msg("Step"), CellKind::Number, &Collective::step)
        .add("start_ns", msg("Start"), CellKind::Instant, &Collective::startNs)
        .add("duration_ns", msg("Duration"), CellKind::Duration, &Collective::durationNs)
        .add("wait_ns", msg("Wait"), CellKind::Duration, &Collective::waitNs)
        .add("transit_ns", msg("Transit"), CellKind::Duration, &Collective::transitNs)
        .add("bytes", msg("Size"), CellKind::Bytes, &Collective::bytes)
        .add("bytes_per_second", msg("Bandwidth"), CellKind::ByteRate,
             [](const Collective& row) {
                 return bytesEachSecond(row.bytes, row.transitNs ? row.transitNs : row.durationNs);
             })
        .add("group", msg("Group"), CellKind::Text,
             [](const Collective& row) { return row.group.empty() ? Cell() : row.group; })
        .leadsTo(&Collective::target)
        .build();
}

Table linksTable(std::vector<LinkRow> rows)
{
    return TableOf(std::move(rows))
        .add("rank", msg("Recorded by"), CellKind::Number, &LinkRow::rank)
        .add("step", msg("Step"), CellKind::Number, [](const LinkRow& row) { return row.link.step; })
        .add("source", msg("Source"), CellKind::Number, [](const LinkRow& row) { return row.link.source; })
        .add("target", msg("Target"), CellKind::Number, [](const LinkRow& row) { return row.link.target; })
        .add("transport", msg("Transport"), CellKind::Text, [](const LinkRow& row) { return row.link.transport; })
        .add("bytes", msg("Size"), CellKind::Bytes, [](const LinkRow& row) { return row.link.bytes; })
        .add("transit_ns", msg("Transit"), CellKind::Duration, [](const LinkRow& row) { return row.link.transitNs; })
        .add("bytes_per_second", msg("Bandwidth"), CellKind::ByteRate,
             [](const LinkRow& row) { return bytesEachSecond(row.link.bytes, row.link.transitNs); })
        .build();
}

Table stragglersTable(std::vector<Straggler> rows)
{
    return TableOf(std::move(rows))
        .add("rank", msg("Rank"), CellKind::Number, &Straggler::rank)
        .add("caused_wait_ns", msg("Wait caused"), CellKind::Duration, &Straggler::causedWaitNs)
        .add("late_count", msg("Times last"), CellKind::Count, &Straggler::lateCount)
        .leadsTo(&Straggler::worst)
        .build();
}

Report communicationReport(CommunicationStats stats)
{
    return {{},
            {{"rows", msg("Collectives"), collectivesTable(std::move(stats.rows))},
             {"links", msg("Links"), linksTable(std::move(stats.links))},
             {"stragglers", msg("Stragglers"), stragglersTable(std::move(stats.stragglers))},
             {"skews", msg("Clock skew from the lowest rank"), skewsTable(stats.skews)}},
            std::move(stats.diagnostics)};
}

} // namespace stepscope
