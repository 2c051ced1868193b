#include "core/import/nsight/NsightImporter.h"

#include "core/base/Text.h"
#include "core/import/support/DeviceTracks.h"
#include "core/import/support/ImportSupport.h"
#include "core/import/support/UserRanges.h"
#include "core/io/Decimal.h"
#include "core/model/Attributes.h"

#include <fmt/format.h>

#include <array>

namespace stepscope {
namespace {

constexpr std::string_view kNsightKernels = "CUPTI_ACTIVITY_KIND_KERNEL";
constexpr std::string_view kNsightGraphs = "CUPTI_ACTIVITY_KIND_GRAPH_TRACE";

std::string gpuName(std::int64_t device)
{
    return fmt::format("GPU {}", device);
}

/// A global id holds the thread in its low 24 bits and the process in the next 24.
std::int64_t processOf(std::optional<std::int64_t> globalId)
{
    return globalId.value_or(0) >> 24 & 0xffffff;
}

/// `cudaLaunchKernel_v7000` is the call `cudaLaunchKernel`.
std::string_view withoutApiVersion(std::string_view name)
{
    const std::size_t at = name.rfind("_v");
    return at != std::string_view::npos && name.size() - at > 5 && parseInteger(name.substr(at + 2))
               ? name.substr(0, at)
               : name;
}

class NsightTables {
public:
    NsightTables(const Database& database, std::optional<std::int64_t> process, DeviceTracks& devices,
                 RankBuilder& builder)
        : m_database(database), m_process(process), m_devices(devices), m_builder(builder), m_args(builder.args()),
          m_strings(database, "StringIds", "value", builder)
    {
    }

    void readKernels()
    {
        const std::size_t source = m_args.addKeys({"correlation", "grid", "block", "registers per thread"});
        std::string grid;
        std::string block;
        std::string attributes;
        forEachTask(
            kNsightKernels,
            {"start", "end", "globalPid?", "deviceId", "streamId", "correlationId?", "demangledName?", "shortName?",
             "gridX?", "gridY?", "gridZ?", "blockX?", "blockY?", "blockZ?", "registersPerThread?"},
            [&](const DatabaseRow& row, Slice& slice) {
                const std::string_view name = m_strings.text(row, m_strings.text(row, 6).empty() ? 7 : 6);
                const auto setSizes = [&](std::string& text, int first) {
                    text = row.text(first);
                    for (int column = first + 1; !text.empty() && column < first + 3; ++column)
                        (text += ',') += row.text(column);
                };
                setSizes(grid, 8);
                setSizes(block, 11);
                slice.args =
                    m_args.addCells(source, std::array<std::string_view, 4>{row.text(5), grid, block, row.text(14)});
                attributes.clear();
                addAttribute(attributes, Attribute::Grid, grid);
                addAttribute(attributes, Attribute::Block, block);
                addAttribute(attributes, Attribute::Registers, row.text(14));
                slice.detail = m_builder.detail({.attributes = m_builder.intern(attributes)});
                slice.label = deviceLabel(name, "kernel", Role::Kernel);
            });
    }

    /// By default Nsight records a graph as one row, and none of its kernels.
    void readGraphs()
    {
        const std::size_t source = m_args.addKeys({"correlation", "graph id"});
        std::int64_t count = 0;
        forEachTask(kNsightGraphs, {"start", "end", "globalPid?", "deviceId", "streamId", "correlationId?", "graphId?"},
                    [&](const DatabaseRow& row, Slice& slice) {
                        slice.label =
                            deviceLabel(trimmed(fmt::format("CUDA graph {}", row.text(6))), "kernel", Role::Kernel);
                        slice.args = m_args.addCells(source, std::array{row.text(5), row.text(6)});
                        ++count;
                    });
        if (count > 0) {
            m_builder.diagnostics().info(
                "whole-graphs", m_database.path(),
                msg("A CUDA graph was recorded as a whole, so any gaps and collectives in it count as compute. To see its kernels, record with: nsys profile --cuda-graph-trace=node"),
                count);
        }
    }

    void readCopies(std::string_view table, bool isMemset)
    {
        constexpr std::string_view kKinds[] = {"",      " HtoD",           " DtoH",           " HtoA",          " AtoH",
                                               " AtoA", " AtoD",           " DtoA",           " DtoD",          " HtoH",
                                               " PtoP", " HtoD (Unified)", " DtoH (Unified)", " DtoD (Unified)"};
        const std::size_t source = m_args.addKeys({"correlation", "bytes"});
        forEachTask(
            table, {"start", "end", "globalPid?", "deviceId", "streamId", "correlationId?", "bytes?", "copyKind?"},
            [&](const DatabaseRow& row, Slice& slice) {
                const auto kind = static_cast<std::size_t>(row.integer(7).value_or(0));
                slice.label = isMemset
                                  ? deviceLabel("Memset", "gpu_memset", Role::Copy)
                                  : deviceLabel(fmt::format("Memcpy{}", kind < std::size(kKinds) ? kKinds[kind] : ""),
                                                "gpu_memcpy", Role::Copy);
                slice.detail = m_builder.detail({.bytes = row.integer(6).value_or(-1)});
                slice.args = m_args.addCells(source, std::array{row.text(5), row.text(6)});
            });
    }

    void readRuntimeCalls()
    {
        const std::size_t source = m_args.addKeys({"correlation"});
        m_database.forEachRow("CUPTI_ACTIVITY_KIND_RUNTIME", {"start", "end", "globalTid", "nameId", "correlationId?"},
                              [&](const DatabaseRow& row) {
                                  auto slice = sliceBetween(row.integer(0), row.integer(1));
                                  if (slice && isOwn(row)) {
                                      slice->label = m_builder.label(
                                          {.name = m_builder.intern(withoutApiVersion(m_strings.text(row, 3))),
                                           .category = m_builder.intern("cuda_runtime"),
                                           .role = Role::RuntimeCall});
                                      slice->link = static_cast<std::uint32_t>(row.integer(4).value_or(0));
                                      slice->args = m_args.addCells(source, std::array{row.text(4)});
                                      m_builder.addSlice(hostTrack(row), *slice);
                                  }
                                  return slice.has_value();
                              });
    }

    void readRanges()
    {
        // Other types name categories, threads and domains.
        constexpr std::int64_t kShownTypes[] = {34, 59, 60, 70, 71};
        m_database.forEachRow(
            "NVTX_EVENTS", {"start", "end", "globalTid", "text?", "textId?", "eventType?"},
            [&](const DatabaseRow& row) {
                const auto type = row.integer(5);
                if (!isOwn(row) || (type && std::ranges::find(kShownTypes, *type) == std::end(kShownTypes)))
                    return true;
                const auto endNs = row.integer(1);
                auto slice = sliceBetween(row.integer(0), endNs ? endNs : row.integer(0));
                if (!slice)
                    return false;
                const std::string_view name = row.text(3).empty() ? m_strings.text(row, 4) : row.text(3);
                if (endNs)
                    addUserRange(m_builder, hostTrack(row), *slice, name, "nvtx");
                else
                    addUserMark(m_builder, hostTrack(row), slice->startNs, name, "nvtx");
                return true;
            });
    }

    void readTarget()
    {
        const Rank& rank = m_builder.rank();
        std::string own = m_devices.choice().own;
        if (own.empty() && !m_streams.empty())
            own = gpuName(m_streams.begin()->first.first);
        m_database.forEachRow("TARGET_INFO_GPU", {"id?", "name?", "totalMemory?", "smCount?"},
                              [&](const DatabaseRow& row) {
                                  if (rank.deviceName.empty() || gpuName(row.integer(0).value_or(-1)) == own) {
                                      m_builder.setDevice(row.text(1), row.integer(2));
                                      m_builder.chip().units = row.integer(3);
                                  }
                                  return true;
                              });
        m_database.forEachRow("TARGET_INFO_SESSION_START_TIME", {"utcEpochNs?"}, [&](const DatabaseRow& row) {
            m_builder.setBaseTime(row.integer(0));
            return true;
        });
    }

private:
    /// The third column is the row's process or thread.
    [[nodiscard]] bool isOwn(const DatabaseRow& row) const
    {
        return !m_process || processOf(row.integer(2)) == m_process;
    }

    LabelId deviceLabel(std::string_view name, std::string_view category, Role role)
    {
        return m_builder.label({.name = m_builder.intern(name),
                                .category = m_builder.intern(category),
                                .core = m_builder.intern(cores::kGpu),
                                .role = role});
    }

    TrackId hostTrack(const DatabaseRow& row)
    {
        const std::int64_t id = row.integer(2).value_or(0);
        const auto [entry, isNew] = m_threads.try_emplace(id);
        if (isNew)
            entry->second = threadTrack(m_builder, fmt::format("Process {}", processOf(id)), id & 0xffffff);
        return entry->second;
    }

    /// Empty for a device that is another rank.
    std::optional<TrackId> deviceTrack(std::int64_t device, std::optional<std::int64_t> stream)
    {
        const auto [entry, isNew] = m_streams.try_emplace({device, stream});
        if (isNew && m_devices.isWanted(gpuName(device))) {
            entry->second = streamTrack(m_builder, gpuName(device), stream);
            m_devices.add(gpuName(device), *entry->second);
        }
        return entry->second;
    }

    /// The columns start with start, end, process, device, stream and correlation.
    void forEachTask(std::string_view table, std::initializer_list<std::string_view> columns,
                     const std::function<void(const DatabaseRow&, Slice&)>& describe)
    {
        m_database.forEachRow(table, columns, [&](const DatabaseRow& row) {
            auto slice = sliceBetween(row.integer(0), row.integer(1));
            if (!slice || !isOwn(row))
                return slice.has_value();
            const std::optional<TrackId> track = deviceTrack(row.integer(3).value_or(0), row.integer(4));
            if (!track)
                return true;
            slice->link = static_cast<std::uint32_t>(row.integer(5).value_or(0));
            describe(row, *slice);
            m_builder.addSlice(*track, *slice);
            return true;
        });
    }

    const Database& m_database;
    std::optional<std::int64_t> m_process;
    DeviceTracks& m_devices;
    RankBuilder& m_builder;
    ArgsStore& m_args;
    StringTable m_strings;
    std::map<std::int64_t, TrackId> m_threads;
    std::map<std::pair<std::int64_t, std::optional<std::int64_t>>, std::optional<TrackId>> m_streams;
};

Result<> importNsight(const std::filesystem::path& file, std::optional<std::int64_t> process,
                      const DeviceChoice& choice, RankBuilder& builder, const Job& job)
{
    builder.setCurrentFile(file);
    const auto database = Database::open(file, builder.diagnostics(), job);
    if (!database)
        return failure(database.error());
    const std::int64_t partBytes = stampOf(file).value_or(FileStamp{}).sizeBytes / 3;
    DeviceTracks devices(choice);
    NsightTables tables(*database, process, devices, builder);
    tables.readKernels();
    tables.readGraphs();
    job.advance(partBytes);
    tables.readCopies("CUPTI_ACTIVITY_KIND_MEMCPY", false);
    tables.readCopies("CUPTI_ACTIVITY_KIND_MEMSET", true);
    tables.readRuntimeCalls();
    job.advance(partBytes);
    tables.readRanges();
    tables.readTarget();
    devices.settle(builder, file);
    job.advance(partBytes);
    if (builder.rank().tracks.empty() && builder.diagnostics().all().empty())
        return failure(file, msg("It has no CUDA or NVTX events. Record them with: nsys profile --trace cuda,nvtx"));
    if (builder.rank().tracks.empty())
        return failure(file, builder.diagnostics().all().front().message);
    return {};
}

struct ProcessOnDevice {
    std::int64_t device = 0;
    std::int64_t process = 0;

    auto operator<=>(const ProcessOnDevice&) const = default;
};

/// In order. Empty unless several processes ran kernels.
std::vector<ProcessOnDevice> ranksOfProcesses(const Database& database)
{
    // The small table of contexts spares most files a pass over all kernels.
    std::set<std::optional<std::int64_t>> withContext;
    database.forEachRow("TARGET_INFO_CUDA_CONTEXT_INFO", {"processId"}, [&](const DatabaseRow& row) {
        withContext.insert(row.integer(0));
        return true;
    });
    if (withContext.size() == 1)
        return {};
    std::map<ProcessOnDevice, std::int64_t> taskCounts;
    for (const std::string_view table : {kNsightKernels, kNsightGraphs}) {
        database.forEachRow(table, {"globalPid", "deviceId"}, [&](const DatabaseRow& row) {
            ++taskCounts[{.device = row.integer(1).value_or(0), .process = processOf(row.integer(0))}];
            return true;
        });
    }
    std::map<std::int64_t, std::int64_t> mostTasksOfProcess;
    for (const auto& [use, count] : taskCounts)
        mostTasksOfProcess[use.process] = std::max(mostTasksOfProcess[use.process], count);
    if (mostTasksOfProcess.size() < 2)
        return {};
    std::vector<ProcessOnDevice> ranks;
    for (const auto& [use, count] : taskCounts) {
        if (!isStrayUse(count, mostTasksOfProcess[use.process]))
            ranks.push_back(use);
    }
    return ranks;
}

DeviceChoice choiceOf(ProcessOnDevice own, std::span<const ProcessOnDevice> ranks)
{
    DeviceChoice choice{.own = gpuName(own.device)};
    for (const ProcessOnDevice other : ranks) {
        if (other.process == own.process && other.device != own.device)
            choice.others.push_back(gpuName(other.device));
    }
    return choice;
}

} // namespace

Result<std::vector<Capture>> findNsightDatabase(const std::filesystem::path& file)
{
    Diagnostics ignored; // The import reports them.
    const auto database = Database::open(file, ignored);
    if (!database)
        return failure(database.error());
    if (!database->has("StringIds"))
        return failure(file, msg("The database has neither Ascend's table STRING_IDS nor Nsight Systems' StringIds."));

    Capture whole{.source = {.format = "nsight", .files = {file}},
                  .path = file,
                  .rankHint = rankInName(file.filename().string()),
                  .family = "nsight",
                  .series = file.filename().string()};
    const std::vector<ProcessOnDevice> ranks = ranksOfProcesses(*database);
    if (ranks.empty()) {
        whole.source.importDevice = std::bind_front(importNsight, file, std::nullopt);
        whole.source.import = std::bind_front(whole.source.importDevice, DeviceChoice());
        return std::vector{std::move(whole)};
    }
    std::vector<Capture> captures(ranks.size(), whole);
    for (std::size_t index = 0; index < ranks.size(); ++index) {
        captures[index].rank = static_cast<int>(index);
        captures[index].family = pathText(file);
        captures[index].source.import =
            std::bind_front(importNsight, file, ranks[index].process, choiceOf(ranks[index], ranks));
    }
    return captures;
}

} // namespace stepscope
