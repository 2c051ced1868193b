#include "core/import/mindspore/MindSporeFiles.h"

#include "core/base/Text.h"
#include "core/io/Decimal.h"
#include "core/io/Json.h"
#include "core/io/PlainLines.h"

namespace stepscope {
namespace {

constexpr std::string_view kStatisticsFile = "statistic.csv";
constexpr std::string_view kMappingFile = "mapping.csv";

/// `TYPE.NAME.TASK.STREAM.TIME.input|output.SLOT.FORMAT[.DTYPE].npy`, in which only NAME has dots.
struct TensorName {
    std::string_view type;
    std::string_view name;
    std::optional<std::int64_t> task;
    std::optional<std::int64_t> stream;
    std::int64_t epochUs = 0;
    std::string_view io;
    std::int64_t slot = 0;
    std::string_view format;
    std::string_view dataType;
};

std::optional<TensorName> parseTensorName(std::string_view file)
{
    if (!file.ends_with(".npy"))
        return {};
    const auto parts = split(file.substr(0, file.size() - 4), '.');
    constexpr std::size_t kPartsBeforeIo = 5;
    for (std::size_t io = parts.size(); io-- > kPartsBeforeIo;) {
        if ((parts[io] != "input" && parts[io] != "output") || io + 1 == parts.size())
            continue;
        const auto slot = parseInteger(parts[io + 1]);
        const auto time = parseInteger(parts[io - 1]);
        if (!slot || !time)
            return {};
        const auto after = [&](std::size_t count) {
            return io + count < parts.size() ? parts[io + count] : std::string_view();
        };
        return TensorName{
            parts[0],
            file.substr(parts[0].size() + 1, static_cast<std::size_t>(parts[io - 3].data() - parts[1].data()) - 1),
            parseInteger(parts[io - 3]),
            parseInteger(parts[io - 2]),
            *time,
            parts[io],
            *slot,
            after(2),
            after(3)};
    }
    return {};
}

std::string withSlashes(std::string_view name)
{
    std::string full;
    for (std::size_t at = 0; (at = name.find("--")) != std::string_view::npos; name.remove_prefix(at + 2))
        full.append(name.substr(0, at)).append("/");
    return full.append(name);
}

/// `(2, 3)` or `(4,)` as a JSON array; empty where it is no shape.
std::string shapeAsJson(std::string_view text)
{
    if (text.size() < 2 || !contains("([", text.substr(0, 1)))
        return {};
    std::string json = "[";
    for (const std::string_view size : split(text.substr(1, text.size() - 2), ',')) {
        if (const auto number = parseInteger(size))
            json.append(json.size() > 1 ? "," : "").append(std::to_string(*number));
    }
    return json + "]";
}

/// Indexes the tensors of one iteration, or the constants of one graph.
class DumpFolder {
public:
    DumpFolder(const Folder& folder, RankBuilder& builder)
        : m_folder(folder), m_builder(builder), m_tensors(builder.resources().tensors), m_first(m_tensors.size())
    {
        const std::filesystem::path graph = folder.path.parent_path();
        std::vector<std::string>& folders = builder.resources().tensorFolders;
        m_common.folder = static_cast<std::uint32_t>(folders.size());
        folders.push_back(pathText(folder.path));
        m_common.iteration = parseInteger(folder.path.filename().string());
        m_common.graph = parseInteger(graph.filename().string());
        m_common.net = builder.intern(m_common.graph ? pathText(graph.parent_path().filename()) : "");
    }

    void read(FileSequence& sequence)
    {
        if (m_folder.hasFile(kMappingFile))
            sequence.consult({m_folder.path / kMappingFile},
                             [&](const auto& file, auto&, const Job& job) { return readMapping(file, job); });
        Paths overflows;
        for (const std::string& name : m_folder.files) {
            if (matchName(name, "Opdebug.Node_OpDebug.*.json"))
                overflows.push_back(m_folder.path / name);
            else if (name.ends_with(".npy") && !name.starts_with("Opdebug."))
                addFile(name);
        }
        if (m_folder.hasFile(kStatisticsFile))
            sequence.read({m_folder.path / kStatisticsFile},
                          [&](const auto& file, auto&, const Job& job) { return readStatistics(file, job); });
        sequence.read(overflows, [&](const auto& file, auto&, const Job& job) { return readOverflow(file, job); });
        markOverflows();
    }

private:
    using Identity = std::tuple<StringId, std::optional<std::int64_t>, std::optional<std::int64_t>, StringId,
                                std::optional<std::int64_t>>;

    static Identity identityOf(const TensorEntry& entry)
    {
        return {entry.operatorName, entry.task, entry.stream, entry.io, entry.slot};
    }

    Result<> readMapping(const std::filesystem::path& file, const Job& job)
    {
        return readPlainLines(file, m_builder.diagnostics(), job, "short name,full name", [&](std::string_view line) {
            const std::string_view stored = trimmed(takeUntil(line, ','));
            m_fullNames[std::string(stored)] = trimmed(line);
            return !line.empty();
        });
    }

    void addFile(const std::string& file)
    {
        const auto mapped = m_fullNames.find(file);
        const auto name = parseTensorName(mapped == m_fullNames.end() ? file : mapped->second);
        TensorEntry entry = m_common;
        entry.file = m_builder.intern(file);
        entry.operatorName = m_builder.intern(name ? withSlashes(name->name) : file.substr(0, file.size() - 4));
        if (name) {
            entry.operatorType = m_builder.intern(name->type);
            entry.io = m_builder.intern(name->io);
            entry.format = m_builder.intern(name->format);
            entry.dataType = m_builder.intern(lowered(name->dataType));
            entry.task = name->task;
            entry.stream = name->stream;
            entry.slot = name->slot;
            entry.epochNs = std::clamp<std::int64_t>(name->epochUs, 0, kMaxTimeNs / 1000) * 1000;
        } else {
            m_builder.diagnostics().warn(
                "unnamed-tensor", m_folder.path,
                msg("The name of %1 does not say which operator it belongs to.", excerpt(file)));
        }
        m_unjoined.emplace(identityOf(entry), m_tensors.size());
        m_tensors.push_back(entry);
    }

    Result<> readStatistics(const std::filesystem::path& file, const Job& job)
    {
        auto table = TableReader::open(file, {"Op Name", "IO", "Slot"}, m_builder.diagnostics(), job);
        if (!table)
            return failure(table.error());
        std::map<std::string_view, Field> fields;
        const auto field = [&](std::string_view name) {
            const auto [known, isNew] = fields.try_emplace(name);
            return isNew ? known->second = table->field(name, "us") : known->second;
        };
        // These are also `nan`, `True` or `null`, by the tensor's type.
        const auto value = [&](std::string_view name) {
            const std::string text = lowered(table->text(field(name)));
            return text == "true" || text == "false" ? std::nullopt : table->real(field(name));
        };
        return table->forEachRow([&] {
            TensorEntry row = m_common;
            row.operatorName = m_builder.intern(withSlashes(table->text(field("Op Name"))));
            row.operatorType = m_builder.intern(table->text(field("Op Type")));
            row.io = m_builder.intern(table->text(field("IO")));
            row.task = table->integer(field("Task ID"));
            row.stream = table->integer(field("Stream ID"));
            row.slot = table->integer(field("Slot"));
            row.epochNs = table->instant(field("Timestamp")).value_or(0);
            if (row.operatorName == StringId::Empty)
                return false;
            TensorEntry& entry = entryFor(row);
            entry.dataType = m_builder.intern(lowered(table->text(field("Data Type"))));
            entry.shape = m_builder.intern(shapeAsJson(table->text(field("Shape"))));
            entry.recorded = {value("Min Value"), value("Max Value"), value("Avg Value"),
                              table->integer(field("Count")), table->integer(field("NaN Count"))};
            entry.recorded.l2Norm = value("L2Norm Value");
            for (const std::string_view sign : {"Negative Inf Count", "Positive Inf Count"}) {
                if (const auto count = table->integer(field(sign)))
                    entry.recorded.infCount = saturatingAdd(entry.recorded.infCount.value_or(0), *count);
            }
            return true;
        });
    }

    TensorEntry& entryFor(const TensorEntry& row)
    {
        const auto file = m_unjoined.lower_bound(identityOf(row));
        if (file != m_unjoined.end() && file->first == identityOf(row))
            return m_tensors[m_unjoined.extract(file).mapped()];
        m_tensors.push_back(row);
        return m_tensors.back();
    }

    Result<> readOverflow(const std::filesystem::path& file, const Job& job)
    {
        const auto document = JsonDocument::read(file, job);
        if (!document)
            return failure(document.error());
        // The ids stand at the top, or in one section for each unit, where a status of 0 means none.
        std::vector<JsonValue> sections{document->root()};
        for (const JsonValue section : document->root())
            sections.push_back(section);
        std::erase_if(sections, [](JsonValue section) { return !section["task_id"].integer(); });
        if (sections.empty())
            return failure(file, msg("It lacks the key “%1”.", "task_id"));
        const auto raised =
            std::ranges::find_if(sections, [](JsonValue section) { return section["status"].integer() != 0; });
        const JsonValue section = raised == sections.end() ? sections.front() : *raised;

        TensorEntry record = m_common;
        record.task = section["task_id"].integer();
        record.stream = section["stream_id"].integer();
        const std::string name = file.filename().string();
        const auto parts = split(name, '.');
        record.operatorType = m_builder.intern("Opdebug");
        record.operatorName = m_builder.intern("task " + std::to_string(*record.task));
        record.epochNs =
            parts.size() > 4 ? std::clamp<TimeNs>(parseScaled(parts[4], kFromUs).value_or(0), 0, kMaxTimeNs) : 0;
        record.overflow = true;
        m_overflows.try_emplace({record.task, record.stream}, record);
        return {};
    }

    /// An overflow in an operator that has no tensor gets an entry of its own.
    void markOverflows()
    {
        auto unmatched = m_overflows;
        for (TensorEntry& entry : std::span(m_tensors).subspan(m_first)) {
            entry.overflow = m_overflows.contains({entry.task, entry.stream});
            unmatched.erase({entry.task, entry.stream});
        }
        for (const auto& [task, record] : unmatched)
            m_tensors.push_back(record);
    }

    const Folder& m_folder;
    RankBuilder& m_builder;
    FlatVector<TensorEntry>& m_tensors;
    std::size_t m_first;
    TensorEntry m_common;
    std::map<std::string, std::string> m_fullNames;
    std::map<std::pair<std::optional<std::int64_t>, std::optional<std::int64_t>>, TensorEntry>
        m_overflows;                                 ///< By task and stream.
    std::multimap<Identity, std::size_t> m_unjoined; ///< Files that no row of statistics has described yet.
};

Result<> importTensorDump(const Paths& folders, RankBuilder& builder, const Job& job)
{
    FileSequence sequence(builder, job);
    for (const std::filesystem::path& path : folders) {
        Search search(job);
        DumpFolder(search.list(path), builder).read(sequence);
        builder.diagnostics().add(search.diagnostics().all());
    }
    FlatVector<TensorEntry>& tensors = builder.resources().tensors;
    const Rank& rank = builder.rank();
    std::ranges::stable_sort(tensors, {}, [&](const TensorEntry& entry) {
        return std::tuple(entry.iteration.has_value(), entry.epochNs, entry.iteration, entry.task, rank.text(entry.io),
                          entry.slot);
    });
    return tensors.empty() ? sequence.outcome() : Result<>();
}

bool holdsTensors(const Folder& folder)
{
    return std::ranges::any_of(folder.files,
                               [](const std::string& name) {
                                   return name == kStatisticsFile || parseTensorName(name) ||
                                          matchName(name, "Opdebug.Node_OpDebug.*.json");
                               }) ||
           (folder.hasFile(kMappingFile) &&
            std::ranges::any_of(folder.files, [](const std::string& name) { return name.ends_with(".npy"); }));
}

/// `GRAPH/ITERATION` and `GRAPH/constants`.
void addIterations(const Folder& net, Search& search, Paths& folders)
{
    for (const std::string& graph : net.folders) {
        if (!matchName(graph, "#"))
            continue;
        for (const std::string& iteration : search.list(net.path / graph).folders) {
            if (iteration == "constants" || matchName(iteration, "#"))
                folders.push_back(net.path / graph / iteration);
        }
    }
}

} // namespace

std::vector<Capture> findTensorDumps(const Folder& folder, Search& search)
{
    const auto rank = matchName(folder.path.filename().string(), "rank_#");
    Paths folders;
    if (rank) {
        for (const std::string& net : folder.folders)
            addIterations(search.list(folder.path / net), search, folders);
    }
    if (folders.empty())
        addIterations(folder, search, folders);
    if (folders.empty())
        folders.push_back(folder.path);
    if (search.isClaimed(folders.front()) ||
        std::ranges::none_of(folders, [&](const auto& path) { return holdsTensors(search.list(path)); }))
        return {};

    // A folder's stamp changes with the files in it, and tensors are read only on demand.
    Paths files = folders;
    for (const std::filesystem::path& path : folders) {
        for (const std::string_view table : {kStatisticsFile, kMappingFile}) {
            if (stampOf(path / table))
                files.push_back(path / table);
        }
    }
    return {{.source = {0, "mindspore-dump", std::move(files), std::bind_front(importTensorDump, folders)},
             .path = folder.path,
             .rank = rank,
             .family = "mindspore-dump",
             .ownsFolder = rank.has_value(),
             .isAddition = true}};
}

} // namespace stepscope
