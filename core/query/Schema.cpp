#include "core/query/Schema.h"

#include "core/analysis/steps/Steps.h"
#include "core/query/CommandTables.h"
#include "core/query/SliceRows.h"
#include "core/query/VirtualTables.h"

namespace stepscope {
namespace {

using Kind = CellKind;

/// The value at a place among several cheap ones.
template <typename... Values>
Cell among(std::size_t column, const Values&... values)
{
    Cell cell;
    std::size_t index = 0;
    static_cast<void>(((index++ == column && (cell = toCell(values), true)) || ...));
    return cell;
}

Cell unlessEqual(std::int64_t value, std::int64_t none)
{
    return value == none ? Cell() : value;
}

RankRows rankRows(const Rank& rank, const Scope& /*scope*/)
{
    return {1, {}, [&](std::size_t, std::size_t column) {
                return among(column, rank.number, rank.format, textCell(rank.deviceName),
                             rank.span ? rank.span->startNs : Cell(), rank.span ? rank.span->endNs : Cell());
            }};
}

RankRows trackRows(const Rank& rank, const Scope& /*scope*/)
{
    return {rank.tracks.size(), {}, [&](std::size_t row, std::size_t column) {
                const Track& track = rank.tracks[row];
                return among(column, rank.number, row, track.info.process, track.info.name, sideKey(track.info.side),
                             track.isDerived(), rank.isAligned(track.info), track.slices.size() - track.instantCount);
            }};
}

RankRows rowsOfSteps(const Rank& rank, SqlSource& source)
{
    std::vector<StepRow> rows = stepRows(rank, source.scope);
    if (mayBeInPipeline(rank)) {
        if (!source.bubbles)
            source.bubbles.emplace(source.ranks, source.scope, source.job);
        source.bubbles->addTo(rows);
    }
    const Table table = stepsTable(std::move(rows));
    return sqlRowsOf(table, sqlColumnsOf(table));
}

RankRows flowRows(const Rank& rank, const Scope& scope)
{
    const auto has = [&](std::size_t row) {
        return scope.hasSlice(rank, rank.trackOf(rank.flows[row].to), rank.slice(rank.flows[row].to));
    };
    return {rank.flows.size(), has, [&](std::size_t row, std::size_t column) {
                constexpr std::array<std::string_view, 5> kKinds{"other", "launch", "operator", "queue", "backward"};
                const Flow& flow = rank.flows[row];
                return among(column, rank.number, indexOf(flow.from), indexOf(flow.to), kKinds[indexOf(flow.kind)],
                             rank.text(rank.label(flow.label).category), flow.recorded);
            }};
}

RankRows sampleRows(const Rank& rank, const Scope& scope)
{
    // For each counter with samples in the scope: its first row, and that row's sample.
    struct Start {
        std::size_t row;
        const Counter* counter;
        std::size_t sample;
    };
    std::vector<Start> starts;
    std::size_t count = 0;
    const TimeRange window = scope.window(rank);
    for (const Counter& counter : rank.counters) {
        starts.push_back({count, &counter, counter.firstFrom(window.startNs)});
        count += counter.firstFrom(window.endNs) - starts.back().sample;
    }
    return {count, {}, [&rank, starts](std::size_t row, std::size_t column) {
                const Start& start = std::ranges::upper_bound(starts, row, {}, &Start::row)[-1];
                const Sample& sample = start.counter->samples[start.sample + row - start.row];
                return among(column, rank.number, start.counter->info.process, start.counter->info.name, sample.timeNs,
                             sample.value);
            }};
}

RankRows allocationRows(const Rank& rank, const Scope& scope)
{
    const auto has = [&rank, window = scope.window(rank)](std::size_t row) {
        return rank.resources.allocations[row].allocatedNs < window.endNs &&
               rank.resources.allocations[row].releasedNs >= window.startNs;
    };
    return {rank.resources.allocations.size(), has, [&](std::size_t row, std::size_t column) {
                const Allocation& allocation = rank.resources.allocations[row];
                return among(column, rank.number, rank.text(allocation.device), textCell(rank.text(allocation.name)),
                             allocation.bytes, unlessEqual(allocation.allocatedNs, Allocation::kBeforeProfile),
                             unlessEqual(allocation.releasedNs, Allocation::kNever));
            }};
}

std::vector<SqlTable> tablesByRank()
{
    constexpr double kMany = 1e7;
    return {
        {.name = "slices", .columns = sliceColumns(), .rowsOf = sliceRows, .typicalRows = kMany},
        {.name = "instants", .columns = sliceColumns(), .rowsOf = instantRows, .typicalRows = kMany},
        {.name = "steps", .columns = sqlColumnsOf(stepsTable({})), .rowsAmong = rowsOfSteps, .typicalRows = 100},
        {.name = "tracks",
         .columns = {{"rank", Kind::Number},
                     {"id", Kind::Number},
                     {"process", Kind::Text},
                     {"name", Kind::Text},
                     {"side", Kind::Text},
                     {"derived", Kind::Flag},
                     {"aligned", Kind::Flag},
                     {"slices", Kind::Count}},
         .rowsOf = trackRows,
         .typicalRows = 100},
        {.name = "ranks",
         .columns = {{"rank", Kind::Number},
                     {"format", Kind::Text},
                     {"device", Kind::Text},
                     {"start_ns", Kind::Instant},
                     {"end_ns", Kind::Instant}},
         .rowsOf = rankRows,
         .typicalRows = 1},
        {.name = "flows",
         .columns = {{"rank", Kind::Number},
                     {"from_id", Kind::Number},
                     {"to_id", Kind::Number},
                     {"kind", Kind::Text},
                     {"category", Kind::Text},
                     {"recorded", Kind::Flag}},
         .rowsOf = flowRows,
         .typicalRows = kMany},
        {.name = "counters",
         .columns = {{"rank", Kind::Number},
                     {"process", Kind::Text},
                     {"name", Kind::Text},
                     {"time_ns", Kind::Instant},
                     {"value", Kind::Real}},
         .rowsOf = sampleRows,
         .typicalRows = kMany},
        {.name = "allocations",
         .columns = {{"rank", Kind::Number},
                     {"device", Kind::Text},
                     {"name", Kind::Text},
                     {"bytes", Kind::Bytes},
                     {"allocated_ns", Kind::Instant},
                     {"released_ns", Kind::Instant}},
         .rowsOf = allocationRows,
         .typicalRows = kMany},
    };
}

} // namespace

const std::vector<SqlTable>& sqlTables()
{
    static const std::vector<SqlTable> kTables = [] {
        std::vector<SqlTable> tables = tablesByRank();
        for (SqlTable& table : commandTables()) {
            if (table.name == "ranks")
                table.name = "ranks_rows";
            if (table.name != "steps") // It is there already, by rank.
                tables.push_back(std::move(table));
        }
        return tables;
    }();
    return kTables;
}

} // namespace stepscope
