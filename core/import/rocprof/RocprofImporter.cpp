#include "core/import/rocprof/RocprofImporter.h"

#include "core/base/Text.h"
#include "core/import/support/DeviceTracks.h"
#include "core/import/support/ImportSupport.h"
#include "core/import/support/UserRanges.h"
#include "core/io/Json.h"

#include <fmt/format.h>

#include <array>

namespace stepscope {
namespace {

using Id = std::optional<std::int64_t>;

/// The name of a copy as the other producers spell it.
std::string_view copyName(std::string_view operation)
{
    constexpr std::pair<std::string_view, std::string_view> kNames[] = {{"HOST_TO_DEVICE", "Memcpy HtoD"},
                                                                        {"DEVICE_TO_HOST", "Memcpy DtoH"},
                                                                        {"DEVICE_TO_DEVICE", "Memcpy DtoD"},
                                                                        {"HOST_TO_HOST", "Memcpy HtoH"}};
    for (const auto& [ending, name] : kNames) {
        if (operation.ends_with(ending))
            return name;
    }
    return "Memcpy";
}

/// `x,y,z`, each divided by the same of `unit`. ROCm counts a grid in work items, and the others in blocks.
std::string dimensions(JsonValue size, JsonValue unit = {})
{
    std::string text;
    for (const std::string_view axis : {"x", "y", "z"}) {
        const std::int64_t divisor = std::max<std::int64_t>(1, unit[axis].integer().value_or(1));
        if (const auto count = size[axis].integer())
            text += fmt::format("{}{}", text.empty() ? "" : ",", (*count + divisor - 1) / divisor);
    }
    return text;
}

/// The records of one process.
class RocprofProcess {
public:
    RocprofProcess(JsonValue process, DeviceTracks& devices, RankBuilder& builder, const Job& job)
        : m_process(process), m_devices(devices), m_builder(builder), m_job(job),
          m_processName(trimmed(fmt::format("Process {}", process["metadata"]["pid"].text())))
    {
        constexpr std::int64_t kGpuAgent = 2;
        for (const JsonValue agent : process["agents"]) {
            if (agent["type"].integer() == kGpuAgent) {
                const std::int64_t number = agent["gpu_index"].integer().value_or(std::ssize(m_gpus));
                m_gpus[agent["id"]["handle"].integer()] = {fmt::format("GPU {}", number), agent};
            }
        }
        for (const JsonValue symbol : process["kernel_symbols"])
            m_symbols[symbol["kernel_id"].integer()].fields = symbol;
        for (const JsonValue kind : process["strings"]["buffer_records"]) {
            std::vector<std::string_view>& names = m_operations.emplace_back();
            for (const JsonValue operation : kind["operations"])
                names.push_back(operation.text());
        }
        for (const JsonValue message : process["strings"]["marker_api"])
            m_messages[message["key"].integer()] = message["value"].text();
    }

    void readRecords()
    {
        std::vector<std::string_view> unread;
        for (const std::string_view group : {"buffer_records", "callback_records"}) {
            for (const JsonValue records : m_process[group]) {
                if (const Reader reader = readerOf(records.key()))
                    readAll(records, reader);
                else if (records.begin() != records.end())
                    unread.push_back(records.key());
            }
        }
        if (!unread.empty()) {
            m_builder.diagnostics().info(
                "not-read", m_builder.currentFile(),
                msg("These records are not read: %1.", fmt::to_string(fmt::join(unread, ", "))));
        }
    }

private:
    using Reader = void (RocprofProcess::*)(JsonValue record, Slice slice);

    struct Gpu {
        std::string name;
        JsonValue agent;
    };
    struct Symbol {
        JsonValue fields;
        std::optional<LabelId> label;
        std::string_view registers;
    };

    static Reader readerOf(std::string_view kind)
    {
        if (kind == "kernel_dispatch")
            return &RocprofProcess::readKernel;
        if (kind == "memory_copy")
            return &RocprofProcess::readCopy;
        if (kind == "hip_api")
            return &RocprofProcess::readRuntimeCall;
        if (kind == "rccl_api" || kind == "hsa_api")
            return &RocprofProcess::readLibraryCall;
        return kind == "marker_api" ? &RocprofProcess::readMarker : nullptr;
    }

    void readAll(JsonValue records, Reader reader)
    {
        for (const JsonValue record : records) {
            m_job.check();
            auto slice = sliceBetween(record["start_timestamp"].integer(), record["end_timestamp"].integer());
            if (!slice) {
                m_builder.diagnostics().warn("bad-record", m_builder.currentFile(),
                                             msg("A record of %1 has no valid times, and is left out.", records.key()));
                continue;
            }
            slice->link = static_cast<std::uint32_t>(record["correlation_id"]["internal"].integer().value_or(0));
            (this->*reader)(record, *slice);
        }
    }

    void readKernel(JsonValue record, Slice slice)
    {
        const JsonValue dispatch = record["dispatch_info"];
        const Id queue = dispatch["queue_id"]["handle"].integer();
        const auto track = deviceTrack(dispatch["agent_id"], record, fmt::format("Queue {}", queue.value_or(0)));
        if (!track)
            return;
        Symbol& symbol = m_symbols[dispatch["kernel_id"].integer()];
        if (!symbol.label) {
            std::string name(symbol.fields["formatted_kernel_name"].text());
            if (name.empty())
                name = symbol.fields["kernel_name"].text();
            if (name.empty())
                name = fmt::format("Kernel {}", dispatch["kernel_id"].text());
            symbol.label = labelOf(name, "kernel", Role::Kernel);
            symbol.registers = symbol.fields["arch_vgpr_count"].text().substr(0, 20);
        }
        slice.label = *symbol.label;
        const std::string grid = dimensions(dispatch["grid_size"], dispatch["workgroup_size"]);
        const std::string block = dimensions(dispatch["workgroup_size"]);
        slice.args = m_builder.args().addCells(
            m_kernelKeys, std::array<std::string_view, 6>{record["correlation_id"]["internal"].text(), grid, block,
                                                          symbol.registers, dispatch["group_segment_size"].text(),
                                                          dispatch["queue_id"]["handle"].text()});
        m_builder.addSlice(*track, slice);
    }

    void readCopy(JsonValue record, Slice slice)
    {
        const bool leavesGpu = m_gpus.contains(record["src_agent_id"]["handle"].integer());
        const JsonValue agent = record[leavesGpu ? "src_agent_id" : "dst_agent_id"];
        if (!m_gpus.contains(agent["handle"].integer())) {
            slice.label = labelOf(copyName(operationOf(record)), "gpu_memcpy", Role::Other);
            m_builder.addSlice(hostTrack(record), slice);
        } else if (const auto track = deviceTrack(agent, record, "Copies")) {
            slice.label = labelOf(copyName(operationOf(record)), "gpu_memcpy", Role::Copy);
            slice.detail = m_builder.detail({.bytes = record["bytes"].integer().value_or(-1)});
            slice.args = m_builder.args().addCells(
                m_copyKeys, std::array{record["correlation_id"]["internal"].text(), record["bytes"].text()});
            m_builder.addSlice(*track, slice);
        }
    }

    void readRuntimeCall(JsonValue record, Slice slice)
    {
        slice.label = labelOf(operationOf(record), "hip_runtime", Role::RuntimeCall);
        m_builder.addSlice(hostTrack(record), slice);
    }

    /// These lie around or inside the runtime's calls, and would count their time twice.
    void readLibraryCall(JsonValue record, Slice slice)
    {
        slice.label = labelOf(operationOf(record), "library_call", Role::Other);
        m_builder.addSlice(hostTrack(record), slice);
    }

    void readMarker(JsonValue record, Slice slice)
    {
        const auto message = m_messages.find(record["correlation_id"]["internal"].integer());
        const std::string_view name = message != m_messages.end() ? message->second : operationOf(record);
        slice.link = 0;
        if (operationOf(record) == "roctxMarkA")
            addUserMark(m_builder, hostTrack(record), slice.startNs, name, "roctx");
        else
            addUserRange(m_builder, hostTrack(record), slice, name, "roctx");
    }

    [[nodiscard]] std::string_view operationOf(JsonValue record) const
    {
        const auto kind = static_cast<std::size_t>(record["kind"].integer().value_or(-1));
        const auto operation = static_cast<std::size_t>(record["operation"].integer().value_or(-1));
        const bool isNamed = kind < m_operations.size() && operation < m_operations[kind].size();
        constexpr std::size_t kLongestName = 256;
        return isNamed ? m_operations[kind][operation].substr(0, kLongestName) : "?";
    }

    LabelId labelOf(std::string_view name, std::string_view category, Role role)
    {
        return m_builder.label({.name = m_builder.intern(name),
                                .category = m_builder.intern(category),
                                .core = isDeviceWork(role) ? m_builder.intern(cores::kGpu) : StringId::Empty,
                                .role = role});
    }

    TrackId hostTrack(JsonValue record)
    {
        return threadTrack(m_builder, m_processName, record["thread_id"].integer().value_or(0));
    }

    /// Empty for a device that is another rank. Versions before ROCm 7 record no streams.
    std::optional<TrackId> deviceTrack(JsonValue agent, JsonValue record, std::string_view withoutStream)
    {
        Gpu& gpu = m_gpus[agent["handle"].integer()];
        if (gpu.name.empty())
            gpu.name = fmt::format("Agent {}", agent["handle"].integer().value_or(0));
        if (!m_devices.isWanted(gpu.name))
            return {};
        const TrackId track = streamTrack(m_builder, gpu.name, record["stream_id"]["handle"].integer(), withoutStream);
        m_devices.add(gpu.name, track);
        if (!std::exchange(m_hasNamedDevice, true)) {
            // The first bank is the device's own memory.
            m_builder.setDevice(gpu.agent["product_name"].text(),
                                gpu.agent["mem_banks"].at(0)["size_in_bytes"].integer());
        }
        return track;
    }

    JsonValue m_process;
    DeviceTracks& m_devices;
    RankBuilder& m_builder;
    const Job& m_job;
    std::string m_processName;
    bool m_hasNamedDevice = false;
    std::map<Id, Gpu> m_gpus;
    std::map<Id, Symbol> m_symbols;
    std::map<Id, std::string_view> m_messages;
    std::vector<std::vector<std::string_view>> m_operations; ///< By the kind of record.
    std::size_t m_kernelKeys =
        m_builder.args().addKeys({"correlation", "grid", "block", "registers per thread", "shared memory", "queue"});
    std::size_t m_copyKeys = m_builder.args().addKeys({"correlation", "bytes"});
};

} // namespace

Result<> importRocprof(const std::filesystem::path& file, const DeviceChoice& choice, RankBuilder& builder,
                       const Job& job)
{
    builder.setCurrentFile(file);
    const auto document = JsonDocument::read(file, job);
    if (!document)
        return failure(document.error());
    const JsonValue processes = document->root()[kRocprofKey];
    if (processes.at(1).isObject())
        builder.diagnostics().warn("several-processes", file,
                                   msg("It holds several processes, and only the first is read."));

    DeviceTracks devices(choice);
    RocprofProcess(processes.at(0), devices, builder, job).readRecords();
    devices.settle(builder, file);
    if (builder.rank().tracks.empty()) {
        return failure(
            file,
            msg("It has no kernels, copies or calls. Record them with: rocprofv3 --runtime-trace --output-format json"));
    }
    builder.addFact(msg("Process"), processes.at(0)["metadata"]["pid"].text());
    return {};
}

} // namespace stepscope
