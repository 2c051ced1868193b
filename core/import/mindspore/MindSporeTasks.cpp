#include "core/import/mindspore/MindSporeReaders.h"

#include "core/base/Text.h"
#include "core/io/Decimal.h"
#include "core/io/PlainLines.h"

namespace stepscope {
namespace {

constexpr std::string_view kAscendProcess = "Ascend";
constexpr std::string_view kAiCpuType = "kernel_type|node_type_name|op_type";

Result<> readAiCoreTasks(const OperatorCatalog& catalog, const std::filesystem::path& file, RankBuilder& builder,
                         const Job& job)
{
    auto table = TableReader::open(file, {"op_name|kernel_name", "start_time", "duration"}, builder.diagnostics(), job);
    if (!table)
        return failure(table.error());
    const Field name = table->field("op_name|kernel_name");
    const Field stream = table->field("stream_id");
    const Field start = table->field("start_time", "ms");
    const Field duration = table->field("duration", "ms");

    struct Seen {
        LabelId label{};
        std::size_t runs = 0;
    };
    std::unordered_map<StringId, Seen> operators;
    std::map<std::optional<std::int64_t>, TrackId> tracks;
    return table->forEachRow([&] {
        const auto startNs = table->instant(start);
        const auto durationNs = table->duration(duration);
        const std::string_view fullName = table->text(name);
        if (!startNs || !durationNs || fullName.empty())
            return false;
        Seen& seen = operators[builder.intern(fullName)];
        if (seen.runs == 0)
            seen.label = builder.label(catalog.labelOf(fullName, Role::Kernel, cores::kAiCore));
        Slice slice{.startNs = *startNs, .durationNs = *durationNs, .label = seen.label};
        catalog.describeRun(fullName, seen.runs++, slice);
        const auto [track, isNew] = tracks.try_emplace(table->integer(stream));
        if (isNew)
            track->second = streamTrack(builder, kAscendProcess, track->first);
        builder.addSlice(track->second, slice);
        return true;
    });
}

/// Later versions list the AI CPU's tasks in both files.
class KnownTasks {
public:
    explicit KnownTasks(RankBuilder& builder) : m_builder(builder)
    {
        const Rank& rank = builder.rank();
        for (std::size_t track = 0; track < rank.tracks.size(); ++track) {
            const FlatVector<Slice>& slices = rank.tracks[track].slices;
            for (std::size_t index = 0; index < slices.size(); ++index)
                m_tasks.push_back({{rank.label(slices[index]).type, slices[index].startNs}, track, index});
        }
        std::ranges::sort(m_tasks, {}, &Task::key);
    }

    /// Valid until the next slice is added.
    [[nodiscard]] Slice* find(StringId type, TimeNs startNs) const
    {
        constexpr TimeNs kPrecisionNs = 1000;
        const auto task = std::ranges::lower_bound(m_tasks, std::pair(type, startNs - kPrecisionNs), {}, &Task::key);
        if (task == m_tasks.end() || task->key > std::pair(type, startNs + kPrecisionNs))
            return nullptr;
        return &m_builder.slicesOf(static_cast<TrackId>(task->track))[task->index];
    }

private:
    struct Task {
        std::pair<StringId, TimeNs> key;
        std::size_t track;
        std::size_t index;
    };
    RankBuilder& m_builder;
    std::vector<Task> m_tasks;
};

Result<> readAiCpuTasks(const OperatorCatalog& catalog, const std::filesystem::path& file, RankBuilder& builder,
                        const Job& job)
{
    auto table = TableReader::open(file, {kAiCpuType, "run_start", "run_end"}, builder.diagnostics(), job);
    if (!table)
        return failure(table.error());
    const Field name = table->field(kAiCpuType);
    const Field start = table->field("run_start", "us");
    const Field end = table->field("run_end", "us");
    RowArguments arguments(*table, {name, start, end}, builder.args());
    const KnownTasks known(builder);
    const TrackId track = streamTrack(builder, kAscendProcess, {}, "AI CPU");
    return table->forEachRow([&] {
        if (table->text({0}) == "AI") // The last line, `AI CPU Total Time`.
            return true;
        auto slice = sliceBetween(table->instant(start), table->instant(end));
        if (!slice)
            return false;
        Label label = catalog.labelOf(table->text(name), Role::Kernel, cores::kAiCpu);
        if (Slice* same = known.find(label.type, slice->startNs)) {
            label = builder.rank().label(*same);
            label.core = builder.intern(cores::kAiCpu);
            same->label = builder.label(label);
        } else {
            slice->label = builder.label(label);
            slice->args = arguments.storeRow(*table);
            builder.addSlice(track, *slice);
        }
        return true;
    });
}

} // namespace

void readMindSporeAscendTasks(const MindSporeFiles& files, const OperatorCatalog& catalog, FileSequence& sequence)
{
    using enum MindSporeFile;
    const bool hasTimeline = sequence.read(files[AiCoreTasks], std::bind_front(readAiCoreTasks, std::cref(catalog)));
    // A timeline of the AI CPU alone would hide the AI Core's totals.
    const bool onlyTotals = !hasTimeline && (files.has(AiCoreTypes) || files.has(AiCoreTypesText));
    for (const MindSporeFile kind : {AiCpuTasks, AiCpuText}) {
        const TotalsLayout byType{.type = kAiCpuType, .total = "total_time", .unit = "ms", .core = cores::kAiCpu};
        if (onlyTotals)
            sequence.read(files[kind], std::bind_front(readOperatorTotals, byType));
        else
            sequence.read(files[kind], std::bind_front(readAiCpuTasks, std::cref(catalog)));
    }
}

Result<> OperatorLines::operator()(const std::filesystem::path& file, RankBuilder& builder, const Job& job) const
{
    const std::string_view process = launchesOnGpu ? "GPU operators" : "Host operators";
    std::map<std::optional<std::int64_t>, TrackId> tracks;
    const auto trackOf = [&](std::optional<std::int64_t> thread) {
        const auto [track, isNew] = tracks.try_emplace(thread);
        if (isNew) {
            track->second = thread
                                ? threadTrack(builder, process, *thread, clock)
                                : builder.track({.process = std::string(process), .name = "Operators", .clock = clock});
        }
        return track->second;
    };
    return readPlainLines(file, builder.diagnostics(), job, "name;kind;start,duration ...", [&](std::string_view line) {
        const std::string_view name = trimmed(takeUntil(line, ';'));
        const std::string_view category = trimmed(takeUntil(line, ';'));
        Label label = catalog.labelOf(name, Role::HostOperator, launchesOnGpu ? "" : cores::kCpu);
        label.category = builder.intern(category);
        const LabelId labelId = builder.label(label);
        std::size_t runs = 0;
        std::string_view call;
        for (; !(call = takeWord(line)).empty(); ++runs) {
            std::string_view rest = call;
            const auto startNs = parseScaled(takeUntil(rest, ','), kFromNs);
            const auto durationNs = parseScaled(takeUntil(rest, ','), launchesOnGpu ? kFromUs : kFromMs);
            if (!startNs || !durationNs || contains(rest, ","))
                break;
            Slice slice{.startNs = *startNs, .durationNs = *durationNs, .label = labelId};
            catalog.describeRun(name, runs, slice);
            builder.addSlice(trackOf(parseInteger(rest)), slice);
        }
        if (runs > 0 && !call.empty())
            builder.diagnostics().warn(
                "bad-call", file,
                msg("“%1” is no call of %2; the rest of its line is skipped.", excerpt(call), excerpt(name)));
        return runs > 0 || (call.empty() && category.ends_with("Ops"));
    });
}

} // namespace stepscope
