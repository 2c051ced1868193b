#include "core/import/mindspore/MindSporeFiles.h"

#include "core/import/ascend/AscendFinder.h"
#include "core/import/ascend/AscendReaders.h"

namespace stepscope {
namespace {

using enum MindSporeFile;

/// `#` is the rank.
constexpr std::pair<std::string_view, MindSporeFile> kMindSporeNames[] = {
    {"profiler_info_#.json", ProfilerInfo},
    {"step_trace_point_info_#.json", StepPoints},
    {"start_time_#.txt", StartTime},
    {"framework_raw_#.csv", FrameworkTable},
    {"gpu_framework_#.txt", FrameworkLines},
    {"cpu_framework_#.txt", FrameworkLines},
    {"flops_#.txt", Flops},
    {"flops_summary_#.json", FlopsSummary},
    {"gpu_activity_data_#.csv", KernelTable},
    {"cpu_op_execute_timestamp_#.txt", HostOperators},
    {"gpu_op_execute_timestamp_#.txt", GpuOperators},
    {"activity_execute_timestamp_#.txt", GpuKernels},
    {"output_timeline_data_#.txt", AiCoreTasks},
    {"aicpu_intermediate_#.csv", AiCpuTasks},
    {"output_data_preprocess_aicpu_#.txt", AiCpuText},
    {"*timeline_display_#.json", Display},
    {"step_trace_raw_#_detail_time.csv", StepTable},
    {"step_trace_profiling_#.txt", StepLines},
    {"aicore_intermediate_#_type.csv", AiCoreTypes},
    {"aicore_intermediate_#_detail.csv", AiCoreNames},
    {"output_op_compute_time_detail_#.txt", AiCoreTypesText},
    {"output_op_compute_time_#.txt", AiCoreNamesText},
    {"gpu_op_type_info_#.csv", GpuTypes},
    {"gpu_op_detail_info_#.csv", GpuNames},
    {"cpu_op_type_info_#.csv", CpuTypes},
    {"cpu_op_detail_info_#.csv", CpuNames},
    {"*_cluster_analyse_*_#.csv", StepTotals},
    {"hccl_raw_#.csv", HcclTable},
    {"cpu_ms_memory_record_#.txt", HostMemory},
    {"memory_usage_#.pb", MemoryPlan},
    {"memory_usage_details_#.json", MemoryDetails},
    {"memory_usage_summary_#.json", MemorySummary},
    {"minddata_cpu_utilization_#.json", CpuUtilization},
    {"pipeline_profiling_#.json", PipelineJson},
    {"minddata_pipeline_raw_#.csv", PipelineTable},
    {"device_queue_profiling_#.txt", HostQueue},
    {"dataset_iterator_profiling_#.txt", IteratorQueue},
    {"minddata_aicpu_#.txt", AscendQueue},
    {"minddata_getnext_profiling_#.txt", GpuQueue},
    {"*timeline_summary_#.json", Repeats},
    {"output_format_data_hwts_#.txt", Repeats},
    {"dynamic_shape_info_#.json", Repeats},
    {"minddata_pipeline_summary_#.*", Repeats},
};

struct FoundRank {
    MindSporeRank source;
    Paths parts;
    bool hasData = false;
};
using FoundRanks = std::map<int, FoundRank>;

void addNamedFiles(const Folder& folder, FoundRanks& ranks)
{
    for (const std::string& name : folder.files) {
        for (const auto& [pattern, kind] : kMindSporeNames) {
            const auto number = matchName(name, pattern);
            if (number && (kind != Display || !isForeignTrace(folder.path / name))) {
                FoundRank& rank = ranks[*number];
                rank.source.files.add(kind, folder.path / name);
                rank.parts.push_back(folder.path / name);
                rank.hasData = rank.hasData || (kind >= FrameworkTable && kind != Repeats);
                break;
            }
        }
    }
}

/// From 2.5 on, the data pipeline's files lie beside the framework's raw records, which the timeline repeats.
void addPipelineFiles(const Folder& rankFolder, Search& search, FoundRanks& ranks)
{
    const Folder& folder = search.list(rankFolder.path / "FRAMEWORK");
    // Their names may have the device's number, which is not the rank beyond the first host.
    const auto named =
        std::ranges::find_if(ranks, [](const auto& entry) { return entry.second.source.files.has(ProfilerInfo); });
    const std::optional<int> ownRank = named == ranks.end() ? std::nullopt : std::optional(named->first);
    for (const std::string& name : folder.files) {
        for (const auto& [pattern, kind] : kMindSporeNames) {
            const auto number = kind >= CpuUtilization && kind != Repeats ? matchName(name, pattern) : std::nullopt;
            if (number) {
                FoundRank& rank = ranks[ownRank.value_or(*number)];
                rank.source.files.add(kind, folder.path / name);
                rank.hasData = true;
            }
        }
    }
}

void addHcclTraces(const Folder& folder, Search& search, FoundRanks& ranks)
{
    for (const std::string& name : folder.folders) {
        auto number = matchName(name, "hccl_info_#");
        if (name == "hccl_info" && ranks.size() <= 1)
            number = ranks.empty() ? 0 : ranks.begin()->first;
        if (!number)
            continue;
        FoundRank& rank = ranks[*number];
        rank.parts.push_back(folder.path / name);
        if (rank.source.files.has(HcclTable))
            continue;
        for (const std::string& collective : search.list(folder.path / name).folders) {
            const Folder& traces = search.list(folder.path / name / collective);
            for (const std::string& file : traces.files) {
                if (matchName(file, "iter#.trace")) {
                    rank.source.files.add(HcclTraces, traces.path / file);
                    rank.hasData = true;
                }
            }
        }
    }
}

/// Devices are numbered on each host, and ranks over all hosts.
FoundRank* rankOfDevice(FoundRanks& ranks, std::optional<int> rank, std::optional<int> device, bool isOnlyDevice)
{
    constexpr int kDevicesOnHost = 8;
    auto match = ranks.find(rank.value_or(device.value_or(0)));
    if (match == ranks.end() && !rank)
        match = std::ranges::find(ranks, device, [](const auto& entry) { return entry.first % kDevicesOnHost; });
    if (match == ranks.end() && ranks.size() == 1 && isOnlyDevice)
        match = ranks.begin();
    return match == ranks.end() ? nullptr : &match->second;
}

void addDeviceFiles(const Folder& device, Search& search, FoundRank& rank)
{
    auto& files = rank.source.files;
    for (const MindSporeFile kind : {HostStartLog, DeviceStartLog, StartInfo, FrameworkSlices})
        files.remove(kind); // Of an earlier run in this folder; the tables are the last one's.
    rank.parts.push_back(device.path);
    for (const std::string& name : device.files) {
        for (const auto& [pattern, kind] : {std::pair("host_start.log.#", HostStartLog),
                                            {"dev_start.log.#", DeviceStartLog},
                                            {"start_info.#", StartInfo}}) {
            if (matchName(name, pattern))
                files.add(kind, device.path / name);
        }
    }
    for (const std::filesystem::path& data : {device.path / "data", device.path.parent_path() / "host" / "data"}) {
        for (const std::string& name : search.list(data).files) {
            if (matchName(name, "Framework.*.slice_#"))
                files.add(FrameworkSlices, data / name);
        }
    }
}

void addDeviceFolders(const Folder& folder, Search& search, FoundRanks& ranks)
{
    std::vector<std::pair<const Folder*, int>> devices;
    std::set<int> numbers;
    for (const std::string& name : folder.folders) {
        if (!name.starts_with("PROF_") && !name.starts_with("JOB"))
            continue;
        const Folder& job = search.list(folder.path / name);
        for (const std::string& inside : job.folders) {
            if (const auto number = matchName(inside, "device_#"))
                devices.emplace_back(&search.list(job.path / inside), *number);
        }
        for (const std::string& inside : job.files) {
            if (const auto number = matchName(inside, "host_start.log.#"))
                devices.emplace_back(&job, *number);
        }
    }
    for (const auto& [device, number] : devices)
        numbers.insert(number);
    for (const auto& [device, number] : devices) {
        if (FoundRank* rank = rankOfDevice(ranks, rankOfDeviceFolder(*device), number, numbers.size() == 1))
            addDeviceFiles(*device, search, *rank);
    }
}

void addAscendFolders(const Folder& folder, Search& search, FoundRanks& ranks)
{
    std::vector<Capture> captures;
    // In its own search, so that raw data is not explained where MindSpore's tables were made from it.
    Search inner(search.job());
    if (folder.hasFolder(kAscendOutputFolder))
        captures = findAscendCaptures(folder, inner);
    if (captures.empty()) {
        for (const std::string& name : folder.folders) {
            if (name.starts_with("PROF_") || name.ends_with("_ascend_ms"))
                std::ranges::move(findAscendCaptures(inner.list(folder.path / name), inner),
                                  std::back_inserter(captures));
        }
    }
    // The framework's folder holds more than msprof's, and so comes last.
    std::ranges::stable_partition(captures, [](const Capture& capture) { return capture.family == "msprof"; });
    for (Capture& capture : captures) {
        FoundRank* rank = rankOfDevice(ranks, capture.rank, capture.rankHint, true);
        if (rank == nullptr)
            rank = &ranks[capture.rank.value_or(capture.rankHint.value_or(0))];
        for (const Paths* paths : {&capture.parts, &capture.source.files})
            rank->parts.insert(rank->parts.end(), paths->begin(), paths->end());
        if (capture.path != folder.path)
            rank->parts.push_back(capture.path);
        if (!rank->source.files.has(AiCoreTasks))
            rank->source.ascend = std::move(capture.source);
    }
}

/// Keeps the better of the files that repeat each other.
void keepBestForms(MindSporeRank& source)
{
    auto& files = source.files;
    constexpr std::pair<MindSporeFile, MindSporeFile> kBetter[] = {
        {AiCpuTasks, AiCpuText}, {AiCoreTypes, AiCoreTypesText}, {AiCoreNames, AiCoreNamesText},
        {AiCoreTasks, Display},  {GpuKernels, Display},          {GpuOperators, Display},
    };
    for (const auto& [better, worse] : kBetter) {
        if (files.has(better))
            files.remove(worse);
    }
    const bool showsOnlyHost = files.has(Display) && files[Display].front().filename().string().starts_with("cpu_");
    if (source.ascend || (showsOnlyHost && files.has(HostOperators)))
        files.remove(Display);
    if (source.ascend || files.has(Display)) {
        files.remove(AiCpuTasks);
        files.remove(AiCpuText);
    }
    if (files.has(Display))
        files.remove(HostOperators);
    files.remove(Repeats);
}

} // namespace

std::vector<Capture> findMindSporeCaptures(const Folder& folder, Search& search)
{
    FoundRanks ranks;
    addNamedFiles(folder, ranks);
    const bool isRankFolder = folder.hasFolder(kAscendOutputFolder);
    if (isRankFolder) {
        addNamedFiles(search.list(folder.path / kAscendOutputFolder), ranks);
        addPipelineFiles(folder, search, ranks);
    }
    addHcclTraces(folder, search, ranks);
    std::erase_if(ranks, [](const auto& entry) { return !entry.second.hasData; });
    if (ranks.empty())
        return {};
    addDeviceFolders(folder, search, ranks);
    addAscendFolders(folder, search, ranks);

    std::vector<Capture> captures;
    for (auto& [number, rank] : ranks) {
        if (!rank.source.files.has(StepPoints) && folder.hasFile("step_trace_point_info.json"))
            rank.source.files.add(StepPoints, folder.path / "step_trace_point_info.json");
        rank.parts.push_back(folder.path / "host_info"); // Its timeline of start-up phases is no run of its own.
        keepBestForms(rank.source);
        Paths files = rank.source.files.all();
        if (rank.source.ascend)
            files.insert(files.end(), rank.source.ascend->files.begin(), rank.source.ascend->files.end());
        captures.push_back(
            {.source = {0, "mindspore", std::move(files), std::bind_front(importMindSpore, std::move(rank.source))},
             .path = folder.path,
             .rank = number,
             .family = isRankFolder ? "ascend" : "mindspore", // The folders beside it may have no file of MindSpore's.
             .parts = std::move(rank.parts),
             .ownsFolder = isRankFolder});
    }
    return captures;
}

} // namespace stepscope
