#include "core/import/ascend/AscendDatabase.h"

#include "core/base/AdaptiveSort.h"
#include "core/import/ascend/AscendGroups.h"
#include "core/import/ascend/AscendTaskInfos.h"
#include "core/import/discovery/Search.h"
#include "core/import/vocabulary/TaskTypes.h"

#include <fmt/format.h>

#include <array>

namespace stepscope {
namespace {

class DeviceTables {
public:
    DeviceTables(const Database& database, StringTable& strings, DeviceTracks& devices, RankBuilder& builder)
        : m_database(database), m_strings(strings), m_devices(devices), m_builder(builder), m_args(builder.args())
    {
    }

    DeviceConnections read()
    {
        m_infos.readKernels();
        readCollectives();
        m_infos.readSubTasks();
        readTasks();
        adaptiveSort<DeviceConnection>(
            m_connections, [](const DeviceConnection& a, const DeviceConnection& b) { return a.id < b.id; });
        return std::move(m_connections);
    }

private:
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

    [[nodiscard]] Label undescribedTask(std::string_view taskType)
    {
        auto [role, core] = ascendTask(taskType);
        // Beside the kernels that are described, a task of a kernel's type only wraps others.
        if (role == Role::Collective || (role == Role::Kernel && m_describesKernels))
            role = Role::Other;
        return {.name = m_builder.intern(taskType), .core = m_builder.intern(core), .role = role};
    }

    void describe(Slice& slice, const AscendTaskInfos::Task& task, std::string_view taskType)
    {
        AscendTaskInfos::Kind& kind = *task.kind;
        if (kind.label.core == StringId::Empty) { // At level 0.
            Label label = kind.label;
            label.core = m_builder.intern(ascendTask(taskType).core);
            slice.label = m_builder.label(label);
        } else {
            kind.labelId = slice.label = kind.labelId ? *kind.labelId : m_builder.label(kind.label);
        }
        if (task.metrics != nullptr) {
            Detail detail = kind.detail;
            detail.metrics = *task.metrics;
            slice.detail = m_builder.detail(detail);
        } else {
            kind.detailId = slice.detail = kind.detailId ? *kind.detailId : m_builder.detail(kind.detail);
        }
        slice.args = m_args.merged(slice.args, kind.args);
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
                const std::string_view taskType = m_strings.text(row, 3);
                slice->args = m_args.addCells(source, std::array{taskType, row.text(6), row.text(7)});
                const AscendTaskInfos::Task task = m_infos.find(row.integer(2).value_or(-1));
                if (task.kind != nullptr)
                    describe(*slice, task, taskType);
                else
                    slice->label = m_builder.label(undescribedTask(taskType));

                const auto [stream, isNew] = streams.try_emplace({device, row.integer(4)});
                if (isNew) {
                    stream->second = streamTrack(m_builder, layerName(kAscendHardware, device), row.integer(4));
                    m_devices.add(ascendDeviceName(device), stream->second);
                }
                const bool isSubTask = task.kind != nullptr && task.kind->plane;
                add(isSubTask ? groupTrack(device, task.kind->group, *task.kind->plane) : stream->second, *slice,
                    row.integer(7));
                return true;
            });
    }

    void add(TrackId track, Slice slice, std::optional<std::int64_t> connection)
    {
        slice.link = linkOfConnection(connection);
        m_builder.addSlice(track, slice);
        if (connection && isDeviceWork(m_builder.rank().role(slice)))
            m_connections.push_back({*connection, {track, slice.startNs}});
    }

    const Database& m_database;
    StringTable& m_strings;
    DeviceTracks& m_devices;
    RankBuilder& m_builder;
    ArgsStore& m_args;
    bool m_describesKernels = m_database.has("COMPUTE_TASK_INFO");
    AscendTaskInfos m_infos{m_database, m_strings, m_builder};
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
