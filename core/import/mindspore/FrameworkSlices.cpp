#include "core/import/mindspore/OperatorCatalog.h"

#include "core/base/Text.h"
#include "core/io/Decimal.h"

#include <charconv>

namespace stepscope {
namespace {

constexpr std::size_t kFrameworkRecordBytes = 256;

/// Takes little-endian fields off a record.
class RecordCursor {
public:
    explicit RecordCursor(std::string_view bytes) : m_bytes(bytes) {}

    std::string_view take(std::size_t count)
    {
        const std::string_view taken = m_bytes.substr(0, count);
        m_bytes.remove_prefix(taken.size());
        return taken;
    }

    std::uint64_t number(std::size_t size)
    {
        std::uint64_t value = 0;
        const std::string_view bytes = take(size);
        for (std::size_t index = bytes.size(); index-- > 0;)
            value = value << 8 | static_cast<unsigned char>(bytes[index]);
        return value;
    }

private:
    std::string_view m_bytes;
};

std::string enumName(std::uint64_t value, std::uint64_t first, std::span<const std::string_view> names)
{
    constexpr std::uint64_t kShift = 200;
    const std::uint64_t index = (value >= kShift ? value - kShift : value) - first;
    return index < names.size() ? std::string(names[index]) : std::to_string(value);
}

std::string_view coreOfTaskCode(std::uint64_t code)
{
    return code == 0    ? cores::kAiCore
           : code == 1  ? cores::kAiCpu
           : code == 2  ? cores::kVector
           : code == 10 ? cores::kHccl
                        : "";
}

class FrameworkReader {
public:
    FrameworkReader(const Paths& files, OperatorCatalog& catalog, const Job& job)
        : m_files(files), m_catalog(catalog), m_diagnostics(catalog.builder().diagnostics()), m_job(job)
    {
    }

    void read()
    {
        forEachTextLine("Framework.hash_dic.", [&](std::string_view line) {
            std::uint64_t hash = 0;
            const std::string_view digits = takeUntil(line, ':');
            if (std::from_chars(digits.data(), digits.data() + digits.size(), hash).ec == std::errc())
                m_names[hash] = trimmed(line);
        });
        forEachRecord("Framework.task_desc_info.", [&](RecordCursor record) { readTask(record); });
        forEachRecord("Framework.tensor_data_info.", [&](RecordCursor record) { readTensors(record); });
        for (const auto& [key, tensors] : m_tensors) {
            if (const auto task = m_tasks.find(key.first); task != m_tasks.end())
                m_catalog.addRun(m_catalog.entry(task->second), tensors);
        }
        forEachTextLine("task_desc_info.", [&](std::string_view line) { readOldTask(line); }, true);
        forEachTextLine("graph_desc_info.", [&](std::string_view line) { readOldOperator(line); }, true);
    }

private:
    using TaskKey = std::tuple<std::uint64_t, std::uint64_t, std::uint64_t>; ///< Graph, stream and task.

    /// The slices of one kind in one folder are one stream of bytes, cut anywhere.
    void forEachStream(std::string_view kind, bool old, const std::function<void(std::string_view)>& use)
    {
        std::map<std::filesystem::path, std::pair<std::filesystem::path, std::string>> streams;
        for (const std::filesystem::path& file : m_files) {
            const std::string name = file.filename().string();
            if (!contains(name, kind) || contains(name, "vm.") != old)
                continue;
            const auto bytes = readFile(file);
            if (!bytes) {
                m_diagnostics.skipped(bytes.error());
                continue;
            }
            auto& [last, joined] = streams[std::filesystem::path(file).replace_extension()];
            last = file;
            joined += *bytes;
            m_job.advance(std::ssize(*bytes));
        }
        for (const auto& [stem, stream] : streams) {
            m_file = stream.first;
            use(stream.second);
        }
    }

    void forEachTextLine(std::string_view kind, const std::function<void(std::string_view)>& use, bool old = false)
    {
        forEachStream(kind, old, [&](std::string_view text) {
            while (!text.empty())
                use(takeUntil(text, '\n'));
        });
    }

    void forEachRecord(std::string_view kind, const std::function<void(RecordCursor)>& use)
    {
        forEachStream(kind, false, [&](std::string_view bytes) {
            for (; bytes.size() >= kFrameworkRecordBytes; bytes.remove_prefix(kFrameworkRecordBytes)) {
                if (bytes.starts_with("\x5a\x5a"))
                    use(RecordCursor(bytes.substr(4, kFrameworkRecordBytes - 4)));
                else
                    m_diagnostics.warn("bad-record", m_file,
                                       msg("A record does not start as the profiler writes them, and is skipped."));
            }
            if (!bytes.empty())
                m_diagnostics.warn("cut-short", m_file, msg("The file ends %1 bytes into a record.", bytes.size()));
        });
    }

    std::string nameField(RecordCursor field)
    {
        const bool isText = (field.number(8) & 0xff) != 0;
        if (isText) {
            std::string_view text = field.take(kFrameworkRecordBytes);
            return std::string(takeUntil(text, '\0'));
        }
        const std::uint64_t hash = field.number(8);
        if (!m_names.contains(hash))
            m_diagnostics.warn("unknown-hash", m_file,
                               msg("No Framework.hash_dic file has the name with the hash %1.", hash));
        return m_names.contains(hash) ? m_names[hash] : std::string();
    }

    void readTask(RecordCursor record)
    {
        const std::uint64_t taskCode = record.number(4);
        const std::string name = nameField(RecordCursor(record.take(128)));
        const std::string type = nameField(RecordCursor(record.take(64)));
        record.take(8 + 8 + 4); // Iteration, time and shape type.
        const std::uint64_t blockDim = record.number(4);
        const TaskKey key{record.number(4), record.number(4), record.number(4)};
        m_tasks[key] = name;
        OperatorCatalog::Entry& entry = m_catalog.entry(name);
        entry.type = m_catalog.builder().intern(type);
        entry.core = coreOfTaskCode(taskCode);
        m_catalog.setPlacement(entry, std::to_string(std::get<0>(key)), std::to_string(std::get<2>(key)),
                               std::to_string(blockDim));
    }

    void readTensors(RecordCursor record)
    {
        constexpr std::string_view kFormats[] = {"DefaultFormat", "NC1KHKWHWC0", "ND",     "NCHW",      "NHWC",
                                                 "HWCN",          "NC1HWC0",     "FRAC_Z", "C1HWNCOC0", "FRAC_NZ"};
        constexpr std::string_view kTypes[] = {"BOOL",   "INT",   "INT8",    "INT16",   "INT32",
                                               "INT64",  "UINT",  "UINT8",   "UINT16",  "UINT32",
                                               "UINT64", "FLOAT", "FLOAT16", "FLOAT32", "FLOAT64"};
        constexpr std::uint64_t kTensorsInRecord = 5;
        const std::uint64_t graph = record.number(4);
        const std::uint64_t iteration = record.number(8);
        const TaskKey key{graph, record.number(4), record.number(4)};
        OperatorCatalog::Tensors& tensors = m_tensors[{key, iteration}];
        for (std::uint64_t left = std::min(record.number(4) & 0xff, kTensorsInRecord); left > 0; --left) {
            const bool isInput = record.number(4) == 0;
            const std::string format = enumName(record.number(4), 1, kFormats);
            const std::string type = enumName(record.number(4), 30, kTypes);
            std::string shape;
            for (int axis = 0; axis < 8; ++axis) {
                if (const auto size = static_cast<std::int32_t>(record.number(4)); size != 0)
                    shape.append(shape.empty() ? "" : ",").append(std::to_string(size));
            }
            tensors.add(isInput, shape, type, format);
        }
    }

    void readOldTask(std::string_view line)
    {
        const std::string_view name = takeWord(line);
        const std::string_view blockDim = takeWord(line);
        m_catalog.setPlacement(m_catalog.entry(name), {}, takeWord(line), blockDim);
    }

    /// `op_name:N op_type:T input_id:0 input_format:F input_data_type:D input_shape:"1,2" output_id:0 ...`
    void readOldOperator(std::string_view line)
    {
        std::map<std::string_view, std::string_view> values;
        OperatorCatalog::Tensors tensors;
        for (std::string_view value; !(value = takeWord(line)).empty();) {
            const std::string_view key = takeUntil(value, ':');
            values[key] = value;
            if (key == "input_shape")
                tensors.add(true, trimmed(value), values["input_data_type"], values["input_format"]);
            else if (key == "output_shape")
                tensors.add(false, trimmed(value), values["output_data_type"], values["output_format"]);
        }
        OperatorCatalog::Entry& entry = m_catalog.entry(values["op_name"]);
        entry.type = m_catalog.builder().intern(values["op_type"]);
        m_catalog.addRun(entry, tensors);
    }

    const Paths& m_files;
    OperatorCatalog& m_catalog;
    Diagnostics& m_diagnostics;
    const Job& m_job;
    std::filesystem::path m_file;
    std::unordered_map<std::uint64_t, std::string> m_names;
    std::map<TaskKey, std::string> m_tasks;
    std::map<std::pair<TaskKey, std::uint64_t>, OperatorCatalog::Tensors> m_tensors; ///< By task and iteration.
};

} // namespace

void readFrameworkSlices(const Paths& files, OperatorCatalog& catalog, const Job& job)
{
    FrameworkReader(files, catalog, job).read();
}

} // namespace stepscope
