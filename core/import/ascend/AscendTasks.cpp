#include "core/import/ascend/AscendReaders.h"

#include "core/base/AdaptiveSort.h"
#include "core/import/ascend/TaskTypes.h"

#include <array>

namespace stepscope {
namespace {

constexpr std::int64_t kNoAscendId = 4294967295;

/// The device slices that a timeline gave, to be found by their start.
class TimelineTasks {
public:
    explicit TimelineTasks(Rank& rank) : m_rank(rank)
    {
        m_lastEndsNs.fill(-kMaxTimeNs);
        for (std::uint32_t track = 0; track < rank.tracks.size(); ++track) {
            const FlatVector<Slice>& slices = rank.tracks[track].slices;
            for (std::uint32_t index = 0; rank.tracks[track].info.side == Side::Device && index < slices.size();
                 ++index) {
                const Role role = rank.role(slices[index]);
                if (role == Role::Summary || role == Role::Annotation || role == Role::Instant)
                    continue;
                m_entries.push_back({slices[index].startNs, track, index});
                m_lastEndsNs[indexOf(role)] = std::max(m_lastEndsNs[indexOf(role)], slices[index].endNs());
            }
        }
        adaptiveSort<Entry>(m_entries, [](const Entry& a, const Entry& b) { return a.startNs < b.startNs; });
    }

    /// The slice that a row repeats, or null. Each is given once.
    Slice* take(TimeNs startNs, const Label& label)
    {
        // Starts differ by a nanosecond as written, and by microseconds after a spreadsheet.
        constexpr TimeNs kSameStartNs = 20;
        constexpr TimeNs kNearStartNs = 10'000;
        constexpr std::ptrdiff_t kMostNeighbours = 64;
        Entry* const at = std::ranges::lower_bound(m_entries, startNs, {}, &Entry::startNs);
        Entry* const last = at + std::min(kMostNeighbours, m_entries.end() - at);
        Entry* const first = at - std::min(kMostNeighbours, at - m_entries.begin());
        Entry* best = nullptr;
        std::pair bestMiss{true, kNearStartNs};
        for (Entry* entry = std::ranges::lower_bound(first, at, startNs - kNearStartNs, {}, &Entry::startNs);
             entry != last && entry->startNs <= startNs + kNearStartNs; ++entry) {
            const Label& own = m_rank.label(sliceOf(*entry));
            const std::pair miss{own.name != label.name, std::abs(entry->startNs - startNs)};
            const bool fits = !miss.first || (own.role == label.role && miss.second <= kSameStartNs);
            if (fits && !entry->taken && miss < bestMiss) {
                best = entry;
                bestMiss = miss;
            }
        }
        if (best == nullptr)
            return nullptr;
        best->taken = true;
        m_taken = m_taken.value_or(TimeRange{startNs, startNs}).united({startNs, startNs});
        return &sliceOf(*best);
    }

    /// Whether a row that no slice matched is one that the timeline lost, rather than one on another clock.
    [[nodiscard]] bool lacks(TimeNs startNs, Role role) const
    {
        const bool hasKernels = m_lastEndsNs[indexOf(Role::Kernel)] != -kMaxTimeNs;
        return (!hasKernels || m_taken) && startNs >= m_lastEndsNs[indexOf(role)];
    }

    /// A task that only wraps others has a kernel's type in the timeline, and no row. Returns their number.
    std::int64_t demoteUnlisted(RankBuilder& builder)
    {
        std::int64_t count = 0;
        for (const Entry& entry : m_entries) {
            Label label = m_rank.label(sliceOf(entry));
            if (!entry.taken && label.role == Role::Kernel && m_taken && m_taken->contains(entry.startNs)) {
                label.role = Role::Other;
                sliceOf(entry).label = builder.label(label);
                ++count;
            }
        }
        return count;
    }

private:
    struct Entry {
        TimeNs startNs;
        std::uint32_t track;
        std::uint32_t index;
        bool taken = false;
    };

    Slice& sliceOf(const Entry& entry) { return m_rank.tracks[entry.track].slices[entry.index]; }

    Rank& m_rank;
    FlatVector<Entry> m_entries;
    std::array<TimeNs, indexOf(Role::Instant) + 1> m_lastEndsNs{};
    std::optional<TimeRange> m_taken;
};

class TaskTable {
public:
    static constexpr std::string_view kName = "Op Name|Name";
    static constexpr std::string_view kStart = "Task Start Time|Start Time";
    static constexpr std::string_view kDuration = "Task Duration|Duration";

    TaskTable(TableReader& table, TimelineTasks& timeline, RankBuilder& builder)
        : m_table(table), m_timeline(timeline), m_builder(builder),
          m_arguments(table, {m_name, m_start, m_duration}, builder.rank().args)
    {
        for (std::size_t index = 0; index < table.header().size(); ++index) {
            if (const MetricSink sink = ascendMetric(table.header()[index]))
                m_metrics.emplace_back(table.fieldAt(index), sink);
        }
    }

    bool readRow()
    {
        const auto startNs = m_table.instant(m_start);
        const auto durationNs = m_table.duration(m_duration);
        if (!startNs || !durationNs || m_table.text(m_name).empty())
            return false;
        Label label = rowLabel();
        if (Slice* slice = m_timeline.take(*startNs, label)) {
            const Rank& rank = m_builder.rank();
            const Label& recorded = rank.label(*slice);
            label.name = recorded.name;
            label.category = recorded.category;
            label.type = label.type == StringId::Empty ? recorded.type : label.type;
            label.core = label.core == StringId::Empty ? recorded.core : label.core;
            slice->detail = rowDetail(rank.detail(*slice));
            slice->label = m_builder.label(label);
            slice->args = m_builder.rank().args.merged(slice->args, m_arguments.storeRow(m_table));
        } else if (m_timeline.lacks(*startNs, label.role)) {
            addRow({*startNs, *durationNs, m_arguments.storeRow(m_table), m_builder.label(label), rowDetail({})},
                   label.role);
        } else {
            m_builder.diagnostics().warn(
                "row-not-in-timeline", m_builder.currentFile(),
                msg("The timeline has no task for the row of %1, which was left out.", excerpt(m_table.text(m_name))));
        }
        return true;
    }

    /// The span of each `Step Id` among the rows that became slices.
    [[nodiscard]] const std::map<std::int64_t, TimeRange>& steps() const { return m_steps; }

private:
    Label rowLabel()
    {
        const std::string_view name = m_table.text(m_name);
        const std::string_view taskType = m_table.text(m_taskType);
        auto known = m_meanings.find(taskType);
        if (known == m_meanings.end())
            known = m_meanings.emplace(taskType, ascendTask(taskType)).first;
        const bool collective = known->second.role == Role::Collective || name.starts_with("hcom_");
        return {.name = m_builder.intern(name),
                .type = m_builder.intern(m_table.text(m_type)),
                .scope = m_builder.intern(scopeOfName(name)),
                .core = m_builder.intern(collective ? cores::kHccl : known->second.core),
                .role = collective ? Role::Collective : Role::Kernel};
    }

    DetailId rowDetail(Detail detail)
    {
        detail.inputShapes = m_builder.intern(withoutQuotes(m_table.text(m_shapes)));
        detail.inputTypes = m_builder.intern(m_table.text(m_dataTypes));
        for (const auto& [field, sink] : m_metrics) {
            if (const auto value = m_table.real(field))
                sink(detail, *value);
        }
        return m_builder.detail(detail);
    }

    void addRow(const Slice& slice, Role role)
    {
        const std::int64_t stream = m_table.integer(m_stream).value_or(kNoAscendId);
        const std::int64_t device = m_table.integer(m_device).value_or(kNoAscendId);
        const bool onStream = stream != kNoAscendId;
        const auto [place, isNew] = m_tracks.try_emplace({device, stream, onStream ? Role::Kernel : role});
        if (isNew) {
            const std::string process =
                std::string(kAscendHardware) + (device == kNoAscendId ? "" : " " + std::to_string(device));
            place->second = streamTrack(m_builder, process, onStream ? std::optional(stream) : std::nullopt,
                                        role == Role::Collective ? "Communication" : "Kernels");
        }
        m_builder.addSlice(place->second, slice);
        if (const auto step = m_table.integer(m_step)) {
            TimeRange& span = m_steps.try_emplace(*step, slice.range()).first->second;
            span = span.united(slice.range());
        }
    }

    TableReader& m_table;
    TimelineTasks& m_timeline;
    RankBuilder& m_builder;
    Field m_name = m_table.field(kName);
    Field m_start = m_table.field(kStart, "ns"); // Early versions give it no unit.
    Field m_duration = m_table.field(kDuration, "us");
    Field m_type = m_table.field("OP Type|Type");
    Field m_taskType = m_table.field("Task Type|Accelerator Core");
    Field m_stream = m_table.field("Stream ID");
    Field m_device = m_table.field("Device ID");
    Field m_step = m_table.field("Step ID");
    Field m_shapes = m_table.field("Input Shapes");
    Field m_dataTypes = m_table.field("Input Data Types");
    RowArguments m_arguments;
    std::vector<std::pair<Field, MetricSink>> m_metrics;
    std::map<std::tuple<std::int64_t, std::int64_t, Role>, TrackId> m_tracks;
    std::map<std::int64_t, TimeRange> m_steps;
    std::map<std::string, TaskMeaning, std::less<>> m_meanings;
};

Result<> readTaskFile(TimelineTasks& timeline, const std::filesystem::path& file, RankBuilder& builder, const Job& job)
{
    auto table = TableReader::open(file, {TaskTable::kName, TaskTable::kStart, TaskTable::kDuration},
                                   builder.diagnostics(), job);
    if (!table)
        return failure(table.error());
    const std::size_t problems = builder.diagnostics().all().size();
    TaskTable tasks(*table, timeline, builder);
    if (auto read = table->forEachRow([&] { return tasks.readRow(); }); !read)
        return read;
    if (builder.rank().steps.empty()) {
        for (const auto& [number, range] : tasks.steps())
            builder.addStep({number, range});
    }
    const bool listsAllKernels =
        file.filename() == "kernel_details.csv" && problems == builder.diagnostics().all().size();
    if (const std::int64_t demoted = listsAllKernels ? timeline.demoteUnlisted(builder) : 0; demoted > 0) {
        builder.diagnostics().info("task-not-listed", file,
                                   msg("A task of the timeline has no row here, and is not counted as a kernel."),
                                   demoted);
    }
    return {};
}

} // namespace

void readAscendTasks(const Paths& files, FileSequence& sequence)
{
    if (files.empty())
        return;
    // kernel_details.csv is made from op_summary, so a folder with both has each task twice.
    const auto details = std::ranges::find_if(
        files, [](const auto& file) { return file.filename().string().starts_with("kernel_details"); });
    TimelineTasks timeline(sequence.builder().rank());
    sequence.read(details == files.end() ? files : Paths{*details}, std::bind_front(readTaskFile, std::ref(timeline)));
}

} // namespace stepscope
