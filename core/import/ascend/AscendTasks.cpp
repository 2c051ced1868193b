#include "core/import/ascend/AscendReaders.h"

#include "core/base/ReadAhead.h"
#include "core/import/ascend/CubeCores.h"
#include "core/import/ascend/TimelineTasks.h"
#include "core/import/discovery/Search.h"
#include "core/import/support/Memo.h"
#include "core/import/vocabulary/TaskTypes.h"
#include "core/model/Attributes.h"

#include <array>

namespace stepscope {
namespace {

constexpr std::int64_t kNoAscendId = 4294967295;

/// Rows that were read, and of which the rank has only the arguments so far.
struct TaskRows {
    enum Text : std::uint8_t { Name, Type, TaskType, Shapes, DataTypes, Attributes, TextCount };
    struct Row {
        Slice slice;
        MetricValues metrics;
        std::int64_t stream = kNoAscendId;
        std::int64_t device = kNoAscendId;
        std::optional<std::int64_t> step;
        /// Rows with the same texts mostly have one number. They count from 0, and only the first of each has the
        /// texts.
        std::uint32_t kind = 0;
        std::array<StringId, TextCount> texts{};
    };

    [[nodiscard]] std::string_view text(const Row& row, Text which) const { return texts[row.texts[which]]; }

    std::vector<Row> rows;
    StringPool texts;
};

class TaskRowReader {
public:
    static constexpr std::string_view kName = "Op Name|Name";
    static constexpr std::string_view kStart = "Task Start Time|Start Time";
    static constexpr std::string_view kDuration = "Task Duration|Duration";

    TaskRowReader(TableReader& table, ArgsStore& store)
        : m_table(table), m_arguments(table, {m_texts[TaskRows::Name], m_start, m_duration}, store)
    {
        for (std::size_t index = 0; index < table.header().size(); ++index) {
            for (const MetricIndex metric : ascendMetrics(table.header()[index]))
                m_metrics.emplace_back(table.fieldAt(index), metric);
        }
    }

    bool fill(TaskRows& batch)
    {
        constexpr std::size_t kBatchRows = 8192;
        batch.rows.clear();
        batch.texts.text.clear();
        batch.texts.ends.clear();
        return m_table.readRows(kBatchRows, [&] { return readRow(batch); });
    }

    [[nodiscard]] const CubeCores& cores() const { return m_cores; }

private:
    std::string_view attributesOfRow()
    {
        m_attributes.clear();
        for (const auto& [attribute, field] : m_attributeFields) {
            if (!kAttributes[indexOf(attribute)].isNumber)
                addAttribute(m_attributes, attribute, withoutQuotes(m_table.text(field)));
            else if (const auto number = m_table.integer(field)) // pandas writes 32.0 in a column with gaps.
                addAttribute(m_attributes, attribute, std::to_string(*number));
        }
        return m_attributes;
    }

    /// Equal only for rows whose texts and attributes are.
    std::string_view textsOfRow()
    {
        m_key.clear();
        const auto add = [this](Field field) {
            if (!field)
                return;
            const std::string_view text = m_table.text(field);
            const auto size = static_cast<std::uint32_t>(text.size());
            m_key.append({reinterpret_cast<const char*>(&size), sizeof size});
            m_key.append(text);
        };
        std::ranges::for_each(m_texts, add);
        for (const auto& [attribute, field] : m_attributeFields)
            add(field);
        return {m_key.data(), m_key.size()};
    }

    void addToCores()
    {
        const auto use = [&](Field time, Field cycles) {
            return CubeCores::Use{static_cast<double>(m_table.duration(time).value_or(0)),
                                  m_table.real(cycles).value_or(0)};
        };
        m_cores.add({.blocks = m_table.integer(m_blocks).value_or(0),
                     .runsOnCube = m_table.text(m_texts[TaskRows::TaskType]) == "AI_CORE",
                     .cube = use(m_cubeTime, m_cubeCycles),
                     .vector = use(m_vectorTime, m_vectorCycles)});
    }

    bool readRow(TaskRows& batch)
    {
        const auto startNs = m_table.instant(m_start);
        const auto durationNs = m_table.duration(m_duration);
        if (!startNs || !durationNs)
            return false;
        if (m_table.text(m_texts[TaskRows::Name]).empty()) // msprof also lists a stream's place holders.
            return m_table.text(m_texts[TaskRows::TaskType]).starts_with("PLACE_HOLDER");
        TaskRows::Row& row = batch.rows.emplace_back();
        row.slice = {*startNs, *durationNs, m_arguments.storeRow(m_table)};
        for (const auto& [field, metric] : m_metrics) {
            if (const auto value = m_table.real(field))
                row.metrics.add(metric, *value);
        }
        row.stream = m_table.integer(m_stream).value_or(kNoAscendId);
        row.device = m_table.integer(m_device).value_or(kNoAscendId);
        row.step = m_table.integer(m_step);
        row.kind = m_kinds.of(textsOfRow(), [&] {
            for (std::size_t which = 0; which < m_texts.size(); ++which)
                row.texts[which] = batch.texts.add(m_table.text(m_texts[which]));
            row.texts[TaskRows::Attributes] = batch.texts.add(attributesOfRow());
            return m_kindCount++;
        });
        addToCores();
        return true;
    }

    TableReader& m_table;
    std::array<Field, TaskRows::Attributes> m_texts{m_table.field(kName), m_table.field("OP Type|Type"),
                                                    m_table.field("Task Type|Accelerator Core"),
                                                    m_table.field("Input Shapes"), m_table.field("Input Data Types")};
    Field m_start = m_table.field(kStart, "ns"); // Early versions give it no unit.
    Field m_duration = m_table.field(kDuration, "us");
    Field m_stream = m_table.field("Stream ID");
    Field m_device = m_table.field("Device ID");
    Field m_step = m_table.field("Step ID");
    Field m_blocks = m_table.field("Block Dim|Block Num");
    Field m_cubeTime = m_table.field("aicore_time", "us");
    Field m_cubeCycles = m_table.field("aic_total_cycles|total_cycles");
    Field m_vectorTime = m_table.field("aiv_time", "us");
    Field m_vectorCycles = m_table.field("aiv_total_cycles");
    std::vector<std::pair<Attribute, Field>> m_attributeFields{
        {Attribute::InputFormats, m_table.field("Input Formats")},
        {Attribute::OutputShapes, m_table.field("Output Shapes")},
        {Attribute::OutputTypes, m_table.field("Output Data Types")},
        {Attribute::OutputFormats, m_table.field("Output Formats")},
        {Attribute::BlockDim, m_blocks},
        {Attribute::MixBlockDim, m_table.field("Mix Block Dim|Mix Block Num")},
        {Attribute::Hf32, m_table.field("HF32 Eligible")}};
    std::string m_attributes;
    FlatVector<char> m_key;
    Memo<std::uint32_t> m_kinds;
    std::uint32_t m_kindCount = 0;
    CubeCores m_cores;
    RowArguments m_arguments;
    std::vector<std::pair<Field, MetricIndex>> m_metrics;
};

/// Enriches the timeline's slices with rows, or makes slices of them. It leaves Rank::args to the reader's thread.
class TaskRowUser {
public:
    TaskRowUser(TimelineTasks& timeline, DeviceTracks& devices, RankBuilder& builder)
        : m_timeline(timeline), m_devices(devices), m_builder(builder)
    {
    }

    void use(const TaskRows& batch, const TaskRows::Row& row)
    {
        if (row.kind == m_kinds.size())
            m_kinds.push_back(kindOf(batch, row));
        if (isOfOtherRank(row.device, m_devices))
            return;
        TaskKind& kind = m_kinds[row.kind];
        Label label = kind.label;
        if (Slice* slice = m_timeline.take(row.slice.startNs, label, row.slice.args)) {
            const Rank& rank = m_builder.rank();
            const Label& recorded = rank.label(*slice);
            label.name = recorded.name;
            label.category = recorded.category;
            label.type = label.type == StringId::Empty ? recorded.type : label.type;
            label.core = label.core == StringId::Empty ? recorded.core : label.core;
            slice->detail = detailOf(kind, row, rank.detail(*slice));
            slice->label = m_builder.label(label);
        } else if (m_timeline.lacks(row.slice.startNs, label.role)) {
            Slice added = row.slice;
            kind.labelId = added.label = kind.labelId ? *kind.labelId : m_builder.label(label);
            added.detail = detailOf(kind, row, {});
            addRow(row, added, label.role);
        } else {
            m_builder.diagnostics().warn("row-not-in-timeline", m_builder.currentFile(),
                                         msg("The timeline has no task for the row of %1, which was left out.",
                                             excerpt(m_builder.rank().text(label.name))));
        }
    }

    /// The span of each `Step Id` among the rows that became slices.
    [[nodiscard]] const std::map<std::int64_t, TimeRange>& steps() const { return m_steps; }

private:
    struct TaskKind {
        Label label;
        StringId shapes{};
        StringId types{};
        StringId attributes{};
        std::optional<LabelId> labelId;
    };

    TaskKind kindOf(const TaskRows& batch, const TaskRows::Row& row)
    {
        return {labelOf(batch, row), m_builder.intern(withoutQuotes(batch.text(row, TaskRows::Shapes))),
                m_builder.intern(batch.text(row, TaskRows::DataTypes)),
                m_builder.intern(batch.text(row, TaskRows::Attributes))};
    }

    Label labelOf(const TaskRows& batch, const TaskRows::Row& row)
    {
        const std::string_view name = batch.text(row, TaskRows::Name);
        const std::string_view taskType = batch.text(row, TaskRows::TaskType);
        auto known = m_meanings.find(taskType);
        if (known == m_meanings.end())
            known = m_meanings.emplace(taskType, ascendTask(taskType)).first;
        const bool collective = known->second.role == Role::Collective || name.starts_with("hcom_");
        return {.name = m_builder.intern(name),
                .type = m_builder.intern(batch.text(row, TaskRows::Type)),
                .scope = m_builder.intern(scopeOfName(name)),
                .core = m_builder.intern(collective ? cores::kHccl : known->second.core),
                .role = collective ? Role::Collective : Role::Kernel};
    }

    DetailId detailOf(const TaskKind& kind, const TaskRows::Row& row, const Detail& recorded)
    {
        return m_builder.detail({.inputShapes = kind.shapes,
                                 .inputTypes = kind.types,
                                 .group = recorded.group,
                                 .bytes = recorded.bytes,
                                 .metrics = row.metrics,
                                 .attributes = kind.attributes});
    }

    void addRow(const TaskRows::Row& row, const Slice& slice, Role role)
    {
        const bool onStream = row.stream != kNoAscendId;
        const auto [entry, isNew] = m_tracks.try_emplace({row.device, row.stream, onStream ? Role::Kernel : role});
        if (isNew) {
            const std::string process =
                std::string(kAscendHardware) + (row.device == kNoAscendId ? "" : " " + std::to_string(row.device));
            entry->second = streamTrack(m_builder, process, onStream ? std::optional(row.stream) : std::nullopt,
                                        role == Role::Collective ? "Communication" : "Kernels");
            if (row.device != kNoAscendId)
                m_devices.add(ascendDeviceName(row.device), entry->second);
        }
        m_builder.addSlice(entry->second, slice);
        if (row.step) {
            TimeRange& span = m_steps.try_emplace(*row.step, slice.range()).first->second;
            span = span.united(slice.range());
        }
    }

    TimelineTasks& m_timeline;
    DeviceTracks& m_devices;
    RankBuilder& m_builder;
    std::map<std::tuple<std::int64_t, std::int64_t, Role>, TrackId> m_tracks;
    std::vector<TaskKind> m_kinds;
    std::map<std::int64_t, TimeRange> m_steps;
    std::map<std::string, TaskMeaning, std::less<>> m_meanings;
};

/// The framework's table has a row for every kernel. msprof's, whose names are in `Op Name`, may be of one iteration.
bool isKernelDetails(const TableReader& table)
{
    return !table.field("Op Name");
}

Result<> readTaskFile(TimelineTasks& timeline, DeviceTracks& devices, const std::filesystem::path& file,
                      RankBuilder& builder, const Job& job)
{
    Diagnostics ofReader;
    auto table =
        TableReader::open(file, {TaskRowReader::kName, TaskRowReader::kStart, TaskRowReader::kDuration}, ofReader, job);
    if (!table)
        return failure(table.error());
    const std::size_t problems = builder.diagnostics().all().size();
    TaskRowReader reader(*table, builder.args());
    TaskRowUser tasks(timeline, devices, builder);
    readAhead<TaskRows>([&](TaskRows& batch) { return reader.fill(batch); },
                        [&](const TaskRows& batch) {
                            for (const TaskRows::Row& row : batch.rows)
                                tasks.use(batch, row);
                        });
    timeline.mergeArguments();
    reader.cores().describe(builder.chip());
    auto read = table->finish();
    builder.diagnostics().add(ofReader.all());
    if (!read)
        return read;
    if (builder.rank().steps.empty()) {
        for (const auto& [number, range] : tasks.steps())
            builder.addStep({number, range});
    }
    const bool listsAllKernels = isKernelDetails(*table) && problems == builder.diagnostics().all().size();
    if (const std::int64_t demoted = listsAllKernels ? timeline.demoteUnlisted() : 0; demoted > 0) {
        builder.diagnostics().info("task-not-listed", file,
                                   msg("A task of the timeline has no row here, and is not counted as a kernel."),
                                   demoted);
    }
    return {};
}

} // namespace

void readAscendTasks(const Paths& files, DeviceTracks& devices, FileSequence& sequence)
{
    if (files.empty())
        return;
    // kernel_details.csv is made from op_summary, so a folder with both has each task twice.
    const auto details = std::ranges::find_if(
        files, [](const auto& file) { return matchName(file.filename().string(), "kernel_details*").has_value(); });
    TimelineTasks timeline(sequence.builder());
    sequence.read(details == files.end() ? files : Paths{*details},
                  std::bind_front(readTaskFile, std::ref(timeline), std::ref(devices)));
}

} // namespace stepscope
