#include "core/analysis/operators/Kernels.h"

#include "core/analysis/operators/Operators.h"
#include "core/analysis/shared/Caveats.h"
#include "core/analysis/shared/SourceLines.h"
#include "core/base/AdaptiveSort.h"
#include "core/base/Hash.h"
#include "core/io/Decimal.h"
#include "core/model/Attributes.h"
#include "core/table/RowOrder.h"

#include <numeric>

namespace stepscope {
namespace {

/// What calls that were made alike share.
struct KernelKind {
    enum Text : std::uint8_t { Name, Type, Core, Stream, Operator, Module, SourceLine, Shapes, Types, TextCount };

    int rank = 0;
    WorkClass workClass = WorkClass::Other;
    Phase phase = Phase::Unknown;
    std::string_view pipe;
    std::array<StringId, TextCount> texts{};
    std::array<StringId, kAttributes.size()> attributes{};
    std::optional<std::int64_t> bytes;
};

struct KernelRow {
    TimeRange range;
    SliceId slice = SliceId::None;
    std::uint32_t kind = 0;
    std::uint32_t metrics = 0;
    std::uint32_t step = 0;
};

struct KernelData {
    std::vector<KernelKind> kinds;
    std::vector<MetricValues> metrics;
    std::vector<std::optional<std::int64_t>> steps{1};
    StringPool texts;
};

class KernelCollector {
public:
    KernelCollector() { static_cast<void>(intern({})); }

    void add(const Rank& rank, const Scope& scope, const OperatorFilter& filter, const Job& job)
    {
        const std::size_t firstRow = rows.size();
        const std::size_t firstStep = data.steps.size();
        for (const Step& step : rank.steps)
            data.steps.emplace_back(step.number);
        tsl::robin_map<std::uint64_t, std::uint32_t> kinds;
        tsl::robin_map<DetailId, std::uint32_t> metrics;
        CallWalker walker(rank);
        SourceLines lines(rank);
        walker.forEach(scope, filter, job, [&](const Track& track, const Slice& slice, TimeNs) {
            const Origin origin = walker.origins().of(track, slice);
            const Detail& detail = rank.detail(slice);
            const std::string_view pipe = limitingPipe([&](MetricIndex metric) { return detail.metrics[metric]; });
            const auto [kind, isNewKind] =
                kinds.try_emplace(hashOfKind(rank, track, slice, origin, pipe), data.kinds.size());
            if (isNewKind) {
                data.kinds.push_back(kindOf(rank, walker.origins(), track, slice, origin));
                data.kinds.back().pipe = pipe;
                data.kinds.back().texts[KernelKind::SourceLine] = intern(lines.of(origin));
            }
            const auto [values, areNewValues] = metrics.try_emplace(slice.detail, data.metrics.size());
            if (areNewValues)
                data.metrics.push_back(detail.metrics);
            const Step* step = rank.stepOf(track, slice);
            const std::size_t stepIndex =
                step == nullptr ? 0 : firstStep + static_cast<std::size_t>(step - rank.steps.data());
            rows.push_back({slice.range(), track.idOf(slice), kind->second, values->second,
                            static_cast<std::uint32_t>(stepIndex)});
        });
        const auto startsEarlier = [](const KernelRow& a, const KernelRow& b) {
            return a.range.startNs < b.range.startNs;
        };
        adaptiveSort<KernelRow>(std::span(rows).subspan(firstRow), startsEarlier, job);
    }

    std::vector<KernelRow> rows;
    KernelData data;

private:
    static std::uint64_t hashOfKind(const Rank& rank, const Track& track, const Slice& slice, const Origin& origin,
                                    std::string_view pipe)
    {
        const Detail& detail = rank.detail(slice);
        std::uint64_t hash =
            hashOf(slice.label, track.firstSlice, detail.inputShapes, detail.inputTypes, detail.attributes,
                   detail.bytes, origin.link, origin.phase, origin.workClass, std::hash<std::string_view>()(pipe));
        for (const SliceId id : {origin.call, origin.forward, origin.module, origin.line})
            hash = id == SliceId::None ? hashOf(hash)
                                       : hashOf(hash, rank.slice(id).label, rank.detail(rank.slice(id)).inputShapes,
                                                rank.detail(rank.slice(id)).inputTypes);
        return hash;
    }

    KernelKind kindOf(const Rank& rank, const Origins& origins, const Track& track, const Slice& slice,
                      const Origin& origin)
    {
        const Label& label = rank.label(slice);
        const Detail& own = rank.detail(slice);
        const Detail& inputs = own.inputShapes != StringId::Empty || origin.call == SliceId::None
                                   ? own
                                   : rank.detail(rank.slice(origin.call));
        const bool hasModule = origin.module != SliceId::None || label.scope != StringId::Empty;
        KernelKind kind{.rank = rank.number,
                        .workClass = origin.workClass,
                        .phase = origin.phase,
                        .texts = {intern(rank.text(label.name)), intern(rank.text(label.type)),
                                  intern(rank.text(label.core)), intern(track.info.name),
                                  intern(origins.operatorName(origin, slice)),
                                  intern(hasModule ? origins.moduleName(origin, slice) : ""), StringId::Empty,
                                  intern(rank.text(inputs.inputShapes)), intern(rank.text(inputs.inputTypes))},
                        .bytes = own.bytes >= 0 ? std::optional(own.bytes) : std::nullopt};
        for (std::size_t index = 0; index < kAttributes.size(); ++index)
            kind.attributes[index] = intern(attributeIn(rank.text(own.attributes), static_cast<Attribute>(index)));
        return kind;
    }

    StringId intern(std::string_view text)
    {
        const auto [entry, isNew] = m_ids.try_emplace(std::string(text));
        if (isNew)
            entry.value() = data.texts.add(text);
        return entry->second;
    }

    tsl::robin_map<std::string, StringId> m_ids;
};

class KernelColumns {
public:
    KernelColumns(std::vector<KernelRow> rows, KernelData data)
        : m_data(std::make_shared<const KernelData>(std::move(data))), m_table(std::move(rows))
    {
    }

    Table build()
    {
        using enum KernelKind::Text;
        const bool hasTypes = anyKind([](const KernelKind& kind) { return kind.texts[Type] != kind.texts[Name]; });
        // Where kernels have types, their names are long and say little more.
        addText("type", msg("Type"), Type, hasTypes);
        addText("name", msg("Name"), Name, !hasTypes);
        m_table.add("duration_ns", msg("Duration"), CellKind::Duration,
                    [](const KernelRow& row) { return row.range.durationNs(); });
        addMetrics();
        addAttributes({Attribute::BlockDim, Attribute::Grid, Attribute::Block});
        addText("input_types", msg("Input types"), Types);
        addAttributes({Attribute::InputFormats});
        addText("input_shapes", msg("Input shapes"), Shapes);
        addAttributes({Attribute::OutputShapes, Attribute::OutputTypes, Attribute::OutputFormats,
                       Attribute::MixBlockDim, Attribute::Hf32, Attribute::Registers, Attribute::SharedMemory});
        addOfKind("bytes", msg("Size"), CellKind::Bytes, [](const KernelKind& kind) { return toCell(kind.bytes); });
        addOrigin();
        addText("whole_name", msg("Name"), Name, hasTypes, Audience::People);
        addText("core", msg("Core"), Core);
        addText("stream", msg("Track"), Stream);
        addOfKind("rank", msg("Rank"), CellKind::Number, [](const KernelKind& kind) { return toCell(kind.rank); });
        m_table
            .add("step", msg("Step"), CellKind::Number,
                 [data = m_data](const KernelRow& row) { return data->steps[row.step]; })
            .add("start_ns", msg("Start"), CellKind::Instant, [](const KernelRow& row) { return row.range.startNs; })
            .leadsTo([data = m_data](const KernelRow& row) {
                return Target{data->kinds[row.kind].rank, row.range, row.slice};
            })
            .sharesTexts(&KernelRow::kind);
        return m_table.build();
    }

private:
    template <typename Test>
    [[nodiscard]] bool anyKind(const Test& test) const
    {
        return std::ranges::any_of(m_data->kinds, test);
    }

    /// People do not see a column without values.
    void addOfKind(std::string key, Message title, CellKind cellKind, const std::function<Cell(const KernelKind&)>& get,
                   Audience audience = Audience::All)
    {
        if (!anyKind([&](const KernelKind& kind) { return get(kind) != Cell(); })) {
            if (audience == Audience::People)
                return;
            audience = Audience::Scripts;
        }
        m_table.add(
            std::move(key), std::move(title), cellKind,
            [data = m_data, get](const KernelRow& row) { return get(data->kinds[row.kind]); }, audience);
    }

    void addText(std::string key, Message title, KernelKind::Text which, bool isShown = true,
                 Audience audience = Audience::All)
    {
        if (!isShown && audience == Audience::People)
            return;
        addOfKind(
            std::move(key), std::move(title), which <= KernelKind::Type ? CellKind::Name : CellKind::Text,
            [data = m_data, which](const KernelKind& kind) { return textCell(data->texts[kind.texts[which]]); },
            isShown ? audience : Audience::Scripts);
    }

    void addAttributes(std::initializer_list<Attribute> attributes)
    {
        for (const Attribute attribute : attributes) {
            const AttributeInfo& info = kAttributes[indexOf(attribute)];
            const auto get = [data = m_data, attribute, isNumber = info.isNumber](const KernelKind& kind) {
                const std::string_view text = data->texts[kind.attributes[indexOf(attribute)]];
                return isNumber ? toCell(parseInteger(text)) : textCell(text);
            };
            addOfKind(std::string(info.key), info.title(), info.isNumber ? CellKind::Count : CellKind::Text, get);
        }
    }

    void addMetrics()
    {
        addOfKind("limiting_pipe", msg("Busiest pipe"), CellKind::Text,
                  [](const KernelKind& kind) { return textCell(kind.pipe); });
        for (MetricIndex index = 0; index < kMetrics.size(); ++index) {
            const Metric& metric = kMetrics[index];
            const bool isRatio = metric.unit == Metric::Unit::Ratio;
            const auto get = [data = m_data, index, isRatio](const KernelRow& row) {
                const std::optional<double> value = data->metrics[row.metrics][index];
                return value && !isRatio ? Cell(roundToInteger(*value)) : toCell(value);
            };
            const bool isUsed = std::ranges::any_of(
                m_data->metrics, [index](const MetricValues& values) { return values[index].has_value(); });
            m_table.add(std::string(metric.key), metric.title(), isRatio ? CellKind::Fraction : CellKind::Count, get,
                        isUsed ? Audience::All : Audience::Scripts);
        }
    }

    void addOrigin()
    {
        addText("operator", msg("Operator"), KernelKind::Operator);
        addOfKind(
            "class", {}, CellKind::Text, [](const KernelKind& kind) { return textCell(classKey(kind.workClass)); },
            Audience::Scripts);
        addOfKind(
            "class_title", msg("Class"), CellKind::Text,
            [](const KernelKind& kind) { return toCell(classTitle(kind.workClass)); }, Audience::People);
        addOfKind(
            "phase", {}, CellKind::Text, [](const KernelKind& kind) { return textCell(phaseKey(kind.phase)); },
            Audience::Scripts);
        addOfKind(
            "phase_title", msg("Phase"), CellKind::Text,
            [](const KernelKind& kind) {
                return kind.phase == Phase::Unknown ? Cell() : toCell(phaseTitle(kind.phase));
            },
            Audience::People);
        addText("module", msg("Module"), KernelKind::Module);
        addText("source_line", msg("Source line"), KernelKind::SourceLine);
    }

    std::shared_ptr<const KernelData> m_data;
    TableOf<KernelRow> m_table;
};

/// The arguments of the slices that a table's rows lead to, as JSON.
std::vector<Cell> argumentsOfRows(const Table& table, const RankSet& ranks, Diagnostics& diagnostics, const Job& job)
{
    std::map<int, std::vector<std::size_t>> rowsOfRank;
    for (std::size_t row = 0; row < table.rowCount; ++row)
        rowsOfRank[table.target(row)->rank].push_back(row);
    std::vector<Cell> cells(table.rowCount);
    ranks.forEach(job, [&](const RankPtr& rank) {
        const std::vector<std::size_t>& rows = rowsOfRank[rank->number];
        std::vector<ArgsRef> references;
        std::ranges::transform(rows, std::back_inserter(references),
                               [&](std::size_t row) { return rank->slice(table.target(row)->slice).args; });
        auto texts = ArgsReader(*rank).jsonOfAll(references, job);
        if (!texts)
            diagnostics.warn("arguments-lost", texts.error().file, texts.error().cause);
        for (std::size_t index = 0; texts && index < rows.size(); ++index)
            cells[rows[index]] = std::move((*texts)[index]);
    });
    return cells;
}

Table withArguments(Table table, std::vector<Cell> arguments)
{
    table.cell = [own = table.cell, last = table.columns.size(),
                  cells = std::make_shared<const std::vector<Cell>>(std::move(arguments))](
                     std::size_t row, std::size_t column) { return column == last ? (*cells)[row] : own(row, column); };
    table.columns.push_back({"args", msg("Arguments"), CellKind::Json});
    return table;
}

} // namespace

Table kernelsTable(const RankSet& ranks, const Scope& scope, const OperatorFilter& filter, const Job& job)
{
    KernelCollector collector;
    ranks.forEach(job, [&](const RankPtr& rank) { collector.add(*rank, scope, filter, job); });
    return KernelColumns(std::move(collector.rows), std::move(collector.data)).build();
}

std::vector<std::string> kernelColumnKeys()
{
    const Table table = kernelsTable({}, {}, {}, {});
    std::vector<std::string> keys;
    std::ranges::transform(table.columns, std::back_inserter(keys), &Column::key);
    return keys;
}

Report kernelsReport(const RankSet& ranks, const Scope& scope, const OperatorFilter& filter,
                     const KernelListing& listing, const Job& job)
{
    Diagnostics diagnostics;
    KernelCollector collector;
    ranks.forEach(job, [&](const RankPtr& rank) {
        diagnostics.add(caveatsOfFiles(*rank));
        collector.add(*rank, scope, filter, job);
    });
    const Table all = KernelColumns(std::move(collector.rows), std::move(collector.data)).build();
    std::vector<std::uint32_t> order(all.rowCount);
    std::iota(order.begin(), order.end(), 0);
    if (const auto column = all.columnOf(listing.sortKey))
        sortRows(order, all, *column, ascendsFirst(all.columns[*column].kind), job);
    order.resize(std::min(order.size(), listing.limit.value_or(SIZE_MAX)));
    Table table = reordered(all, std::move(order));
    if (listing.withArguments)
        table = withArguments(table, argumentsOfRows(table, ranks, diagnostics, job));
    return {{{{"count", msg("Tasks"), CellKind::Count}, toCell(all.rowCount)}},
            {{"rows", msg("Kernels"), std::move(table)}},
            diagnostics.all()};
}

} // namespace stepscope
