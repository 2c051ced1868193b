#include "core/analysis/resources/Pipeline.h"

#include "core/base/Units.h"

namespace stepscope {
namespace {

constexpr double kNearlyEmpty = 0.25;
constexpr double kNearlyFull = 0.6;
/// A queue that is empty for this share of the batches holds training up.
constexpr double kOftenEmpty = 0.2;

std::vector<PipelineOperatorRow> pipelineOperatorRows(const Rank& rank, const Scope& scope)
{
    const Pipeline& pipeline = rank.resources.pipeline;
    const bool hasSteps = !pipeline.hostQueue.empty() && pipeline.hostQueue.back().timeNs;
    const std::vector<TimeRange> ranges =
        pipeline.operatorsTimed && hasSteps ? pipelineRanges(rank, scope) : std::vector{kAllTime};
    std::map<std::int64_t, std::int64_t> parents;
    for (const PipelineOperator& one : pipeline.operators) {
        for (const std::int64_t child : one.children)
            parents.try_emplace(child, one.id);
    }
    std::vector<PipelineOperatorRow> rows;
    for (const PipelineOperator& one : pipeline.operators) {
        PipelineOperatorRow row{
            rank.number, one.id, one.type, one.workers, {}, one.capacity, meanWithin(one.queue, ranges).average};
        if (parents.contains(one.id))
            row.parentId = parents[one.id];
        if (row.average && one.capacity > 0)
            row.usage = *row.average / static_cast<double>(*one.capacity);
        rows.push_back(std::move(row));
    }
    return rows;
}

/// The device's records have no step of their own. One between steps feeds the next, and one before them all is step
/// 0's.
std::int64_t stepFedAt(const Rank& rank, TimeNs timeNs)
{
    if (const Step* step = rank.stepAt(timeNs))
        return step->number;
    const auto next =
        std::ranges::upper_bound(rank.steps, timeNs, {}, [](const Step& step) { return step.range.startNs; });
    if (next == rank.steps.end())
        return saturatingAdd(rank.steps.back().number, 1);
    return next == rank.steps.begin() ? 0 : next->number;
}

void addQueue(const Rank& rank, bool onDevice, const Scope& scope, PipelineStats& stats)
{
    const Pipeline& pipeline = rank.resources.pipeline;
    const FlatVector<QueueRecord>& records = onDevice ? pipeline.deviceQueue : pipeline.hostQueue;
    if (records.empty())
        return;
    QueueRow queue{rank.number, onDevice ? "device" : "host"};
    const auto offsetNs = onDevice ? 0 : pipeline.offsetNs;
    for (const QueueRecord& record : records) {
        BatchRow batch{rank.number, onDevice, record};
        if (record.timeNs && offsetNs)
            batch.startNs = std::clamp(*record.timeNs + *offsetNs, -kMaxTimeNs, kMaxTimeNs);
        if (onDevice && batch.startNs && !rank.steps.empty())
            batch.record.step = stepFedAt(rank, *batch.startNs);
        if ((scope.steps && !scope.steps->contains(batch.record.step)) ||
            (batch.startNs && !scope.timeOn(rank).contains(*batch.startNs)))
            continue;
        ++queue.samples;
        queue.empty += record.size == 0 ? 1 : 0;
        if (record.capacity)
            queue.full = queue.full.value_or(0) + (record.size == record.capacity ? 1 : 0);
        if (record.waitNs)
            queue.waitNs = saturatingAdd(queue.waitNs.value_or(0), *record.waitNs);
        stats.batches.push_back(batch);
    }
    stats.queues.push_back(std::move(queue));
}

struct Suspect {
    const PipelineOperatorRow* row = nullptr;
    std::optional<double> inputUsage; ///< Of the emptiest queue that feeds it; empty for a source.
};

/// Operators without a queue, such as Repeat, only pass batches on, and are looked through.
std::optional<Suspect> slowestOperator(const std::vector<PipelineOperatorRow>& rows)
{
    std::map<std::int64_t, const PipelineOperatorRow*> byId;
    for (const PipelineOperatorRow& row : rows)
        byId[row.id] = &row;
    const auto consumerOf = [&](const PipelineOperatorRow* row) -> const PipelineOperatorRow* {
        constexpr int kMostPassers = 64; // A damaged file can make a cycle.
        for (int passed = 0; passed < kMostPassers && row->parentId && byId.contains(*row->parentId); ++passed) {
            row = byId[*row->parentId];
            if (row->usage)
                return row;
        }
        return nullptr;
    };
    std::map<const PipelineOperatorRow*, std::optional<double>> inputs;
    for (const PipelineOperatorRow& row : rows) {
        if (const PipelineOperatorRow* consumer = row.usage ? consumerOf(&row) : nullptr)
            inputs[consumer] = std::min(inputs[consumer].value_or(1), *row.usage);
    }
    std::optional<Suspect> best;
    const auto contrast = [](const Suspect& suspect) {
        return suspect.inputUsage.value_or(kNearlyFull) - *suspect.row->usage;
    };
    for (const PipelineOperatorRow& row : rows) {
        const Suspect suspect{&row, inputs[&row]};
        const PipelineOperatorRow* consumer = consumerOf(&row);
        if (!row.usage || *row.usage > kNearlyEmpty || suspect.inputUsage.value_or(1) < kNearlyFull ||
            (consumer != nullptr && consumer->usage >= kNearlyFull))
            continue;
        if (!best || contrast(suspect) > contrast(*best))
            best = suspect;
    }
    return best;
}

Message suspectReason(const Suspect& suspect)
{
    const std::string own = formatPercent(*suspect.row->usage * 100);
    if (suspect.inputUsage) {
        return msg("The queue of %1 (operator %2) is %3 full, while its input is %4 full.", suspect.row->type,
                   suspect.row->id, own, formatPercent(*suspect.inputUsage * 100));
    }
    return msg("%1 (operator %2) is a source, and its queue is only %3 full.", suspect.row->type, suspect.row->id, own);
}

Message emptinessOf(const QueueRow& queue)
{
    return queue.name == "host" ? msg("The host queue was empty for %1 of %2 batches.", queue.empty, queue.samples)
                                : msg("The device queue was empty for %1 of %2 batches.", queue.empty, queue.samples);
}

PipelineVerdict verdictOf(const PipelineStats& stats)
{
    using Kind = PipelineVerdict::Kind;
    std::vector<QueueRow> queues = stats.queues;
    std::erase_if(queues, [](const QueueRow& queue) { return queue.samples == 0; });
    const auto oftenEmpty = [](const QueueRow& queue) {
        return static_cast<double>(queue.empty) >= kOftenEmpty * static_cast<double>(queue.samples);
    };
    const auto suspect = slowestOperator(stats.operators);
    const auto slowest = suspect ? std::optional(*suspect->row) : std::nullopt;
    const auto both = [](const Message& first, const Message& second) { return msg("%1 %2", first, second); };

    // Training takes from the last queue.
    if (!queues.empty() && !oftenEmpty(queues.back())) {
        return {Kind::KeepsUp, slowest, msg("Input is not the bottleneck"),
                suspect ? msg("%1 The slowest stage would limit it first: %2", emptinessOf(queues.back()),
                              suspectReason(*suspect))
                        : emptinessOf(queues.back())};
    }
    if (queues.size() == 2 && !oftenEmpty(queues.front()))
        return {Kind::Transfer, slowest, msg("The transfer to the device is the bottleneck"),
                both(emptinessOf(queues[0]), emptinessOf(queues[1]))};
    if (suspect) {
        return {Kind::Operator, slowest, msg("%1 is the bottleneck", suspect->row->type),
                queues.empty() ? suspectReason(*suspect) : both(emptinessOf(queues.back()), suspectReason(*suspect))};
    }
    if (!queues.empty())
        return {Kind::Starved,
                {},
                msg("Input is the bottleneck"),
                both(emptinessOf(queues.back()), msg("No one operator stands out."))};
    return {Kind::Unknown,
            {},
            msg("No bottleneck shows"),
            msg("No operator has an empty queue behind a full one, and no batches were recorded here.")};
}

struct VerdictRow {
    int rank = 0;
    PipelineVerdict verdict;
};

Table verdictsTable(std::vector<VerdictRow> rows)
{
    static constexpr std::string_view kKeys[] = {"unknown", "none", "operator", "transfer", "input"};
    return TableOf(std::move(rows))
        .add("rank", msg("Rank"), CellKind::Number, &VerdictRow::rank)
        .add(
            "kind", msg("Kind"), CellKind::Text, [](const VerdictRow& row) { return kKeys[indexOf(row.verdict.kind)]; },
            Audience::Scripts)
        .add(
            "op_id", msg("Operator"), CellKind::Number,
            [](const VerdictRow& row) { return row.verdict.slowest ? Cell(row.verdict.slowest->id) : Cell(); },
            Audience::Scripts)
        .add("title", msg("Finding"), CellKind::Text, [](const VerdictRow& row) { return row.verdict.headline; })
        .add("detail", msg("Why"), CellKind::Text, [](const VerdictRow& row) { return row.verdict.reason; })
        .build();
}

} // namespace

std::vector<TimeRange> pipelineRanges(const Rank& rank, const Scope& scope)
{
    const Pipeline& pipeline = rank.resources.pipeline;
    const TimeRange limit = scope.time && pipeline.offsetNs
                                ? scope.timeOn(rank).intersected(kAllTime).shifted(-*pipeline.offsetNs)
                                : kAllTime;
    std::vector<TimeRange> ranges;
    TimeNs startNs = kAllTime.startNs;
    std::int64_t step = 0;
    const auto endStepAt = [&](TimeNs endNs) {
        const TimeRange range = limit.intersected({std::exchange(startNs, endNs), endNs});
        if (range.empty() || (scope.steps && !scope.steps->contains(step)))
            return;
        if (!ranges.empty() && ranges.back().endNs == range.startNs)
            ranges.back().endNs = range.endNs;
        else
            ranges.push_back(range);
    };
    for (const QueueRecord& record : pipeline.hostQueue) {
        if (record.timeNs) {
            endStepAt(*record.timeNs);
            step = record.step;
        }
    }
    endStepAt(kAllTime.endNs);
    return ranges;
}

SampleMean meanWithin(const Counter& series, std::span<const TimeRange> ranges)
{
    SampleMean mean;
    double sum = 0;
    for (const TimeRange range : ranges) {
        for (std::size_t at = series.firstFrom(range.startNs), last = series.firstFrom(range.endNs); at < last;
             ++at, ++mean.samples)
            sum += series.samples[at].value;
    }
    if (mean.samples > 0)
        mean.average = sum / static_cast<double>(mean.samples);
    return mean;
}

bool hasPipeline(const Rank& rank)
{
    const Pipeline& pipeline = rank.resources.pipeline;
    return !pipeline.operators.empty() || !pipeline.hostQueue.empty() || !pipeline.deviceQueue.empty();
}

PipelineStats pipelineStats(const Rank& rank, const Scope& scope)
{
    PipelineStats stats{pipelineOperatorRows(rank, scope)};
    addQueue(rank, false, scope, stats);
    addQueue(rank, true, scope, stats);
    stats.verdict = verdictOf(stats);
    return stats;
}

Message howToRecordPipeline()
{
    return msg(
        "MindSpore records it with Profiler(data_process=True). For PyTorch, the device's waits for the DataLoader are the gaps with the cause “data loading”.");
}

Table pipelineOperatorsTable(std::vector<PipelineOperatorRow> rows)
{
    using Row = PipelineOperatorRow;
    return TableOf(std::move(rows))
        .add("rank", msg("Rank"), CellKind::Number, &Row::rank)
        .add("op_id", msg("Id"), CellKind::Number, &Row::id)
        .add("type", msg("Operator"), CellKind::Text, &Row::type)
        .add("workers", msg("Workers"), CellKind::Count, &Row::workers)
        .add("parent_id", msg("Feeds"), CellKind::Number, &Row::parentId)
        .add("queue_capacity", msg("Capacity"), CellKind::Count, &Row::capacity)
        .add("queue_average", msg("Average size"), CellKind::Real, &Row::average)
        .add("queue_usage", msg("Queue use"), CellKind::Fraction, &Row::usage)
        .build();
}

Table queuesTable(std::vector<QueueRow> rows)
{
    return TableOf(std::move(rows))
        .add("rank", msg("Rank"), CellKind::Number, &QueueRow::rank)
        .add("name", msg("Queue"), CellKind::Text, &QueueRow::name)
        .add("samples", msg("Batches"), CellKind::Count, &QueueRow::samples)
        .add("empty", msg("Empty"), CellKind::Count, &QueueRow::empty)
        .add("full", msg("Full"), CellKind::Count, &QueueRow::full)
        .add("wait_ns", msg("Wait"), CellKind::Duration, &QueueRow::waitNs)
        .build();
}

Table batchesTable(std::vector<BatchRow> rows)
{
    return TableOf(std::move(rows))
        .add("rank", msg("Rank"), CellKind::Number, &BatchRow::rank)
        .add("queue", msg("Queue"), CellKind::Text,
             [](const BatchRow& row) { return row.onDevice ? "device" : "host"; })
        .add("step", msg("Step"), CellKind::Number, [](const BatchRow& row) { return row.record.step; })
        .add("start_ns", msg("Start"), CellKind::Instant, &BatchRow::startNs)
        .add("size", msg("Queue size"), CellKind::Count, [](const BatchRow& row) { return row.record.size; })
        .add("wait_ns", msg("Wait"), CellKind::Duration, [](const BatchRow& row) { return row.record.waitNs; })
        .add("push_ns", msg("Transfer"), CellKind::Duration, [](const BatchRow& row) { return row.record.pushNs; })
        .leadsTo([](const BatchRow& row) -> std::optional<Target> {
            if (!row.startNs)
                return {};
            const TimeNs lengthNs = std::clamp<TimeNs>(row.onDevice ? row.record.waitNs.value_or(0) : 0, 1, kMaxTimeNs);
            return Target{row.rank, {*row.startNs, *row.startNs + lengthNs}};
        })
        .build();
}

Report pipelineReport(const RankSet& ranks, const Scope& scope, const Job& job)
{
    PipelineStats all;
    std::vector<VerdictRow> verdicts;
    ranks.forEach(job, [&](const RankPtr& rank) {
        if (!hasPipeline(*rank))
            return;
        PipelineStats stats = pipelineStats(*rank, scope);
        std::ranges::move(stats.operators, std::back_inserter(all.operators));
        std::ranges::move(stats.queues, std::back_inserter(all.queues));
        std::ranges::move(stats.batches, std::back_inserter(all.batches));
        verdicts.push_back({rank->number, std::move(stats.verdict)});
    });
    Diagnostics diagnostics;
    if (verdicts.empty())
        diagnostics.info("no-pipeline", {},
                         msg("The profile has no record of the data pipeline. %1", howToRecordPipeline()));
    return {{},
            {{"ops", msg("Operators"), pipelineOperatorsTable(std::move(all.operators))},
             {"queues", msg("Queues"), queuesTable(std::move(all.queues))},
             {"bottlenecks", msg("Bottleneck"), verdictsTable(std::move(verdicts))},
             {"batches", msg("Batches"), batchesTable(std::move(all.batches)), Audience::Scripts}},
            diagnostics.all()};
}

} // namespace stepscope
