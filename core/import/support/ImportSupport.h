#pragma once

#include "core/io/Database.h"
#include "core/io/TableReader.h"
#include "core/model/RankBuilder.h"

#include <unordered_map>

// What the importers of several producers share.
namespace stepscope {

using Paths = std::vector<std::filesystem::path>;

/// A rank's files by kind. `Kind` is an enum.
template <typename Kind>
class FilesByKind {
public:
    void add(Kind kind, std::filesystem::path file) { m_files[kind].push_back(std::move(file)); }
    void remove(Kind kind) { m_files.erase(kind); }
    [[nodiscard]] bool has(Kind kind) const { return m_files.contains(kind); }
    [[nodiscard]] bool empty() const { return m_files.empty(); }
    [[nodiscard]] Paths operator[](Kind kind) const { return has(kind) ? m_files.at(kind) : Paths(); }
    [[nodiscard]] Paths all() const
    {
        Paths paths;
        for (const auto& [kind, files] : m_files)
            paths.insert(paths.end(), files.begin(), files.end());
        return paths;
    }

private:
    std::map<Kind, Paths> m_files;
};

/// Reads the files of one rank in turn. One that cannot be used becomes a diagnostic, and the rest still loads.
class FileSequence {
public:
    using Reader = std::function<Result<>(const std::filesystem::path&, RankBuilder&, const Job&)>;

    FileSequence(RankBuilder& builder, Job job) : m_builder(builder), m_job(std::move(job)) {}

    /// Whether any of the files was read.
    bool read(const Paths& files, const Reader& reader);
    /// For files that only describe others, and are no profile on their own.
    bool consult(const Paths& files, const Reader& reader);
    /// The first failure, where read() read nothing.
    [[nodiscard]] Result<> outcome() const;

    [[nodiscard]] RankBuilder& builder() const { return m_builder; }

private:
    RankBuilder& m_builder;
    Job m_job;
    bool m_readAny = false;
    std::optional<Error> m_firstFailure;
};

/// Finds the counter of a memory curve, or adds it with its MemorySeries.
[[nodiscard]] CounterId memoryCurve(RankBuilder& builder, std::string_view device, std::string_view component,
                                    std::string_view name, ClockId clock = ClockId::Common);

/// `Stream 7` in the process `device`; a stream that is not recorded is named by `fallback`.
[[nodiscard]] TrackId streamTrack(RankBuilder& builder, std::string_view device, std::optional<std::int64_t> stream,
                                  std::string_view fallback = "Stream");
/// `Thread 4211` in a host process.
[[nodiscard]] TrackId threadTrack(RankBuilder& builder, std::string_view process, std::int64_t thread,
                                  ClockId clock = ClockId::Common);

/// The levels of `Default/net/MatMul-op1` above the operator.
[[nodiscard]] std::string_view scopeOfName(std::string_view fullName);
/// Sets the type and the scope that a name such as `Default/net/MatMul-op1` or `hcom_allReduce__586_0_1` holds.
void takeNameApart(RankBuilder& builder, Label& label);
/// The size of a collective, with its type as PyTorch or HCCL spells it.
[[nodiscard]] std::optional<std::int64_t> bytesOfElements(std::optional<std::int64_t> count, std::string_view dataType);
/// Both ends of a link that is named `0-1`.
[[nodiscard]] std::optional<std::pair<int, int>> linkEnds(std::string_view name);
/// Adds a link's traffic to the record of its step, ends, transport and group.
class LinkTotals {
public:
    void add(const LinkRecord& record);
    void storeIn(RankBuilder& builder) const;

private:
    std::map<std::tuple<std::optional<std::int64_t>, int, int, std::string, std::string>, LinkRecord> m_links;
};

/// The columns of a table that are no part of a slice itself, stored as its arguments.
class RowArguments {
public:
    RowArguments(const TableReader& table, std::initializer_list<Field> without, ArgsStore& store);
    [[nodiscard]] ArgsRef storeRow(TableReader& table);

private:
    ArgsStore& m_store;
    std::size_t m_source = 0;
    std::vector<Field> m_fields;
    std::vector<std::string_view> m_cells;
};

/// The columns of a table of operator totals. `total` and one of `name` and `type` are needed.
struct TotalsLayout {
    Side side = Side::Device;
    std::string_view name;
    std::string_view type;
    std::string_view total;
    std::string_view unit;
    std::string_view count; ///< Empty: each row is one call.
    std::string_view core;  ///< For all rows, unless the table has a `Core Type`.
};
/// Adds up the rows of each operator into Rank::operatorTotals.
[[nodiscard]] Result<> readOperatorTotals(const TotalsLayout& layout, const std::filesystem::path& file,
                                          RankBuilder& builder, const Job& job);

/// The strings of a database's table of ids.
class StringTable {
public:
    StringTable(const Database& database, std::string_view table, std::string_view valueColumn, RankBuilder& builder);

    /// Of a cell that holds an id, or text itself. Empty for `N/A` and for an id that the table lacks.
    [[nodiscard]] std::string_view text(const DatabaseRow& row, int column) const;
    [[nodiscard]] StringId intern(const DatabaseRow& row, int column) { return m_builder.intern(text(row, column)); }

private:
    RankBuilder& m_builder;
    StringPool m_pool;
    std::unordered_map<std::int64_t, StringId> m_pooledIds;
};

/// The range from `startNs` to `endNs`, where both are known and its length can be held.
[[nodiscard]] std::optional<Slice> sliceBetween(std::optional<TimeNs> startNs, std::optional<TimeNs> endNs);
/// Whether any track has a slice of this role so far.
[[nodiscard]] bool hasRole(const Rank& rank, Role role);
} // namespace stepscope
