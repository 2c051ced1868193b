#include "core/query/SliceRows.h"

#include "core/analysis/inspect/Events.h"
#include "core/analysis/operators/OperatorCalls.h"
#include "core/analysis/shared/Statistics.h"

namespace stepscope {
namespace {

Cell idOrNull(SliceId id)
{
    return id == SliceId::None ? Cell() : toCell(indexOf(id));
}

/// Those of sliceCell(), which the metrics and `end_ns` follow.
constexpr auto kOwnSliceColumns = std::to_array<std::pair<std::string_view, CellKind>>({
    {"rank", CellKind::Number},
    {"id", CellKind::Number},
    {"name", CellKind::Text},
    {"start_ns", CellKind::Instant},
    {"duration_ns", CellKind::Duration},
    {"self_ns", CellKind::Duration},
    {"step", CellKind::Number},
    {"type", CellKind::Text},
    {"role", CellKind::Text},
    {"category", CellKind::Text},
    {"core", CellKind::Text},
    {"scope", CellKind::Text},
    {"input_shapes", CellKind::Text},
    {"bytes", CellKind::Bytes},
    {"side", CellKind::Text},
    {"process", CellKind::Text},
    {"track", CellKind::Text},
    {"track_id", CellKind::Number},
    {"depth", CellKind::Number},
    {"parent_id", CellKind::Number},
    {"launcher_id", CellKind::Number},
    {"operator_id", CellKind::Number},
    {"args", CellKind::Text},
});

Cell metricCell(const Detail& detail, MetricIndex metric)
{
    const std::optional<double> value = detail.metrics[metric];
    if (value && kMetrics[metric].unit == Metric::Unit::Operations)
        return roundToInteger(*value);
    return toCell(value);
}

/// What slices work out on demand.
struct SliceLookups {
    explicit SliceLookups(const Rank& of) : rank(of), walker(of), reader(of) {}

    /// A row's cells are asked for one after another, and the next row is mostly on the same track.
    const Track& trackOf(SliceId id)
    {
        if (lastTrack == nullptr || lastTrack->indexOfSlice(id) >= lastTrack->slices.size())
            lastTrack = &rank.trackOf(id);
        return *lastTrack;
    }

    const Rank& rank;
    const Track* lastTrack = nullptr;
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

/// In the order of kOwnSliceColumns.
enum class SliceColumn : std::uint8_t {
    Rank,
    Id,
    Name,
    Start,
    Duration,
    Self,
    Step,
    Type,
    Role,
    Category,
    Core,
    Scope,
    Shapes,
    Bytes,
    Side,
    Process,
    Track,
    TrackId,
    Depth,
    Parent,
    Launcher,
    Operator,
    Arguments,
};

Cell sliceCell(SliceLookups& lookups, SliceId id, std::size_t column)
{
    const Rank& rank = lookups.rank;
    const Track& track = lookups.trackOf(id);
    const std::uint32_t index = track.indexOfSlice(id);
    const Slice& slice = track.slices[index];
    switch (static_cast<SliceColumn>(column)) {
    case SliceColumn::Rank:
        return toCell(rank.number);
    case SliceColumn::Id:
        return toCell(indexOf(id));
    case SliceColumn::Name:
        return std::string(rank.name(slice));
    case SliceColumn::Start:
        return slice.startNs;
    case SliceColumn::Duration:
        return slice.durationNs;
    case SliceColumn::Self:
        return remembered(lookups.selfNs, track, selfTimes)[index];
    case SliceColumn::Step: {
        const Step* step = rank.stepOf(track, slice);
        return step != nullptr ? step->number : Cell();
    }
    case SliceColumn::Type:
        return std::string(rank.text(rank.label(slice).type));
    case SliceColumn::Role:
        return std::string(roleKey(rank.role(slice)));
    case SliceColumn::Category:
        return textCell(rank.text(rank.label(slice).category));
    case SliceColumn::Core:
        return textCell(rank.text(rank.label(slice).core));
    case SliceColumn::Scope:
        return textCell(lookups.walker.scopeText(lookups.walker.scopeKey(track, slice)));
    case SliceColumn::Shapes:
        return textCell(rank.text(lookups.walker.shapesOf(track, slice)));
    case SliceColumn::Bytes:
        return rank.detail(slice).bytes >= 0 ? rank.detail(slice).bytes : Cell();
    case SliceColumn::Side:
        return std::string(sideKey(track.info.side));
    case SliceColumn::Process:
        return track.info.process;
    case SliceColumn::Track:
        return track.info.name;
    case SliceColumn::TrackId:
        return toCell(&track - rank.tracks.data());
    case SliceColumn::Depth:
        return toCell(remembered(lookups.depths, track, depthsOf)[index]);
    case SliceColumn::Parent:
        return idOrNull(slice.parent == kNoParent ? SliceId::None : track.idAt(slice.parent));
    case SliceColumn::Launcher:
        return idOrNull(slice.launcher);
    case SliceColumn::Operator:
        return idOrNull(rank.hostOperatorOf(id));
    case SliceColumn::Arguments:
        return argumentsCell(lookups.reader, slice);
    }
    const std::size_t metric = column - kOwnSliceColumns.size();
    return metric < kMetrics.size() ? metricCell(rank.detail(slice), metric) : slice.endNs();
}

RankRows rowsOfSlices(const Rank& rank, const Scope& scope, bool wantsInstants)
{
    const auto lookups = std::make_shared<SliceLookups>(rank);
    const auto has = [&rank, &scope, lookups, wantsInstants](std::size_t row) {
        const Track& track = lookups->trackOf(static_cast<SliceId>(row));
        const Slice& slice = track.slices[track.indexOfSlice(static_cast<SliceId>(row))];
        return !track.isDerived() && (rank.role(slice) == Role::Instant) == wantsInstants &&
               scope.hasSlice(rank, track, slice);
    };
    const auto cell = [lookups](std::size_t row, std::size_t column) {
        return sliceCell(*lookups, static_cast<SliceId>(row), column);
    };
    return {rank.sliceIdCount(), has, cell};
}

} // namespace

SqlColumns sliceColumns()
{
    SqlColumns columns(kOwnSliceColumns.begin(), kOwnSliceColumns.end());
    for (const Metric& metric : kMetrics)
        columns.emplace_back(metric.key, metric.unit == Metric::Unit::Ratio ? CellKind::Fraction : CellKind::Count);
    columns.emplace_back("end_ns", CellKind::Instant);
    return columns;
}

RankRows sliceRows(const Rank& rank, const Scope& scope)
{
    return rowsOfSlices(rank, scope, false);
}

RankRows instantRows(const Rank& rank, const Scope& scope)
{
    return rowsOfSlices(rank, scope, true);
}

} // namespace stepscope
