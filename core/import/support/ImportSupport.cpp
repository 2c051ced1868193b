#include "core/import/support/ImportSupport.h"

#include "core/base/Text.h"
#include "core/import/discovery/Search.h"
#include "core/import/vocabulary/TaskTypes.h"
#include "core/io/Decimal.h"
#include "core/io/TextReader.h"

#include <fmt/format.h>

namespace stepscope {
namespace {

std::optional<std::int64_t> elementBytes(std::string_view dataType)
{
    const std::string type = lowered(dataType);
    if (type.starts_with("float8") || type == "byte" || type == "char" || type == "bool")
        return 1;
    for (const auto& [name, bytes] : {std::pair{"half", 2},
                                      {"short", 2},
                                      {"float", 4},
                                      {"int", 4},
                                      {"long", 8},
                                      {"double", 8},
                                      {"complexfloat", 8},
                                      {"complexdouble", 16}}) {
        if (type == name)
            return bytes;
    }
    const auto bits = parseInteger(type.substr(std::min(type.size(), type.find_first_of("0123456789"))));
    return bits && *bits >= 8 && *bits <= 128 ? std::optional(*bits / 8) : std::nullopt;
}

} // namespace

bool FileSequence::consult(const Paths& files, const Reader& reader)
{
    bool any = false;
    for (const std::filesystem::path& file : files) {
        m_builder.setCurrentFile(file);
        const auto result = reader(file, m_builder, m_job);
        any = any || result;
        if (result)
            continue;
        m_builder.diagnostics().skipped(result.error());
        if (!m_firstFailure)
            m_firstFailure = result.error();
    }
    return any;
}

bool FileSequence::read(const Paths& files, const Reader& reader)
{
    const bool any = consult(files, reader);
    m_readAny = m_readAny || any;
    return any;
}

Result<> FileSequence::outcome() const
{
    if (!m_readAny && m_firstFailure)
        return failure(*m_firstFailure);
    return {};
}

CounterId memoryCurve(RankBuilder& builder, std::string_view device, std::string_view component, std::string_view name,
                      ClockId clock)
{
    const Rank& rank = builder.rank();
    const std::size_t known = rank.counters.size();
    const CounterId counter = builder.counter({.process = fmt::format("Memory {}", device),
                                               .name = std::string(trimmed(fmt::format("{} {}", component, name))),
                                               .side = device == "CPU" ? Side::Host : Side::Device,
                                               .clock = clock},
                                              CounterUnit::Bytes, true);
    if (rank.counters.size() > known)
        builder.resources().memory.push_back({validUtf8(device), validUtf8(component), std::string(name), counter});
    return counter;
}

TrackId streamTrack(RankBuilder& builder, std::string_view device, std::optional<std::int64_t> stream,
                    std::string_view fallback)
{
    return builder.track({.process = std::string(device),
                          .name = stream ? fmt::format("Stream {}", *stream) : std::string(fallback),
                          .side = Side::Device,
                          .order = stream.value_or(kMaxTimeNs)});
}

TrackId threadTrack(RankBuilder& builder, std::string_view process, std::int64_t thread, ClockId clock)
{
    return builder.track(
        {.process = std::string(process), .name = fmt::format("Thread {}", thread), .clock = clock, .order = thread});
}

std::string_view scopeOfName(std::string_view fullName)
{
    const std::size_t slash = fullName.rfind('/');
    return slash == std::string_view::npos ? std::string_view() : fullName.substr(0, slash);
}

void takeNameApart(RankBuilder& builder, Label& label)
{
    const std::string name(builder.rank().text(label.name));
    const std::string_view scope = scopeOfName(name);
    const std::string_view last = std::string_view(name).substr(scope.empty() ? 0 : scope.size() + 1);
    label.scope = builder.intern(scope);
    if (const std::size_t end = last.find("__"); last.starts_with("hcom_") && end != std::string_view::npos)
        label.type = builder.intern(last.substr(0, end + 1));
    else
        label.type = builder.intern(last.substr(0, last.rfind("-op")));
}

std::optional<std::int64_t> bytesOfElements(std::optional<std::int64_t> count, std::string_view dataType)
{
    const auto size = count ? elementBytes(dataType) : std::nullopt;
    return size && *count >= 0 && *count < kMaxTimeNs / *size ? std::optional(*count * *size) : std::nullopt;
}

std::optional<std::pair<int, int>> linkEnds(std::string_view name)
{
    const auto source = asRank(parseInteger(takeUntil(name, '-')));
    const auto target = asRank(parseInteger(name));
    return source && target ? std::optional(std::pair(*source, *target)) : std::nullopt;
}

void LinkTotals::add(const LinkRecord& record)
{
    const auto [entry, isNew] =
        m_links.try_emplace({record.step, record.source, record.target, record.transport, record.group}, record);
    if (!isNew) {
        entry->second.bytes = saturatingAdd(entry->second.bytes, record.bytes);
        entry->second.transitNs = saturatingAdd(entry->second.transitNs, record.transitNs);
    }
}

void LinkTotals::storeIn(RankBuilder& builder) const
{
    for (const auto& [key, record] : m_links)
        builder.linkRecords().push_back(record);
}

RowArguments::RowArguments(const TableReader& table, std::initializer_list<Field> without, ArgsStore& store)
    : m_store(store)
{
    std::vector<std::string> keys;
    for (std::size_t index = 0; index < table.header().size(); ++index) {
        if (!table.header()[index].empty() && std::ranges::find(without, index, &Field::index) == without.end()) {
            m_fields.push_back({index});
            keys.push_back(validUtf8(table.header()[index]));
        }
    }
    m_cells.resize(keys.size());
    m_source = store.addKeys(std::move(keys));
}

ArgsRef RowArguments::storeRow(TableReader& table)
{
    for (std::size_t index = 0; index < m_fields.size(); ++index)
        m_cells[index] = table.plainText(m_fields[index]);
    return m_store.addCells(m_source, m_cells);
}

Result<> readOperatorTotals(const TotalsLayout& layout, const std::filesystem::path& file, RankBuilder& builder,
                            const Job& job)
{
    const bool byName = !layout.name.empty();
    auto table =
        TableReader::open(file, {byName ? layout.name : layout.type, layout.total}, builder.diagnostics(), job);
    if (!table)
        return failure(table.error());
    const Field name = table->field(layout.name);
    const Field type = table->field(layout.type);
    const Field core = table->field("Core Type");
    const Field count = table->field(layout.count);
    const Field total = table->field(layout.total, layout.unit);
    const Field least = table->field("Min Time|Min", layout.unit);
    const Field most = table->field("Max Time|Max", layout.unit);

    std::vector<OperatorTotal>& totals = builder.operatorTotals();
    std::map<std::tuple<std::string, std::string, std::string>, std::size_t> indexOfTotal;
    return table->forEachRow([&] {
        const auto totalNs = table->duration(total);
        if (!totalNs || table->text(byName ? name : type).empty())
            return false;
        const bool isCall = layout.count.empty();
        OperatorTotal row{layout.side,
                          validUtf8(table->text(name)),
                          validUtf8(table->text(type)),
                          std::string(core ? ascendTask(table->text(core)).core : layout.core),
                          isCall ? 1 : table->integer(count),
                          *totalNs,
                          isCall ? totalNs : table->duration(least),
                          isCall ? totalNs : table->duration(most)};
        const auto [entry, isNew] = indexOfTotal.try_emplace({row.name, row.type, row.core}, totals.size());
        if (isNew) {
            totals.push_back(std::move(row));
            return true;
        }
        OperatorTotal& sum = totals[entry->second];
        sum.totalNs = saturatingAdd(sum.totalNs, row.totalNs);
        sum.count = sum.count && row.count ? std::optional(saturatingAdd(*sum.count, *row.count)) : std::nullopt;
        sum.minimumNs = std::min(sum.minimumNs, row.minimumNs);
        sum.maximumNs = std::max(sum.maximumNs, row.maximumNs);
        return true;
    });
}

StringTable::StringTable(const Database& database, std::string_view table, std::string_view valueColumn,
                         RankBuilder& builder)
    : m_builder(builder)
{
    database.forEachRow(table, {"id", valueColumn}, [&](const DatabaseRow& row) {
        const auto id = row.integer(0);
        if (id && row.text(1) != "N/A")
            m_pooledIds.try_emplace(*id, m_pool.add(row.text(1)));
        return id.has_value();
    });
}

std::string_view StringTable::text(const DatabaseRow& row, int column) const
{
    const auto id = row.integer(column);
    if (!id)
        return row.text(column);
    const auto entry = m_pooledIds.find(*id);
    return entry == m_pooledIds.end() ? std::string_view() : m_pool[entry->second];
}

std::optional<Slice> sliceBetween(std::optional<TimeNs> startNs, std::optional<TimeNs> endNs)
{
    if (!startNs || !endNs || !isValidTime(*startNs) || !isValidTime(*endNs))
        return {};
    return Slice{.startNs = *startNs, .durationNs = *endNs - *startNs};
}

bool hasRole(const Rank& rank, Role role)
{
    return std::ranges::any_of(rank.tracks, [&](const Track& track) {
        return std::ranges::any_of(track.slices, [&](const Slice& slice) { return rank.role(slice) == role; });
    });
}

} // namespace stepscope
