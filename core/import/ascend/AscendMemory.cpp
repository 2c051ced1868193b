#include "core/import/ascend/AscendReaders.h"

#include <array>

namespace stepscope {
namespace {

constexpr std::string_view kDeviceColumn = "Device Type|Device";

std::string npuName(const DatabaseRow& row, int column)
{
    return "NPU:" + std::to_string(row.integer(column).value_or(0));
}

std::string_view deviceOrDefault(std::string_view device)
{
    return device.empty() ? "NPU" : device;
}

/// Adds samples to the curves of each device and component.
class PoolCurves {
public:
    explicit PoolCurves(RankBuilder& builder) : m_builder(builder) {}

    /// Allocated, reserved and active.
    using Values = std::array<std::optional<std::int64_t>, 3>;

    bool add(std::string_view device, std::string_view component, std::optional<TimeNs> timeNs, const Values& values)
    {
        constexpr std::string_view kNames[] = {"allocated", "reserved", "active"};
        if (!timeNs)
            return false;
        auto& curves = m_curves[{std::string(device), std::string(component)}];
        for (std::size_t index = 0; index < values.size(); ++index) {
            if (!values[index])
                continue;
            if (!curves[index])
                curves[index] = memoryCurve(m_builder, deviceOrDefault(device), component, kNames[index]);
            m_builder.addSample(*curves[index], *timeNs, static_cast<double>(*values[index]));
        }
        return true;
    }

private:
    RankBuilder& m_builder;
    std::map<std::pair<std::string, std::string>, std::array<std::optional<CounterId>, 3>> m_curves;
};

/// The driver reports some eighty modules, of which few ever hold memory. The others get no curve.
class ModuleCurves {
public:
    bool add(std::string_view device, std::string_view module, std::optional<TimeNs> timeNs,
             std::optional<std::int64_t> bytes)
    {
        if (timeNs && bytes)
            m_samples[{std::string(device), std::string(module)}].push_back({*timeNs, static_cast<double>(*bytes)});
        return timeNs && bytes;
    }

    void storeIn(RankBuilder& builder) const
    {
        for (const auto& [key, samples] : m_samples) {
            if (std::ranges::none_of(samples, [](Sample sample) { return sample.value > 0; }))
                continue;
            const bool isAlsoPool = key.second == "APP" || key.second == "GE";
            const CounterId curve = memoryCurve(builder, deviceOrDefault(key.first),
                                                key.second + (isAlsoPool ? " module" : ""), "reserved");
            TrackInfo& info = builder.counterAt(curve).info;
            info.collapsed = true;
            info.order = 1;
            for (const Sample sample : samples)
                builder.addSample(curve, sample.timeNs, sample.value);
        }
    }

private:
    std::map<std::pair<std::string, std::string>, std::vector<Sample>> m_samples;
};

bool addAllocation(RankBuilder& builder, std::string_view name, std::string_view device,
                   std::optional<std::int64_t> bytes, std::optional<TimeNs> allocatedNs,
                   std::optional<TimeNs> releasedNs)
{
    if (!bytes || (!allocatedNs && !releasedNs))
        return false;
    // The size is negative where only the release was seen.
    builder.resources().allocations.push_back({builder.intern(name), builder.intern(deviceOrDefault(device)),
                                               std::abs(*bytes), allocatedNs.value_or(Allocation::kBeforeProfile),
                                               releasedNs.value_or(Allocation::kNever)});
    return true;
}

} // namespace

Result<> readAscendMemoryCurves(const std::filesystem::path& file, RankBuilder& builder, const Job& job)
{
    auto table = TableReader::open(file, {"Timestamp", "Total Reserved"}, builder.diagnostics(), job);
    if (!table)
        return failure(table.error());
    const Field device = table->field(kDeviceColumn);
    const Field component = table->field("Component");
    const Field time = table->field("Timestamp", "us");
    const Field allocated = table->field("Total Allocated", "mb");
    const Field reserved = table->field("Total Reserved", "mb");
    const Field active = table->field("Total Active", "mb");
    PoolCurves curves(builder);
    return table->forEachRow([&] {
        return curves.add(table->text(device), table->text(component), table->instant(time),
                          {table->bytes(allocated), table->bytes(reserved), table->bytes(active)});
    });
}

Result<> readAscendModuleMemory(const std::filesystem::path& file, RankBuilder& builder, const Job& job)
{
    auto table = TableReader::open(file, {"Component", "Timestamp", "Total Reserved"}, builder.diagnostics(), job);
    if (!table)
        return failure(table.error());
    const Field device = table->field(kDeviceColumn);
    const Field module = table->field("Component");
    const Field time = table->field("Timestamp", "us");
    const Field reserved = table->field("Total Reserved", "mb");
    ModuleCurves curves;
    auto read = table->forEachRow([&] {
        return curves.add(table->text(device), table->text(module), table->instant(time), table->bytes(reserved));
    });
    curves.storeIn(builder);
    return read;
}

Result<> readAscendAllocations(const std::filesystem::path& file, RankBuilder& builder, const Job& job)
{
    auto table = TableReader::open(file, {"Name", "Size", "Allocation Time"}, builder.diagnostics(), job);
    if (!table)
        return failure(table.error());
    const Field name = table->field("Name");
    const Field device = table->field(kDeviceColumn);
    const Field size = table->field("Size", "kb");
    const Field allocated = table->field("Allocation Time", "us");
    const Field released = table->field("Release Time", "us");
    const Field lifetime = table->field("Duration", "us");
    return table->forEachRow([&] {
        const auto allocatedNs = table->instant(allocated);
        auto releasedNs = table->instant(released);
        if (const auto lifeNs = table->duration(lifetime); !released && allocatedNs && lifeNs > 0) // msprof's form.
            releasedNs = std::min(*allocatedNs + *lifeNs, kMaxTimeNs);
        // A time that was refused must not pass for one that was never recorded.
        if ((!allocatedNs && !table->text(allocated).empty()) || (!releasedNs && !table->text(released).empty()))
            return false;
        return addAllocation(builder, table->text(name), table->text(device), table->bytes(size), allocatedNs,
                             releasedNs);
    });
}

void dropMemoryOfOtherRanks(const DeviceTracks& devices, RankBuilder& builder)
{
    Resources& resources = builder.resources();
    for (std::string device : devices.choice().others) {
        std::ranges::replace(device, ' ', ':');
        std::erase_if(resources.memory, [&](const MemorySeries& series) { return series.device == device; });
        const auto isOnDevice = [&](const Allocation& one) { return builder.rank().text(one.device) == device; };
        resources.allocations.resize(resources.allocations.size() -
                                     std::ranges::remove_if(resources.allocations, isOnDevice).size());
    }
}

void readAscendMemoryTables(const Database& database, StringTable& strings, RankBuilder& builder)
{
    PoolCurves pools(builder);
    bool hasApplication = false;
    database.forEachRow("MEMORY_RECORD",
                        {"deviceId?", "component", "timestamp", "totalAllocated", "totalReserved", "totalActive?"},
                        [&](const DatabaseRow& row) {
                            hasApplication = hasApplication || strings.text(row, 1) == "APP";
                            return pools.add(npuName(row, 0), strings.text(row, 1), row.integer(2),
                                             {row.integer(3), row.integer(4), row.integer(5)});
                        });
    database.forEachRow("NPU_MEM", {"deviceId?", "type", "timestampNs", "hbm", "ddr?"}, [&](const DatabaseRow& row) {
        const bool isApplication = strings.text(row, 1) == "app";
        const std::int64_t bytes = row.integer(3).value_or(0) + row.integer(4).value_or(0);
        return (isApplication && hasApplication) || pools.add(npuName(row, 0), isApplication ? "APP" : "Device",
                                                              row.integer(2), {std::nullopt, bytes, std::nullopt});
    });

    const StringTable moduleNames(database, "ENUM_MODULE", "name", builder);
    ModuleCurves modules;
    database.forEachRow(
        "NPU_MODULE_MEM", {"deviceId?", "moduleId", "timestampNs", "totalReserved"}, [&](const DatabaseRow& row) {
            const std::string_view module = moduleNames.text(row, 1);
            return modules.add(npuName(row, 0), module.empty() ? row.text(1) : module, row.integer(2), row.integer(3));
        });
    modules.storeIn(builder);

    database.forEachRow("OP_MEMORY", {"deviceId?", "name", "size", "allocationTime", "releaseTime"},
                        [&](const DatabaseRow& row) {
                            return addAllocation(builder, strings.text(row, 1), npuName(row, 0), row.integer(2),
                                                 row.integer(3), row.integer(4));
                        });
}

} // namespace stepscope
