#include "core/analysis/resources/Cpu.h"

#include "core/analysis/resources/Pipeline.h"

namespace stepscope {
namespace {

/// Calls `use` with ranges that do not overlap, in order.
template <typename Use>
void forEachBusyRange(const Rank& rank, const Track& track, TimeRange window, Use use)
{
    for (const Slice& slice : track.slices) {
        if (slice.startNs >= window.endNs)
            break;
        const Role role = rank.role(slice);
        const TimeRange busy = slice.range().intersected(window);
        if (!busy.empty() && (role == Role::HostOperator || role == Role::RuntimeCall || role == Role::Other)) {
            use(busy);
            window.startNs = busy.endNs;
        }
    }
}

TimeRange loadWindow(const Rank& rank, const Track& track, const Scope& scope)
{
    if (!rank.isAligned(track.info))
        return {track.slices.front().startNs, std::ranges::max(track.slices, {}, &Slice::endNs).endNs()};
    const auto whole = scope.steps || scope.time || rank.steps.empty() ? rank.span : rank.workSpan;
    return scope.window(rank).intersected(whole.value_or(TimeRange{}));
}

/// On the pipeline's clock, in order, and without overlaps.
std::vector<TimeRange> timesOfOperator(const Rank& rank, const Scope& scope, std::string_view name, const Job& job)
{
    const std::optional<TimeNs> offsetNs = rank.resources.pipeline.offsetNs;
    std::vector<TimeRange> calls;
    for (const Track& track : rank.tracks) {
        job.check();
        if (!offsetNs || track.isDerived() || !rank.isAligned(track.info))
            continue;
        for (const Slice& slice : track.slices) {
            const bool isNamed = rank.name(slice) == name || rank.text(rank.label(slice).type) == name;
            if (isNamed && scope.hasSlice(rank, track, slice))
                calls.push_back(slice.range().shifted(-*offsetNs));
        }
    }
    std::ranges::sort(calls, {}, &TimeRange::startNs);
    std::vector<TimeRange> united;
    for (const TimeRange call : calls) {
        if (!united.empty() && call.startNs <= united.back().endNs)
            united.back() = united.back().united(call);
        else
            united.push_back(call);
    }
    return united;
}

SampleMean meanByTime(const Counter& series, std::span<const TimeRange> ranges)
{
    SampleMean mean;
    double sum = 0;
    double totalNs = 0;
    std::size_t lastCounted = 0;
    for (const TimeRange range : ranges) {
        for (std::size_t at = std::max<std::size_t>(series.firstFrom(range.startNs), 1);
             at < series.samples.size() && series.samples[at - 1].timeNs < range.endNs; ++at) {
            const TimeRange shared = range.intersected({series.samples[at - 1].timeNs, series.samples[at].timeNs});
            if (shared.empty())
                continue;
            sum += series.samples[at].value * static_cast<double>(shared.durationNs());
            totalNs += static_cast<double>(shared.durationNs());
            mean.samples += std::exchange(lastCounted, at) == at ? 0 : 1;
        }
    }
    if (totalNs > 0)
        mean.average = sum / totalNs;
    return mean;
}

} // namespace

std::vector<CpuRow> cpuRows(const Rank& rank, const Scope& scope)
{
    const std::vector<TimeRange> ranges = pipelineRanges(rank, scope);
    const std::vector<PipelineOperator>& operators = rank.resources.pipeline.operators;
    std::vector<CpuRow> rows;
    for (const CpuSeries& series : rank.resources.cpuSeries) {
        const SampleMean mean = meanWithin(series.values, ranges);
        CpuRow row{rank.number, series.scope, series.operatorId, {}, {}, series.metric, mean.samples, mean.average};
        if (const auto found = std::ranges::find(operators, series.operatorId, &PipelineOperator::id);
            found != operators.end()) {
            row.operatorType = found->type;
            row.workers = found->workers;
        }
        rows.push_back(std::move(row));
    }
    return rows;
}

std::vector<CpuRow> cpuRowsDuring(const Rank& rank, const Scope& scope, std::string_view operatorName, const Job& job)
{
    const std::vector<TimeRange> ranges = timesOfOperator(rank, scope, operatorName, job);
    std::vector<CpuRow> rows = cpuRows(rank, scope);
    for (std::size_t index = 0; index < rows.size(); ++index) {
        const SampleMean mean = meanByTime(rank.resources.cpuSeries[index].values, ranges);
        rows[index].samples = mean.samples;
        rows[index].average = mean.average;
    }
    return rows;
}

std::optional<Diagnostic> whyNoAverages(std::span<const CpuRow> rows, std::string_view operatorName)
{
    if (std::ranges::any_of(rows, [](const CpuRow& row) { return row.samples > 0; }))
        return {};
    return Diagnostic{
        Severity::Info,
        "no-cpu-samples",
        {},
        msg("No CPU sample covers “%1”. That takes an operator of this name or type, and samples on the timeline's clock.",
            operatorName)};
}

std::vector<ThreadLoad> threadLoads(const Rank& rank, const Scope& scope, const Job& job)
{
    std::vector<ThreadLoad> loads;
    for (std::size_t index = 0; index < rank.tracks.size(); ++index) {
        const Track& track = rank.tracks[index];
        if (track.isDerived() || track.info.side != Side::Host)
            continue;
        job.check();
        ThreadLoad load{rank.number, static_cast<TrackId>(index), track.info.process, track.info.name,
                        loadWindow(rank, track, scope)};
        forEachBusyRange(rank, track, load.window, [&](TimeRange busy) { load.busyNs += busy.durationNs(); });
        if (load.busyNs > 0)
            loads.push_back(std::move(load));
    }
    std::ranges::stable_sort(loads, std::greater(), &ThreadLoad::percent);
    return loads;
}

Counter threadLoadCurve(const Rank& rank, const ThreadLoad& load, int parts)
{
    const TimeNs partNs = load.window.durationNs() / parts + 1;
    Counter curve{.unit = CounterUnit::Percent};
    for (TimeNs part = 0; part <= (load.window.durationNs() - 1) / partNs; ++part)
        curve.samples.push_back({load.window.startNs + part * partNs, 0});
    forEachBusyRange(rank, rank.track(load.track), load.window, [&](TimeRange busy) {
        for (auto part = static_cast<std::size_t>((busy.startNs - load.window.startNs) / partNs);
             part < curve.samples.size() && curve.samples[part].timeNs < busy.endNs; ++part) {
            Sample& sample = curve.samples[part];
            const TimeRange own = load.window.intersected({sample.timeNs, saturatingAdd(sample.timeNs, partNs)});
            sample.value +=
                100.0 * static_cast<double>(busy.intersected(own).durationNs()) / static_cast<double>(own.durationNs());
        }
    });
    curve.finish();
    return curve;
}

Message howToRecordCpu()
{
    return msg(
        "MindSpore samples the CPU with Profiler(data_process=True). For other profiles, each thread's busy share is derived from its host events, which PyTorch records with ProfilerActivity.CPU.");
}

Table cpuTable(std::vector<CpuRow> rows)
{
    return TableOf(std::move(rows))
        .add("rank", msg("Rank"), CellKind::Number, &CpuRow::rank)
        .add("scope", msg("Scope"), CellKind::Text, &CpuRow::scope)
        .add("op_id", msg("Id"), CellKind::Number, &CpuRow::operatorId)
        .add("op_type", msg("Operator"), CellKind::Text, &CpuRow::operatorType)
        .add("workers", msg("Workers"), CellKind::Count, &CpuRow::workers)
        .add("metric", msg("Metric"), CellKind::Text, &CpuRow::metric)
        .add("samples", msg("Samples"), CellKind::Count, &CpuRow::samples)
        .add("average", msg("Average"), CellKind::Real, &CpuRow::average)
        .build();
}

Table threadLoadsTable(std::vector<ThreadLoad> rows)
{
    return TableOf(std::move(rows))
        .add("rank", msg("Rank"), CellKind::Number, &ThreadLoad::rank)
        .add("process", msg("Process"), CellKind::Text, &ThreadLoad::process)
        .add("track", msg("Thread"), CellKind::Text, &ThreadLoad::name)
        .add("busy_ns", msg("Busy"), CellKind::Duration, &ThreadLoad::busyNs)
        .add("span_ns", msg("Of"), CellKind::Duration, [](const ThreadLoad& row) { return row.window.durationNs(); })
        .add("percent", msg("Share"), CellKind::Percent, &ThreadLoad::percent)
        .add(
            "derived", msg("Derived"), CellKind::Flag, [](const ThreadLoad&) { return true; }, Audience::Scripts)
        .leadsTo([](const ThreadLoad& row) { return Target{row.rank, row.window}; })
        .build();
}

Report cpuReport(const RankSet& ranks, const Scope& scope, const Job& job, std::string_view during)
{
    std::vector<CpuRow> rows;
    std::vector<ThreadLoad> threads;
    std::optional<double> intervalMs;
    std::optional<std::int64_t> processors;
    Diagnostics diagnostics;
    ranks.forEach(job, [&](const RankPtr& rank) {
        const Resources& resources = rank->resources;
        intervalMs = intervalMs ? intervalMs : resources.cpuIntervalMs;
        processors = processors ? processors : resources.cpuProcessors;
        std::ranges::move(during.empty() ? cpuRows(*rank, scope) : cpuRowsDuring(*rank, scope, during, job),
                          std::back_inserter(rows));
        if (resources.cpuSeries.empty())
            std::ranges::move(threadLoads(*rank, scope, job), std::back_inserter(threads));
    });
    if (rows.empty())
        diagnostics.info("no-cpu-samples", {}, msg("The profile has no CPU samples. %1", howToRecordCpu()));
    else if (const auto cause = during.empty() ? std::nullopt : whyNoAverages(rows, during))
        diagnostics.add(*cause);
    else if (std::ranges::none_of(rows, [](const CpuRow& row) { return row.samples > 0; }))
        diagnostics.info("no-cpu-samples", {}, msg("No CPU sample falls in these steps."));

    // A whole number of milliseconds is written as an integer.
    const bool isWhole = intervalMs && *intervalMs == static_cast<double>(roundToInteger(*intervalMs));
    const Audience sampled = rows.empty() && !threads.empty() ? Audience::Scripts : Audience::All;
    const Audience derived = threads.empty() ? Audience::Scripts : Audience::All;
    return {
        {{{"sampling_interval_ms", msg("Sampling interval (ms)"), isWhole ? CellKind::Count : CellKind::Real, sampled},
          isWhole ? Cell(roundToInteger(*intervalMs)) : toCell(intervalMs)},
         {{"processors", msg("Processors"), CellKind::Count, sampled}, toCell(processors)}},
        {{"series", msg("Samples"), cpuTable(std::move(rows)), sampled},
         {"threads", msg("Busy share of each thread (derived)"), threadLoadsTable(std::move(threads)), derived}},
        diagnostics.all()};
}

} // namespace stepscope
