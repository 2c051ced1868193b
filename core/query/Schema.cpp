#include "core/query/Schema.h"

#include "core/analysis/inspect/Events.h"
#include "core/analysis/operators/OperatorCalls.h"
#include "core/analysis/shared/Statistics.h"
#include "core/analysis/steps/Steps.h"
#include "core/query/CommandTables.h"
#include "core/query/VirtualTables.h"

namespace stepscope {
namespace {

using Kind = CellKind;

/// The value of one of several functions, so that a row computes only the column that is asked for.
template <typename... Getters>
Cell pick(std::size_t column, Getters... getters)
{
    Cell cell;
    std::size_t index = 0;
    static_cast<void>(((index++ == column && (cell = toCell(getters()), true)) || ...));
    return cell;
}

/// For cheap values.
template <typename... Values>
Cell among(std::size_t column, const Values&... values)
{
    Cell cell;
    std::size_t index = 0;
    static_cast<void>(((index++ == column && (cell = toCell(values), true)) || ...));
    return cell;
}

Cell textOrNull(std::string_view text)
{
    return text.empty() ? Cell() : std::string(text);
}

Cell idOrNull(SliceId id)
{
    return id == SliceId::None ? Cell() : toCell(indexOf(id));
}

Cell unlessEqual(std::int64_t value, std::int64_t none)
{
    return value == none ? Cell() : value;
}

/// Those of sliceCell(), which the metrics and `end_ns` follow.
constexpr auto kOwnSliceColumns = std::to_array<std::pair<std::string_view, CellKind>>({
    {"rank", Kind::Number},
    {"id", Kind::Number},
    {"name", Kind::Text},
    {"start_ns", Kind::Instant},
    {"duration_ns", Kind::Duration},
    {"self_ns", Kind::Duration},
    {"step", Kind::Number},
    {"type", Kind::Text},
    {"role", Kind::Text},
    {"category", Kind::Text},
    {"core", Kind::Text},
    {"scope", Kind::Text},
    {"input_shapes", Kind::Text},
    {"bytes", Kind::Bytes},
    {"side", Kind::Text},
    {"process", Kind::Text},
    {"track", Kind::Text},
    {"track_id", Kind::Number},
    {"depth", Kind::Number},
    {"parent_id", Kind::Number},
    {"launcher_id", Kind::Number},
    {"operator_id", Kind::Number},
    {"args", Kind::Text},
});

SqlColumns sliceColumns()
{
    SqlColumns columns(kOwnSliceColumns.begin(), kOwnSliceColumns.end());
    for (const Metric& metric : kMetrics)
        columns.emplace_back(metric.key, metric.unit == Metric::Unit::Ratio ? Kind::Fraction : Kind::Count);
    columns.emplace_back("end_ns", Kind::Instant);
    return columns;
}

Cell metricCell(const Detail& detail, MetricIndex metric)
{
    const std::optional<double> value = detail.metrics[metric];
    if (value && kMetrics[metric].unit == Metric::Unit::Operations)
        return roundToInteger(*value);
    return toCell(value);
}

/// What slices work out on demand.
struct SliceLookups {
    explicit SliceLookups(const Rank& rank) : walker(rank), reader(rank) {}

    CallWalker walker;
    ArgsReader reader;
    std::map<const Track*, FlatVector<TimeNs>> selfNs;
    std::map<const Track*, std::vector<std::uint32_t>> depths;
};

template <typename Values, typename Compute>
const auto& remembered(std::map<const Track*, Values>& known, const Track& track, Compute compute)
{
    Values& values = known[&track];
    if (values.empty())
        values = compute(track);
    return values;
}

Cell argumentsCell(ArgsReader& reader, const Slice& slice)
{
    auto json = reader.json(slice.args);
    if (!json)
        throw UnreadableCell(json.error());
    return std::move(*json);
}

Cell sliceCell(const Rank& rank, SliceLookups& lookups, SliceId id, std::size_t column)
{
    const Track& track = rank.trackOf(id);
    const std::uint32_t index = track.indexOfSlice(id);
    const Slice& slice = track.slices[index];
    if (column == kOwnSliceColumns.size() + kMetrics.size())
        return slice.endNs();
    if (column >= kOwnSliceColumns.size())
        return metricCell(rank.detail(slice), column - kOwnSliceColumns.size());
    const Label& label = rank.label(slice);
    return pick(
        column, [&] { return rank.number; }, [&] { return indexOf(id); }, [&] { return rank.text(label.name); },
        [&] { return slice.startNs; }, [&] { return slice.durationNs; },
        [&] { return remembered(lookups.selfNs, track, selfTimes)[index]; },
        [&] {
            const Step* step = rank.stepOf(track, slice);
            return step != nullptr ? step->number : Cell();
        },
        [&] { return rank.text(label.type); }, [&] { return roleKey(label.role); },
        [&] { return textOrNull(rank.text(label.category)); }, [&] { return textOrNull(rank.text(label.core)); },
        [&] { return textOrNull(lookups.walker.scopeText(lookups.walker.scopeKey(track, slice))); },
        [&] { return textOrNull(rank.text(lookups.walker.shapesOf(track, slice))); },
        [&] { return unlessEqual(std::max<std::int64_t>(-1, rank.detail(slice).bytes), -1); },
        [&] { return sideKey(track.info.side); }, [&] { return track.info.process; }, [&] { return track.info.name; },
        [&] { return &track - rank.tracks.data(); }, [&] { return remembered(lookups.depths, track, depthsOf)[index]; },
        [&] { return idOrNull(rank.parentOf(id)); }, [&] { return idOrNull(slice.launcher); },
        [&] { return idOrNull(rank.hostOperatorOf(id)); }, [&] { return argumentsCell(lookups.reader, slice); });
}

template <bool WantsInstants>
RankRows sliceRows(const Rank& rank, const Scope& scope)
{
    const auto has = [&](std::size_t row) {
        const Track& track = rank.trackOf(static_cast<SliceId>(row));
        const Slice& slice = track.slices[track.indexOfSlice(static_cast<SliceId>(row))];
        return !track.isDerived() && (rank.role(slice) == Role::Instant) == WantsInstants &&
               scope.hasSlice(rank, track, slice);
    };
    const auto cell = [&rank, lookups = std::make_shared<SliceLookups>(rank)](std::size_t row, std::size_t column) {
        return sliceCell(rank, *lookups, static_cast<SliceId>(row), column);
    };
    return {rank.sliceIdCount(), has, cell};
}

RankRows rankRows(const Rank& rank, const Scope& /*scope*/)
{
    return {1, {}, [&](std::size_t, std::size_t column) {
                return among(column, rank.number, rank.format, textOrNull(rank.deviceName),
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
                return among(column, rank.number, rank.text(allocation.device), textOrNull(rank.text(allocation.name)),
                             allocation.bytes, unlessEqual(allocation.allocatedNs, Allocation::kBeforeProfile),
                             unlessEqual(allocation.releasedNs, Allocation::kNever));
            }};
}

std::vector<SqlTable> tablesByRank()
{
    constexpr double kMany = 1e7;
    return {
        {.name = "slices", .columns = sliceColumns(), .rowsOf = sliceRows<false>, .typicalRows = kMany},
        {.name = "instants", .columns = sliceColumns(), .rowsOf = sliceRows<true>, .typicalRows = kMany},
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
