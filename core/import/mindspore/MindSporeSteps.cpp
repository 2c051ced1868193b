#include "core/import/mindspore/MindSporeReaders.h"

#include "core/base/Text.h"
#include "core/io/Decimal.h"
#include "core/io/PlainLines.h"
#include "core/model/Intervals.h"

namespace stepscope {
namespace {

/// From `stream_S_K_Name`, `stream_ops_K_Name` or `stream_S_parallel_K`.
struct ReduceName {
    std::optional<std::int64_t> stream;
    std::string name;
    bool isOperator = true; ///< False where the step trace only numbers it.
};

ReduceName parseReduceName(std::string_view text)
{
    std::string_view rest = text;
    if (lowered(takeUntil(rest, '_')) != "stream")
        return {.name = std::string(text)};
    const auto stream = parseInteger(takeUntil(rest, '_'));
    const bool isOperator = parseInteger(takeUntil(rest, '_')) && !rest.empty();
    return {stream, std::string(isOperator ? rest : text), isOperator};
}

class StepTrace {
public:
    StepTrace(const OperatorCatalog& catalog, RankBuilder& builder) : m_catalog(catalog), m_builder(builder)
    {
        const Rank& rank = builder.rank();
        for (const Track& track : rank.tracks) {
            for (const Slice& slice : track.slices) {
                m_timeline = m_timeline.value_or(slice.range()).united(slice.range());
                if (rank.role(slice) == Role::Kernel)
                    m_kernels = m_kernels.value_or(slice.range()).united(slice.range());
                if (rank.role(slice) != Role::Collective)
                    continue;
                const std::string_view name = shortOperatorName(rank.name(slice));
                m_fullNames.try_emplace(std::string(name), rank.name(slice));
                m_collectives.push_back(slice.range());
                if (!contains(name, "-op"))
                    m_libraryCalls.push_back(slice.range());
            }
        }
        unite(m_collectives);
        unite(m_libraryCalls);
    }

    Result<> readTable(const std::filesystem::path& file, const Job& job)
    {
        auto table = TableReader::open(file, {"step_num", "start_point", "end_point"}, m_builder.diagnostics(), job);
        if (!table)
            return failure(table.error());
        const auto field = [&](std::string_view name) { return table->field(name, "10ns"); };
        const Field number = field("step_num");
        const Field start = field("start_point");
        const Field end = field("end_point");
        const Field interval = field("iteration_interval");
        const Field forwardBackward = field("fp_and_bp");
        const Field tail = field("tail");
        const std::vector<ReduceColumns> reduces = reduceColumns(*table);
        return table->forEachRow([&] {
            const auto id = table->integer(number);
            if (table->text(number) == "-" || (id == 0 && table->duration(end) == 0)) // The average.
                return true;
            const auto span = sliceBetween(table->instant(start), table->instant(end));
            if (!id || !span)
                return false;
            m_steps.push_back({*id, span->range(), table->duration(interval), table->duration(forwardBackward),
                               table->duration(tail)});
            for (const ReduceColumns& reduce : reduces)
                noteReduce(reduce.name, table->instant(reduce.start), table->instant(reduce.end));
            return true;
        });
    }

    Result<> readLines(const std::filesystem::path& file, const Job& job)
    {
        std::vector<OperatorRuns> operators;
        auto read = readPlainLines(
            file, m_builder.diagnostics(), job, "name,start name,fp name,bp name,end", [&](std::string_view line) {
                std::string_view rest = line;
                return contains(takeWord(rest), ",") ? readStepLine(line) : readOperatorLine(line, operators);
            });
        addStepsOfOperators(operators);
        return read;
    }

    /// A display file is often shifted to zero, and then has nothing in common with the step trace.
    [[nodiscard]] bool meetsTimeline() const
    {
        return !m_timeline || m_steps.empty() ||
               m_timeline->overlaps(m_steps.front().range.united(m_steps.back().range));
    }

    void store()
    {
        // These have all parts of a step, where those of an inner folder may lack some.
        if (!m_steps.empty())
            static_cast<void>(m_builder.takeSteps());
        for (const Step& step : m_steps)
            m_builder.addStep(step);
        reportStepsWithoutKernels();
        for (const auto& [name, slice] : m_lacking) {
            Slice added = slice;
            Label label = m_catalog.labelOf(name.name, Role::Kernel, m_core);
            label.type = name.isOperator ? label.type : m_builder.intern("AllReduce");
            label.core = m_builder.intern(m_core);
            label.role = Role::Collective;
            added.label = m_builder.label(label);
            m_builder.addSlice(streamTrack(m_builder, m_core == cores::kGpu ? "GPU" : "Ascend", name.stream, "Reduces"),
                               added);
        }
    }

    void identify(CollectiveRecord& record) const
    {
        record.name = parseReduceName(record.name).name;
        if (const auto reduce = findReduce(record); reduce != m_reduces.end()) {
            record.name = reduce->first.second;
            record.startNs = reduce->second.startNs;
        }
        if (const auto full = m_fullNames.find(record.name); full != m_fullNames.end())
            record.name = full->second;
    }

    void setCore(std::string_view core) { m_core = core; }

private:
    struct ReduceColumns {
        ReduceName name;
        Field start;
        Field end;
    };
    struct OperatorRuns {
        std::string name;
        std::vector<TimeRange> runs;
    };

    using Reduces = std::map<std::pair<std::int64_t, std::string>, TimeRange>; ///< By step and name.

    /// HCCL's own names, such as `allReduce_1_1`, are not the operator's, so those are matched by time.
    [[nodiscard]] Reduces::const_iterator findReduce(const CollectiveRecord& record) const
    {
        const std::int64_t step = record.step.value_or(-1);
        if (const auto named = m_reduces.find({step, record.name}); named != m_reduces.end() || !record.startNs)
            return named;
        for (auto at = m_reduces.lower_bound({step, ""}); at != m_reduces.end() && at->first.first == step; ++at) {
            if (at->second.contains(*record.startNs))
                return at;
        }
        return m_reduces.end();
    }

    /// The device's buffer for tasks fills long before that for steps does.
    void reportStepsWithoutKernels()
    {
        const auto isCovered = [&](const Step& step) { return m_kernels && m_kernels->overlaps(step.range); };
        const auto first = std::ranges::find_if(m_steps, isCovered);
        const auto end = std::find_if_not(first, m_steps.end(), isCovered);
        if (first != end && end - first < std::ssize(m_steps)) {
            m_builder.diagnostics().warn(
                "steps-without-kernels", m_builder.currentFile(),
                msg("Kernels were recorded only in steps %1 to %2, so the others seem idle. Select these steps for true shares.",
                    first->number, end[-1].number));
        }
    }

    static std::vector<ReduceColumns> reduceColumns(const TableReader& table)
    {
        constexpr std::string_view kStart = "_start_point";
        std::map<std::string, std::size_t> indexOfKey;
        for (std::size_t index = 0; index < table.header().size(); ++index)
            indexOfKey[parseHeading(table.header()[index]).key] = index;
        std::vector<ReduceColumns> columns;
        for (std::size_t index = 0; index < table.header().size(); ++index) {
            const std::string& heading = table.header()[index];
            if (heading.size() <= kStart.size() || !parseHeading(heading).key.ends_with("startpoint"))
                continue;
            const std::string name = heading.substr(0, heading.size() - kStart.size());
            if (const auto end = indexOfKey.find(parseHeading(name).key + "endpoint"); end != indexOfKey.end())
                columns.push_back(
                    {parseReduceName(name), table.fieldAt(index, "10ns"), table.fieldAt(end->second, "10ns")});
        }
        return columns;
    }

    /// Of the last step.
    void noteReduce(const ReduceName& reduce, std::optional<TimeNs> startNs, std::optional<TimeNs> endNs)
    {
        const auto slice = sliceBetween(startNs, endNs);
        if (!slice || startNs == 0 || slice->durationNs < 0)
            return;
        Step& step = m_steps.back();
        step.reduceNs = saturatingAdd(step.reduceNs.value_or(0), slice->durationNs);
        m_reduces.try_emplace({step.number, reduce.name}, slice->range());
        // NCCL's and HCCL's own names for a collective are not the operator's, so those are matched by time.
        const Intervals& alike = reduce.isOperator ? m_libraryCalls : m_collectives;
        const TimeRange* next = std::ranges::upper_bound(alike, *startNs, {}, &TimeRange::endNs);
        const bool coincides = next != alike.end() && next->overlaps(slice->range());
        if (!coincides && !m_fullNames.contains(std::string(shortOperatorName(reduce.name))))
            m_lacking.emplace_back(reduce, *slice);
    }

    static std::optional<TimeNs> takeTime(std::string_view& word)
    {
        const auto timeNs = parseScaled(takeUntil(word, ','), kFromNs);
        return timeNs && isValidTime(*timeNs) ? timeNs : std::nullopt;
    }

    void addStepAt(TimeNs startNs, TimeNs forwardNs, TimeNs backwardNs, TimeNs endNs)
    {
        m_steps.push_back({std::ssize(m_steps) + 1,
                           {startNs, endNs},
                           forwardNs - startNs,
                           backwardNs - forwardNs,
                           endNs - backwardNs});
    }

    bool readStepLine(std::string_view line)
    {
        TimeNs pointsNs[4];
        for (TimeNs& pointNs : pointsNs) {
            std::string_view word = takeWord(line);
            word.remove_prefix(word.find(',') + 1);
            const auto timeNs = takeTime(word);
            if (!timeNs)
                return false;
            pointNs = *timeNs;
        }
        addStepAt(pointsNs[0], pointsNs[1], pointsNs[2], pointsNs[3]);
        for (std::string_view word; !(word = takeWord(line)).empty();) {
            const ReduceName name{.name = std::string(takeUntil(word, ','))};
            const auto startNs = takeTime(word);
            noteReduce(name, startNs, takeTime(word));
        }
        return true;
    }

    static bool readOperatorLine(std::string_view line, std::vector<OperatorRuns>& operators)
    {
        OperatorRuns operatorRuns{std::string(takeWord(line))};
        for (std::string_view word; !(word = takeWord(line)).empty();) {
            const auto startNs = takeTime(word);
            const auto second = takeTime(word); // A duration; in some versions the end.
            if (!startNs || !second || !isValidTime(*second >= *startNs ? *second : *startNs + *second))
                return false;
            operatorRuns.runs.push_back({*startNs, *second >= *startNs ? *second : *startNs + *second});
        }
        if (operatorRuns.runs.empty())
            return false;
        operators.push_back(std::move(operatorRuns));
        return true;
    }

    /// The lines are the first forward operator, the last backward one, the step's last, and then the reduces.
    void addStepsOfOperators(const std::vector<OperatorRuns>& operators)
    {
        constexpr std::size_t kPoints = 3;
        if (operators.size() < kPoints)
            return;
        const std::size_t count =
            std::min({operators[0].runs.size(), operators[1].runs.size(), operators[2].runs.size()});
        for (std::size_t step = 0; step < count; ++step) {
            const TimeNs forwardNs = operators[0].runs[step].startNs;
            addStepAt(step == 0 ? forwardNs : operators[2].runs[step - 1].endNs, forwardNs,
                      operators[1].runs[step].endNs, operators[2].runs[step].endNs);
            for (const OperatorRuns& reduce : std::span(operators).subspan(kPoints)) {
                if (step < reduce.runs.size())
                    noteReduce({.name = reduce.name}, reduce.runs[step].startNs, reduce.runs[step].endNs);
            }
        }
    }

    const OperatorCatalog& m_catalog;
    RankBuilder& m_builder;
    std::string_view m_core = cores::kHccl;
    std::optional<TimeRange> m_timeline;
    std::optional<TimeRange> m_kernels;
    std::map<std::string, std::string> m_fullNames; ///< Of the timeline's collectives, by their last part.
    Intervals m_collectives;
    Intervals m_libraryCalls;
    std::vector<Step> m_steps;
    std::vector<std::pair<ReduceName, Slice>> m_lacking;
    Reduces m_reduces;
};

} // namespace

void readMindSporeSteps(const MindSporeFiles& files, const OperatorCatalog& catalog, FileSequence& sequence)
{
    using enum MindSporeFile;
    RankBuilder& builder = sequence.builder();
    if (!files.has(StepLines) && !files.has(StepTable) && !files.has(HcclTable) && !files.has(HcclTraces))
        return;
    StepTrace trace(catalog, builder);
    if (files.has(StepLines) || files.has(GpuKernels))
        trace.setCore(cores::kGpu);
    // On a GPU the table is made from the lines, and is coarser.
    if (!sequence.read(files[StepLines],
                       [&](const auto& file, auto&, const Job& job) { return trace.readLines(file, job); }))
        sequence.read(files[StepTable],
                      [&](const auto& file, auto&, const Job& job) { return trace.readTable(file, job); });
    if (trace.meetsTimeline() || files.has(AiCoreTasks) || files.has(GpuKernels)) {
        trace.store();
    } else {
        builder.diagnostics().info("steps-on-other-clock", builder.currentFile(),
                                   msg("These steps are on another clock than the timeline, and were left out."));
    }
    if (builder.collectiveRecords().empty())
        readMindSporeHccl(files, [&](CollectiveRecord& record) { trace.identify(record); }, sequence);
}

} // namespace stepscope
