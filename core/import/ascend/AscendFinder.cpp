#include "core/import/ascend/AscendFinder.h"

#include "core/base/Text.h"
#include "core/import/ascend/AscendCluster.h"
#include "core/import/ascend/AscendFiles.h"
#include "core/import/ascend/AscendReaders.h"
#include "core/io/Compression.h"
#include "core/io/Database.h"
#include "core/io/Json.h"

namespace stepscope {
namespace {

constexpr std::string_view kMsprofOutputFolder = "mindstudio_profiler_output";

constexpr std::pair<std::string_view, AscendFile> kAscendNames[] = {
    {"trace_view.json", AscendFile::Timeline},
    {"msprof_tx*.json", AscendFile::PartTimeline},
    {"msprof_slice_*.json", AscendFile::Timeline},
    {"msprof_#_*.json", AscendFile::Timeline},
    {"msprof_20*.json", AscendFile::Timeline},
    {"msprof_#.json", AscendFile::Timeline},
    {"msprof.json", AscendFile::Timeline},
    {"ascend_*_profiler*.db", AscendFile::Database},
    {"msprof_*.db", AscendFile::Database},
    {"kernel_details*.csv", AscendFile::Tasks},
    {"op_summary*.csv", AscendFile::Tasks},
    {"op_statistic*.csv", AscendFile::TypeTotals},
    {"operator_details.csv", AscendFile::HostOperators},
    {"api_statistic*.csv", AscendFile::RuntimeTotals},
    {"step_trace_time.csv", AscendFile::StepTotals},
    {"step_trace.csv", AscendFile::StepTrace},
    {"step_trace_#_*.csv", AscendFile::StepTrace},
    {"step_trace_20*.csv", AscendFile::StepTrace},
    {"communication.json", AscendFile::Collectives},
    {"communication_matrix.json", AscendFile::Links},
    {"analysis.db", AscendFile::AnalysisDatabase},
    {"communication_analyzer.db", AscendFile::AnalysisDatabase},
    {"memory_record*.csv", AscendFile::MemoryCurves},
    {"npu_module_mem*.csv", AscendFile::ModuleMemory},
    {"operator_memory*.csv", AscendFile::Allocations},
    {"task_time_*.json", AscendFile::PartTimeline},
    {"hccl_#_*.json", AscendFile::PartTimeline},
    {"step_trace_#_*.json", AscendFile::PartTimeline},
    {"step_trace_20*.json", AscendFile::PartTimeline},
};

std::optional<AscendFile> ascendKindOf(std::string_view name)
{
    for (const auto& [pattern, kind] : kAscendNames) {
        if (matchName(name, pattern))
            return kind;
    }
    return {};
}

/// Each export of msprof writes all files again, with its own time in their names.
std::string withoutExportTime(std::string_view name)
{
    constexpr std::size_t kTimeDigits = 14;
    const std::string plain = lowered(withoutCompressedEnding(name));
    std::string key;
    for (std::string_view part : split(plain, '_')) {
        const std::size_t digits = std::min(part.find_first_not_of("0123456789"), part.size());
        key += part.substr(digits >= kTimeDigits ? digits : 0);
        key += '_';
    }
    return key;
}

/// The files of one rank, as they are found.
struct AscendRank {
    AscendFiles files;
    Capture capture;
    DeviceTracks devices; ///< With the ranks that the folder names.
    int deviceFolderCount = 0;

    /// With `device`, leaves out the files whose names are another device's.
    void addKnownFiles(const Folder& folder, const Search& search, std::optional<int> device = {})
    {
        std::map<std::string, std::string, bool (*)(std::string_view, std::string_view)> latest(naturalLess);
        for (const std::string& name : folder.files) {
            const auto kind = ascendKindOf(name);
            if (!kind || search.isClaimed(folder.path / name) || (device && deviceInName(name) != device))
                continue;
            const bool isTimeline = kind == AscendFile::Timeline || kind == AscendFile::PartTimeline;
            if (!isTimeline || !isForeignTrace(folder.path / name)) {
                latest[withoutExportTime(name)] = name;
                capture.parts.push_back(folder.path / name);
            }
        }
        for (const auto& [key, name] : latest)
            files.add(*ascendKindOf(name), folder.path / name);
    }

    /// A profiler's own output folder: its other tables belong to the rank too, but a trace put there does not.
    void addOutputFolder(const Folder& folder, const Search& search)
    {
        addKnownFiles(folder, search);
        for (const std::string& name : folder.files) {
            if (!matchName(name, "*.json") || folder.path.filename() != kAscendOutputFolder)
                capture.parts.push_back(folder.path / name);
        }
    }

    void addDeviceFolder(const Folder& folder)
    {
        capture.parts.push_back(folder.path);
        const auto device = matchName(folder.path.filename().string(), "device_#");
        const auto rank = rankOfDeviceFolder(folder);
        if (device && rank)
            devices.setRankOf(ascendDeviceName(*device), *rank);
        if (++deviceFolderCount > 1)
            return;
        capture.rank = rank;
        capture.rankHint = device;
        for (const std::string& name : folder.files) {
            if (matchName(name, "start_info.#"))
                files.add(AscendFile::StartInfo, folder.path / name);
        }
    }

    /// Of the old layout's `KIND_DEVICE_MODEL_ITERATION`.
    static std::optional<int> deviceInName(std::string_view name) { return matchName(name, "*_#_#_#.*"); }
};

std::optional<int> rankOfDatabase(const std::filesystem::path& file)
{
    Diagnostics ignored; // The import reports them.
    std::optional<int> rank;
    if (const auto database = Database::open(file, ignored)) {
        database->forEachRow("RANK_DEVICE_MAP", {"rankId"}, [&](const DatabaseRow& row) {
            rank = rank ? rank : asRank(row.integer(0));
            return true;
        });
    }
    return rank;
}

/// Keeps one of the forms that repeat each other.
void dropRepeats(AscendFiles& files)
{
    using enum AscendFile;
    if (files.has(Timeline))
        files.remove(PartTimeline);
    if (files.has(Timeline) || files.has(PartTimeline))
        files.remove(Database);
    if (files.has(Database)) {
        for (const AscendFile kind : {Tasks, StepTrace, MemoryCurves, ModuleMemory, Allocations, HostOperators})
            files.remove(kind);
    }
    if (files.has(Collectives))
        files.remove(AnalysisDatabase);
    if (files.has(AnalysisDatabase))
        files.remove(Links);
}

void appendCapture(AscendRank rank, const std::filesystem::path& path, std::string format,
                   std::vector<Capture>& captures)
{
    dropRepeats(rank.files);
    const Paths all = rank.files.all();
    if (all.size() == rank.files[AscendFile::ProfilerInfo].size() + rank.files[AscendFile::Metadata].size() +
                          rank.files[AscendFile::StartInfo].size())
        return;
    Capture& capture = rank.capture;
    capture.path = path;
    capture.family = format;
    const Paths databases = rank.files[AscendFile::Database];
    if (!capture.rank && !databases.empty())
        capture.rank = matchName(databases.front().filename().string(), "ascend_*_profiler_#.db");
    const bool isOneRank = capture.rank && rank.deviceFolderCount <= 1;
    if (isOneRank)
        rank.devices.setIsOneRank();
    if (!databases.empty()) {
        capture.rank = capture.rank ? capture.rank : rankOfDatabase(databases.front());
        format += "-db";
    }
    if (!capture.rankHint)
        capture.rankHint = rankInName(path.filename().string());
    const auto importDevice = std::bind_front(importAscend, std::move(rank.files), std::move(rank.devices));
    capture.source = {.format = format, .files = all, .import = std::bind_front(importDevice, DeviceChoice())};
    if (!isOneRank)
        capture.source.importDevice = importDevice;
    captures.push_back(std::move(capture));
}

void addProfilerInfo(AscendRank& rank, const Folder& folder)
{
    for (const std::string& name : folder.files) {
        const auto number = matchName(name, "profiler_info_#.json");
        if ((number || name == "profiler_info.json") && !rank.files.has(AscendFile::ProfilerInfo)) {
            rank.capture.rank = number;
            rank.files.add(AscendFile::ProfilerInfo, folder.path / name);
        } else if (name == "profiler_metadata.json") {
            rank.files.add(AscendFile::Metadata, folder.path / name);
        }
    }
}

void findInFrameworkFolder(const Folder& folder, Search& search, std::vector<Capture>& captures)
{
    AscendRank rank{.capture = {.ownsFolder = true}};
    addProfilerInfo(rank, folder);
    rank.addOutputFolder(search.list(folder.path / kAscendOutputFolder), search);
    for (const std::string& name : folder.folders) {
        if (name == "FRAMEWORK" || name == "logs" || name.starts_with("PROF_"))
            rank.capture.parts.push_back(folder.path / name);
    }
    appendCapture(std::move(rank), folder.path, "ascend", captures);
}

void findInMsprofFolder(const Folder& folder, Search& search, std::vector<Capture>& captures)
{
    std::vector<const Folder*> devices;
    for (const std::string& name : folder.folders) {
        if (matchName(name, "device_#"))
            devices.push_back(&search.list(folder.path / name));
    }
    if (devices.empty() && !folder.hasFolder(kMsprofOutputFolder))
        return;

    AscendRank whole{.capture = {.parts = {folder.path / "host"}, .ownsFolder = true}};
    whole.addKnownFiles(folder, search);
    whole.addOutputFolder(search.list(folder.path / kMsprofOutputFolder), search);
    if (folder.hasFolder("analyze"))
        whole.addOutputFolder(search.list(folder.path / "analyze"), search);
    for (const Folder* device : devices)
        whole.addDeviceFolder(*device);
    appendCapture(std::move(whole), folder.path, "msprof", captures);
    if (!captures.empty())
        return;

    for (const Folder* device : devices) {
        AscendRank rank{.capture = {.parts = {folder.path / "host"}, .ownsFolder = true}};
        rank.addDeviceFolder(*device);
        rank.addKnownFiles(search.list(device->path / "timeline"), search);
        rank.addKnownFiles(search.list(device->path / "summary"), search);
        appendCapture(std::move(rank), device->path, "msprof", captures);
    }
}

void findInLooseFiles(const Folder& folder, const Search& search, std::vector<Capture>& captures)
{
    std::set<std::optional<int>> devices;
    for (const std::string& name : folder.files) {
        if (ascendKindOf(name))
            devices.insert(AscendRank::deviceInName(name));
    }
    const bool severalDevices = devices.size() > 1 && !devices.contains(std::nullopt);
    if (!severalDevices && !devices.empty())
        devices = {std::nullopt};
    for (const std::optional<int> device : devices) {
        AscendRank rank{.capture = {.rankHint = device}};
        rank.addKnownFiles(folder, search, device);
        if (!severalDevices)
            addProfilerInfo(rank, folder);
        // The databases of several ranks, gathered in one folder, are found one by one.
        if (rank.files[AscendFile::Database].size() <= 1)
            appendCapture(std::move(rank), folder.path, "ascend", captures);
    }
}

/// MindSpore's finder takes an exported folder that also has files of its own.
bool isExportClaimed(const Folder& folder, Search& search)
{
    if (!folder.hasFolder(kAscendOutputFolder))
        return false;
    const Folder& output = search.list(folder.path / kAscendOutputFolder);
    return std::ranges::any_of(output.files,
                               [&](const std::string& name) { return search.isClaimed(output.path / name); });
}

void explainRawData(const Folder& folder, Search& search)
{
    const std::string name = folder.path.filename().string();
    const std::string word = shellWord(pathText(folder.path));
    const auto hasRawData = [&](const std::string& subfolder) {
        return (matchName(subfolder, "device_#") || (subfolder == "host" && name.starts_with("PROF_"))) &&
               !search.isClaimed(folder.path / subfolder) && search.list(folder.path / subfolder).hasFolder("data");
    };
    if (name.ends_with("_ascend_pt") && !folder.folders.empty()) {
        search.explain(
            folder.path,
            msg("It holds raw data that was never exported. Export it with: python -c \"import sys; from torch_npu.profiler.profiler import analyse; analyse(sys.argv[1])\" %1",
                word));
    } else if (name.ends_with("_ascend_ms") && !folder.folders.empty()) {
        search.explain(
            folder.path,
            msg("It holds raw data that was never exported. Export it with: python -c \"import sys; from mindspore import Profiler; Profiler.offline_analyse(sys.argv[1])\" %1",
                word));
    } else if (std::ranges::any_of(folder.folders, hasRawData)) {
        search.explain(
            folder.path,
            msg("It holds raw data that was never exported. Export it with: msprof --export=on --output=%1", word));
    } else if (name.starts_with("JOB") && folder.hasFolder("data") && !search.isClaimed(folder.path)) {
        search.explain(
            folder.path,
            msg("It holds raw data that was never exported. Export it with the toolkit that recorded it: python3 msprof.py export timeline -dir %1",
                word));
    }
}

} // namespace

std::vector<Capture> findAscendCaptures(const Folder& folder, Search& search)
{
    std::vector<Capture> captures = findAscendCluster(folder, search);
    if (!captures.empty())
        return captures;
    if (folder.hasFolder(kAscendOutputFolder))
        findInFrameworkFolder(folder, search, captures);
    else
        findInMsprofFolder(folder, search, captures);
    if (captures.empty())
        findInLooseFiles(folder, search, captures);
    if (captures.empty() && !isExportClaimed(folder, search))
        explainRawData(folder, search);
    return captures;
}

Result<std::vector<Capture>> findAscendDatabase(const std::filesystem::path& file)
{
    Diagnostics ignored;
    const auto database = Database::open(file, ignored);
    if (!database)
        return failure(database.error());
    if (!database->has("STRING_IDS"))
        return failure(file, msg("The database has neither Ascend's table STRING_IDS nor Nsight Systems' StringIds."));
    AscendRank rank;
    rank.files.add(AscendFile::Database, file);
    std::vector<Capture> captures;
    appendCapture(std::move(rank), file, "ascend", captures);
    return captures;
}

bool isAscendFileName(std::string_view name)
{
    return ascendKindOf(name).has_value();
}

std::optional<int> rankOfDeviceFolder(const Folder& folder)
{
    for (const std::string& name : folder.files) {
        if (!matchName(name, "info.json.#"))
            continue;
        const auto info = JsonDocument::read(folder.path / name);
        return info ? asRank(info->root()["rank_id"].integer()) : std::nullopt;
    }
    return {};
}

} // namespace stepscope
