#include "core/import/ascend/AscendDatabase.h"

#include "core/base/Text.h"
#include "core/import/ascend/AscendGroups.h"
#include "core/import/ascend/AscendMetadata.h"
#include "core/import/ascend/AscendReaders.h"
#include "core/import/ascend/AscendSystem.h"
#include "core/import/discovery/Search.h"

#include <fmt/format.h>

namespace stepscope {
namespace {

/// One series of a hardware table, for each of its units and modes.
struct HardwareSeries {
    std::string_view table;
    std::string_view process;
    std::string_view name;
    std::string_view value;
    std::string_view unit = "?";
    std::string_view mode = "?";
};

constexpr HardwareSeries kHardwareSeries[] = {
    {"AICORE_FREQ", "AI Core Freq", "AI Core Freq MHz", "freq"},
    {"HBM", "HBM", "Bandwidth(B/s)", "bandwidth", "hbmId?", "type?"},
    {"LLC", "LLC", "Hit Rate(%)", "hitRate", "llcId?", "mode?"},
    {"LLC", "LLC", "Throughput(B/s)", "throughput", "llcId?", "mode?"},
    {"SOC_BANDWIDTH_LEVEL", "Stars Soc Info", "L2 Buffer Bw Level", "l2BufferBwLevel"},
    {"SOC_BANDWIDTH_LEVEL", "Stars Soc Info", "Mata Bw Level", "mataBwLevel"},
};

void readHardwareSeries(const HardwareSeries& series, const Database& database, const StringTable& strings,
                        const DeviceTracks& devices, RankBuilder& builder)
{
    database.forEachRow(
        series.table, {"timestampNs", series.value, series.unit, series.mode, "deviceId?"},
        [&](const DatabaseRow& row) {
            const auto timeNs = row.integer(0);
            const auto value = row.real(1);
            if (!timeNs || !value)
                return false;
            if (isOfOtherRank(row.integer(4), devices))
                return true;
            const std::string name = row.text(2).empty() ? std::string(series.name)
                                                         : fmt::format("{} {} {} {}", series.process, row.text(2),
                                                                       strings.text(row, 3), series.name);
            const TrackInfo info{
                .process = std::string(series.process), .name = name, .side = Side::Device, .collapsed = true};
            builder.addSample(builder.counter(info, CounterUnit::Plain, false), *timeNs, *value);
            return true;
        });
}

void readRanksOfDevices(const Database& database, DeviceTracks& devices)
{
    std::set<int> ranks;
    database.forEachRow("RANK_DEVICE_MAP", {"rankId?", "deviceId?"}, [&](const DatabaseRow& row) {
        if (const auto rank = asRank(row.integer(0))) {
            ranks.insert(*rank);
            devices.setRankOf(ascendDeviceName(row.integer(1).value_or(0)), *rank);
        }
        return true;
    });
    if (ranks.size() == 1)
        devices.setIsOneRank();
}

} // namespace

Result<> readAscendDatabase(DeviceTracks& devices, const std::filesystem::path& file, RankBuilder& builder,
                            const Job& job)
{
    const auto database = Database::open(file, builder.diagnostics(), job);
    if (!database)
        return failure(database.error());
    if (!database->has("STRING_IDS"))
        return failure(file, msg("The database has no table %1.", "STRING_IDS"));
    // Rows say little about the bytes behind them, so progress goes by parts.
    const std::int64_t partBytes = stampOf(file).value_or(FileStamp{}).sizeBytes / 4;

    StringTable strings(*database, "STRING_IDS", "value", builder);
    database->forEachRow("NPU_INFO", {"name"}, [&](const DatabaseRow& row) {
        builder.setDevice(row.text(0));
        return true;
    });
    readRanksOfDevices(*database, devices);
    database->forEachRow("META_DATA", {"name", "value"}, [&](const DatabaseRow& row) {
        if (const auto document = JsonDocument::parse(std::string(row.text(1))))
            readAscendMetadataEntry(row.text(0), document->root(), builder);
        return true;
    });
    database->forEachRow("STEP_TIME", {"id", "startNs", "endNs"}, [&](const DatabaseRow& row) {
        const auto span = sliceBetween(row.integer(1), row.integer(2));
        if (span && row.integer(0))
            builder.addStep({*row.integer(0), span->range()});
        return span && row.integer(0);
    });
    job.advance(partBytes);
    const DeviceConnections device = readAscendDeviceTables(*database, strings, devices, builder);
    job.advance(partBytes);
    readAscendHostTables(*database, strings, device, builder);
    job.advance(partBytes);
    readAscendMemoryTables(*database, strings, builder);
    for (const HardwareSeries& series : kHardwareSeries)
        readHardwareSeries(series, *database, strings, devices, builder);
    readAscendSystemCounters(*database, devices, builder);
    listUnreadTables(*database, builder);
    job.advance(partBytes);
    return {};
}

} // namespace stepscope
