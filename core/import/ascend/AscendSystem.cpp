#include "core/import/ascend/AscendSystem.h"

#include "core/base/Text.h"
#include "core/import/ascend/AscendFinder.h"
#include "core/import/ascend/AscendReaders.h"
#include "core/import/vocabulary/Terms.h"

#include <fmt/format.h>

namespace stepscope {
namespace {

/// The columns of a table that have one unit. Each is a counter.
struct LinkColumns {
    std::string_view table;
    std::string_view process;
    std::string_view columns; ///< Separated by spaces.
    std::string_view unit;
};

constexpr LinkColumns kLinkColumns[] = {
    {"HCCS", "HCCS", "txThroughput rxThroughput", "B/s"},
    {"PCIE", "PCIe", "txPostAvg rxPostAvg txNonpostAvg rxNonpostAvg txCplAvg rxCplAvg", "B/s"},
    {"PCIE", "PCIe", "txNonpostLatencyAvg", "ns"},
    {"NETDEV_STATS", "Network", "macTxBandwidth macRxBandwidth nicTxBandwidth nicRxBandwidth", "B/s"},
    {"NETDEV_STATS", "Network", "macTxByte macRxByte macTxBadByte macRxBadByte nicTxByte nicRxByte", "B"},
    {"NETDEV_STATS", "Network",
     "macTxPfcPkt macRxPfcPkt roceTxPkt roceRxPkt roceTxErrPkt roceRxErrPkt roceTxCnpPkt roceRxCnpPkt roceNewPktRty",
     "packets"},
};

void readLinkColumn(const LinkColumns& kind, std::string_view column, const Database& database,
                    const DeviceTracks& devices, RankBuilder& builder)
{
    const TrackInfo info{.process = std::string(kind.process),
                         .name = fmt::format("{} ({})", column, kind.unit),
                         .side = Side::Device,
                         .collapsed = true};
    // Versions differ in their columns.
    database.forEachRow(kind.table, {"timestampNs", fmt::format("{}?", column), "deviceId?"},
                        [&](const DatabaseRow& row) {
                            const auto timeNs = row.integer(0);
                            const auto value = row.real(1);
                            if (timeNs && value && !isOfOtherRank(row.integer(2), devices))
                                builder.addSample(builder.counter(info, CounterUnit::Plain, false), *timeNs, *value);
                            return timeNs.has_value();
                        });
}

void readHostUsage(std::string_view table, std::string_view process, const Database& database, RankBuilder& builder)
{
    database.forEachRow(table, {"timestampNs", "usage", "cpuId?"}, [&](const DatabaseRow& row) {
        const auto timeNs = row.integer(0);
        const auto percent = row.real(1);
        if (!timeNs || !percent)
            return false;
        const TrackInfo info{.process = std::string(process),
                             .name = row.text(2).empty() ? "Usage (%)" : fmt::format("CPU {} (%)", row.text(2)),
                             .collapsed = true,
                             .order = row.integer(2).value_or(-1)};
        builder.addSample(builder.counter(info, CounterUnit::Percent, false), *timeNs, *percent);
        return true;
    });
}

std::string firstOfNames(std::vector<std::string> names)
{
    constexpr std::size_t kMostNames = 40;
    if (names.size() > kMostNames) {
        names.resize(kMostNames);
        names.emplace_back("…");
    }
    return fmt::to_string(fmt::join(names, ", "));
}

} // namespace

void readAscendSystemCounters(const Database& database, const DeviceTracks& devices, RankBuilder& builder)
{
    readHostUsage("CPU_USAGE", "Host CPU", database, builder);
    readHostUsage("HOST_MEM_USAGE", "Host memory", database, builder);
    for (const LinkColumns& kind : kLinkColumns) {
        for (const std::string_view column : split(kind.columns, ' '))
            readLinkColumn(kind, column, database, devices, builder);
    }
}

void listUnreadTables(const Database& database, RankBuilder& builder)
{
    // These hold no measurements: they name numbers or describe the file, or another viewer added them.
    constexpr std::string_view kPlain =
        "ENUM_*|META_DATA|HOST_INFO|SESSION_TIME_INFO|sqlite_*|OVERLAP_ANALYSIS|status_info|connectionCats";
    std::vector<std::string> tables = database.unreadTables();
    std::erase_if(tables, [&](const std::string& table) { return vocabulary::isOneOf(table, kPlain); });
    if (!tables.empty()) {
        builder.diagnostics().info("unread-tables", database.path(),
                                   msg("These tables are not read: %1.", firstOfNames(std::move(tables))));
    }
}

void listUnreadFiles(const AscendFiles& files, RankBuilder& builder)
{
    std::set<std::filesystem::path> folders;
    for (const std::filesystem::path& file : files.all()) {
        const std::string name = file.parent_path().filename().string();
        if (name == kAscendOutputFolder || vocabulary::isOneOf(name, "mindstudio_profiler_output|timeline|summary"))
            folders.insert(file.parent_path());
    }
    Search search({});
    for (const std::filesystem::path& folder : folders) {
        std::vector<std::string> names = search.list(folder).files;
        std::erase_if(names, [](const std::string& name) {
            return isAscendFileName(name) ||
                   !(matchName(name, "*.csv") || matchName(name, "*.json") || matchName(name, "*.db"));
        });
        if (!names.empty()) {
            builder.diagnostics().info("unread-files", folder,
                                       msg("These files are not read: %1.", firstOfNames(std::move(names))));
        }
    }
}

} // namespace stepscope
