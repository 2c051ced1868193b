#include "core/import/ascend/AscendDatabase.h"

#include "core/import/ascend/AscendGroups.h"
#include "core/import/ascend/AscendReaders.h"
#include "core/import/ascend/CubeCores.h"
#include "core/import/discovery/Search.h"
#include "core/import/vocabulary/TaskTypes.h"
#include "core/model/Attributes.h"

#include <fmt/format.h>
#include <tsl/robin_map.h>

#include <array>

namespace stepscope {
namespace {

/// What the tables beside TASK say about one task.
struct TaskInfo {
    Label label;
    Detail detail;
    ArgsRef args = ArgsRef::None;
    StringId group{};
    std::optional<std::int64_t> plane; ///< Of a sub-task.
    CubeCores::Kernel use;
};

class DeviceTables {
public:
    DeviceTables(const Database& database, StringTable& strings, DeviceTracks& devices, RankBuilder& builder)
        : m_database(database), m_strings(strings), m_devices(devices), m_builder(builder), m_args(builder.args())
    {
    }

    DeviceConnections read()
    {
        readKernels();
        readMetrics();
        describeChip();
        readCollectives();
        readSubTasks();
        readTasks();
        return std::move(m_connections);
    }

private:
    void readKernels()
    {
        const std::size_t source =
            m_args.addKeys({"Accelerator Core", "Block Dim", "Input Shapes", "Input Data Types", "Input Formats",
                            "Output Shapes", "Output Data Types", "Output Formats"});
        m_database.forEachRow("COMPUTE_TASK_INFO",
                              {"globalTaskId", "name", "opType?", "taskType?", "blockDim?", "inputShapes?",
                               "inputDataTypes?", "inputFormats?", "outputShapes?", "outputDataTypes?",
                               "outputFormats?", "blockNum?", "mixBlockNum?", "mixBlockDim?"},
                              [&](const DatabaseRow& row) {
                                  const auto id = row.integer(0);
                                  if (!id)
                                      return false;
                                  const auto text = [&](int column) { return m_strings.text(row, column); };
                                  // Where there is a `blockNum`, `blockDim` is a string's id.
                                  const bool hasBlockNum = !row.text(11).empty();
                                  const int blocks = hasBlockNum ? 11 : 4;
                                  const std::array cells{text(3), row.text(blocks), text(5), text(6),
                                                         text(7), text(8),          text(9), text(10)};
                                  std::string attributes;
                                  addAttribute(attributes, Attribute::InputFormats, text(7));
                                  addAttribute(attributes, Attribute::OutputShapes, withoutQuotes(text(8)));
                                  addAttribute(attributes, Attribute::OutputTypes, text(9));
                                  addAttribute(attributes, Attribute::OutputFormats, text(10));
                                  addAttribute(attributes, Attribute::BlockDim, row.text(blocks));
                                  addAttribute(attributes, Attribute::MixBlockDim, row.text(hasBlockNum ? 12 : 13));
                                  const std::string_view core = ascendTask(text(3)).core;
                                  m_infos[*id] = {.label = {.name = m_strings.intern(row, 1),
                                                            .type = m_strings.intern(row, 2),
                                                            .scope = m_builder.intern(scopeOfName(text(1))),
                                                            .core = m_builder.intern(core),
                                                            .role = Role::Kernel},
                                                  .detail = {.inputShapes = m_builder.intern(withoutQuotes(text(5))),
                                                             .inputTypes = m_strings.intern(row, 6),
                                                             .attributes = m_builder.intern(attributes)},
                                                  .args = m_args.addCells(source, cells),
                                                  .use = {.blocks = row.integer(blocks).value_or(0),
                                                          .runsOnCube = core == cores::kAiCore}};
                                  return true;
                              });
    }

    void readMetrics()
    {
        struct Meaning {
            std::vector<MetricIndex> metrics;
            CubeCores::Use CubeCores::Kernel::* core = nullptr;
            double CubeCores::Use::* figure = nullptr;
        };
        const auto meaningOf = [](std::string_view name) {
            Meaning meaning{ascendMetrics(name),
                            name.starts_with("aiv") ? &CubeCores::Kernel::vector : &CubeCores::Kernel::cube};
            if (name.ends_with("total_time"))
                meaning.figure = &CubeCores::Use::timeNs;
            else if (name.ends_with("total_cycles"))
                meaning.figure = &CubeCores::Use::cycles;
            return meaning;
        };
        tsl::robin_map<std::int64_t, Meaning> meanings;
        m_database.forEachRow("TASK_PMU_INFO", {"globalTaskId", "name", "value"}, [&](const DatabaseRow& row) {
            const auto [entry, isNew] = meanings.try_emplace(row.integer(1).value_or(-1));
            if (isNew)
                entry.value() = meaningOf(m_strings.text(row, 1));
            const Meaning& meaning = entry->second;
            if (meaning.metrics.empty() && meaning.figure == nullptr)
                return true;
            const auto info = m_infos.find(row.integer(0).value_or(-1));
            const auto value = row.real(2);
            if (!value || info == m_infos.end())
                return true;
            for (const MetricIndex metric : meaning.metrics)
                info->second.detail.metrics.add(metric, *value);
            if (meaning.figure != nullptr)
                info->second.use.*meaning.core.*meaning.figure = *value;
            return true;
        });
    }

    void describeChip()
    {
        CubeCores cores;
        for (const auto& [id, info] : m_infos)
            cores.add(info.use);
        cores.describe(m_builder.chip());
    }

    /// The first device's layers have the names that they have in the timeline of one device.
    std::string layerName(std::string_view layer, std::optional<std::int64_t> device)
    {
        if (!m_firstDevice)
            m_firstDevice = device;
        if (!device || device == m_firstDevice)
            return std::string(layer);
        return fmt::format("{} {}", ascendDeviceName(*device), layer);
    }

    /// Plane -1 holds the collectives themselves.
    TrackId groupTrack(std::optional<std::int64_t> device, StringId group, std::int64_t plane)
    {
        const auto [entry, isNew] = m_groupTracks.try_emplace({device, group, plane});
        if (!isNew)
            return entry->second;
        const std::size_t number = m_groups.try_emplace(group, m_groups.size()).first->second;
        constexpr std::int64_t kPlanesInGroup = 1024;
        entry->second =
            m_builder.track({.process = layerName("HCCL", device),
                             .name = plane < 0 ? fmt::format("Group {} Communication", number)
                                               : fmt::format("Group {} Plane {}", number, plane),
                             .side = Side::Device,
                             .collapsed = plane >= 0,
                             .processOrder = 1,
                             .order = static_cast<std::int64_t>(number) * kPlanesInGroup + plane % kPlanesInGroup});
        if (device)
            m_devices.add(ascendDeviceName(*device), entry->second);
        return entry->second;
    }

    StringId groupId(StringId key)
    {
        const auto [entry, isNew] = m_groupIds.try_emplace(key);
        if (isNew)
            entry->second = m_builder.intern(ascendGroupId(m_builder.rank().text(key)));
        return entry->second;
    }

    static int numberInGroup(std::optional<std::int64_t> number)
    {
        return number >= 0 && number <= kMostRanksInJob ? static_cast<int>(*number) : -1;
    }

    /// Older databases give a collective no device, but its tasks have one.
    [[nodiscard]] std::unordered_map<std::int64_t, std::int64_t> devicesOfConnections() const
    {
        std::unordered_map<std::int64_t, std::int64_t> devices;
        m_database.forEachRow("TASK", {"connectionId?", "deviceId?"}, [&](const DatabaseRow& row) {
            if (row.integer(0) && row.integer(1))
                devices.try_emplace(*row.integer(0), *row.integer(1));
            return true;
        });
        return devices;
    }

    void readCollectives()
    {
        std::unordered_map<std::int64_t, std::int64_t> deviceOfConnection;
        if (!m_devices.choice().others.empty())
            deviceOfConnection = devicesOfConnections();
        const StringTable dataTypes(m_database, "ENUM_HCCL_DATA_TYPE", "name", m_builder);
        const std::size_t source = m_args.addKeys({"connection_id", "group", "data_type", "count", "alg_type"});
        m_database.forEachRow("COMMUNICATION_OP",
                              {"startNs", "endNs", "opName", "opType?", "connectionId?", "groupName?", "dataType?",
                               "count?", "algType?", "deviceId?", "retry?"},
                              [&](const DatabaseRow& row) {
                                  auto slice = sliceBetween(row.integer(0), row.integer(1));
                                  if (!slice)
                                      return false;
                                  const auto connection = row.integer(4);
                                  std::optional<std::int64_t> device = asRank(row.integer(9));
                                  if (!device && connection && deviceOfConnection.contains(*connection))
                                      device = deviceOfConnection[*connection];
                                  if (isOfOtherRank(device, m_devices))
                                      return true;
                                  const StringId group = m_strings.intern(row, 5);
                                  Label label{.name = m_strings.intern(row, 2),
                                              .type = m_strings.intern(row, 3),
                                              .core = m_builder.intern(cores::kHccl),
                                              .role = Role::Collective};
                                  if (label.type == StringId::Empty) // At level 0.
                                      takeNameApart(m_builder, label);
                                  slice->label = m_builder.label(label);
                                  slice->detail = m_builder.detail(
                                      {.group = groupId(group),
                                       .bytes = bytesOfElements(row.integer(7), dataTypes.text(row, 6)).value_or(-1),
                                       .collective = {.wasRetried = row.integer(10) > 0}});
                                  slice->args = m_args.addCells(source, std::array{row.text(4), m_strings.text(row, 5),
                                                                                   dataTypes.text(row, 6), row.text(7),
                                                                                   m_strings.text(row, 8)});
                                  add(groupTrack(device, group, -1), *slice, connection);
                                  return true;
                              });
    }

    void readSubTasks()
    {
        const StringTable transports(m_database, "ENUM_HCCL_TRANSPORT_TYPE", "name", m_builder);
        const StringTable links(m_database, "ENUM_HCCL_LINK_TYPE", "name", m_builder);
        const std::size_t source =
            m_args.addKeys({"collective", "src rank", "dst rank", "size(Byte)", "transport type", "link type"});
        m_database.forEachRow(
            "COMMUNICATION_TASK_INFO",
            {"globalTaskId", "taskType", "groupName?", "planeId?", "name?", "srcRank?", "dstRank?", "size?",
             "transportType?", "linkType?"},
            [&](const DatabaseRow& row) {
                const auto id = row.integer(0);
                if (!id)
                    return false;
                m_infos[*id] = {
                    {.name = m_strings.intern(row, 1), .core = m_builder.intern(cores::kHccl), .role = Role::SubTask},
                    {.group = groupId(m_strings.intern(row, 2)),
                     .bytes = row.integer(7).value_or(-1),
                     .collective = {.peer = numberInGroup(row.integer(6)), .ownNumber = numberInGroup(row.integer(5))}},
                    m_args.addCells(source, std::array{m_strings.text(row, 4), row.text(5), row.text(6), row.text(7),
                                                       transports.text(row, 8), links.text(row, 9)}),
                    m_strings.intern(row, 2),
                    std::max<std::int64_t>(row.integer(3).value_or(0), 0)};
                return true;
            });
    }

    TaskInfo undescribedTask(std::string_view taskType)
    {
        auto [role, core] = ascendTask(taskType);
        // Beside the kernels that are described, a task of a kernel's type only wraps others.
        if (role == Role::Collective || (role == Role::Kernel && m_describesKernels))
            role = Role::Other;
        return {{.name = m_builder.intern(taskType), .core = m_builder.intern(core), .role = role}};
    }

    void readTasks()
    {
        const std::size_t source = m_args.addKeys({"Task Type", "Task Id", "connection_id"});
        std::map<std::pair<std::int64_t, std::optional<std::int64_t>>, TrackId> streams;
        m_database.forEachRow(
            "TASK",
            {"startNs", "endNs", "globalTaskId", "taskType", "streamId?", "deviceId?", "taskId?", "connectionId?"},
            [&](const DatabaseRow& row) {
                auto slice = sliceBetween(row.integer(0), row.integer(1));
                if (!slice)
                    return false;
                const std::int64_t device = row.integer(5).value_or(0);
                if (isOfOtherRank(device, m_devices))
                    return true;
                const auto known = m_infos.find(row.integer(2).value_or(-1));
                TaskInfo info = known != m_infos.end() ? known->second : undescribedTask(m_strings.text(row, 3));
                if (info.label.role == Role::Kernel && info.label.core == StringId::Empty) // At level 0.
                    info.label.core = m_builder.intern(ascendTask(m_strings.text(row, 3)).core);
                const auto connection = row.integer(7);
                slice->label = m_builder.label(info.label);
                slice->detail = m_builder.detail(info.detail);
                slice->args = m_args.merged(
                    m_args.addCells(source, std::array{m_strings.text(row, 3), row.text(6), row.text(7)}), info.args);

                const auto [stream, isNew] = streams.try_emplace({device, row.integer(4)});
                if (isNew) {
                    stream->second = streamTrack(m_builder, layerName(kAscendHardware, device), row.integer(4));
                    m_devices.add(ascendDeviceName(device), stream->second);
                }
                add(info.plane ? groupTrack(device, info.group, *info.plane) : stream->second, *slice, connection);
                return true;
            });
    }

    void add(TrackId track, Slice slice, std::optional<std::int64_t> connection)
    {
        slice.link = linkOfConnection(connection);
        m_builder.addSlice(track, slice);
        if (connection && isDeviceWork(m_builder.rank().role(slice)))
            m_connections.emplace(*connection, SliceAnchor{track, slice.startNs});
    }

    const Database& m_database;
    StringTable& m_strings;
    DeviceTracks& m_devices;
    RankBuilder& m_builder;
    ArgsStore& m_args;
    bool m_describesKernels = m_database.has("COMPUTE_TASK_INFO");
    std::unordered_map<std::int64_t, TaskInfo> m_infos;
    std::map<StringId, std::size_t> m_groups;
    std::map<StringId, StringId> m_groupIds;
    std::map<std::tuple<std::optional<std::int64_t>, StringId, std::int64_t>, TrackId> m_groupTracks;
    std::optional<std::int64_t> m_firstDevice;
    DeviceConnections m_connections;
};

} // namespace

std::uint32_t linkOfConnection(std::optional<std::int64_t> connection)
{
    // Ids start at 0, and both -1 and 4294967295 are "none".
    return connection ? static_cast<std::uint32_t>(*connection + 1) : 0;
}

DeviceConnections readAscendDeviceTables(const Database& database, StringTable& strings, DeviceTracks& devices,
                                         RankBuilder& builder)
{
    return DeviceTables(database, strings, devices, builder).read();
}

} // namespace stepscope
