#include "core/analysis/ranks/Schedule.h"

#include "core/base/Median.h"

namespace stepscope {
namespace {

/// In the middle one of the steps that are judged.
std::vector<const Collective*> transfersOf(const RankRow& row, const CommunicationStats& communication)
{
    std::vector<const Collective*> transfers;
    for (const Collective& each : communication.rowsOf(row.rank)) {
        if (each.isOfPipeline && each.step == row.steps[row.steps.size() / 2])
            transfers.push_back(&each);
    }
    return transfers;
}

StageRow stageRowOf(std::vector<const RankRow*> rows, const CommunicationStats& communication)
{
    StageRow stage{rows[0]->stage};
    std::vector<TimeNs> stepsNs;
    std::vector<TimeNs> computesNs;
    for (const RankRow* row : rows) {
        stage.ranks.push_back(row->rank);
        stepsNs.push_back(row->stepNs);
        if (row->computeNs)
            computesNs.push_back(*row->computeNs);
    }
    stage.stepNs = medianOf(stepsNs);
    if (!computesNs.empty())
        stage.computeNs = medianOf(computesNs);
    if (std::ranges::any_of(rows, [](const RankRow* row) { return row->bubbleNs.has_value(); }))
        std::erase_if(rows, [](const RankRow* row) { return !row->bubbleNs; });
    std::ranges::stable_sort(rows, {}, &RankRow::bubbleNs);
    const RankRow& typical = *rows[(rows.size() - 1) / 2];
    stage.typicalRank = typical.rank;
    stage.bubbleNs = typical.bubbleNs;
    for (const Collective* transfer : transfersOf(typical, communication)) {
        if (transfer->fullWaitNs && typical.bubbleNs)
            stage.transferNs =
                saturatingAdd(stage.transferNs.value_or(0), *transfer->durationNs - *transfer->fullWaitNs);
    }
    return stage;
}

/// The first stage sends each micro-batch once, and the last receives it once. Where a send and a receive are one
/// call, the calls of the warm-up and the cool-down come on top.
std::optional<std::int64_t> microBatchesOf(std::vector<const Collective*> transfers, bool isFirst, int stageCount)
{
    // Shapes may be sent ahead of the tensors.
    std::int64_t largest = 0;
    std::set<std::optional<int>> peers;
    for (const Collective* transfer : transfers) {
        largest = std::max(largest, transfer->bytes.value_or(0));
        peers.insert(transfer->peer);
    }
    std::erase_if(transfers, [&](const Collective* each) { return each->bytes > 0 && each->bytes < largest / 64; });
    peers.erase(std::nullopt);
    if (transfers.empty() || peers.size() > 1) // The ends of an interleaved pipeline have two neighbours.
        return {};
    const auto countOf = [&](CollectiveKind kind) { return std::ranges::count(transfers, kind, &Collective::kind); };
    const std::int64_t both = countOf(CollectiveKind::SendReceive);
    std::int64_t count = both + countOf(isFirst ? CollectiveKind::Send : CollectiveKind::Receive);
    if (both == std::ssize(transfers))
        count = isFirst ? std::max(both - (stageCount - 1), both / 2) : both - 1;
    return count > 0 ? std::optional(count) : std::nullopt;
}

std::optional<int> stageCountOf(const Schedule& schedule, const CommunicationStats& communication)
{
    for (const Group& group : communication.groups) {
        if (group.parallelism == Parallelism::Pipeline && group.ranks.size() > 1 && !group.isDisputed)
            return static_cast<int>(group.ranks.size());
    }
    const std::optional<int> last = schedule.stages.back().stage;
    return last > 0 && communication.missingRanks.empty() ? std::optional(*last + 1) : std::nullopt;
}

} // namespace

std::optional<double> StageRow::bubblePercent() const
{
    if (!bubbleNs || stepNs <= 0)
        return {};
    return 100 * static_cast<double>(*bubbleNs) / static_cast<double>(stepNs);
}

std::optional<double> Schedule::explainedPercent() const
{
    if (!stageCount || !microBatches)
        return {};
    return 100.0 * (*stageCount - 1) / static_cast<double>(*microBatches + *stageCount - 1);
}

const StageRow* Schedule::idlest() const
{
    const auto most = std::ranges::max_element(stages, {}, &StageRow::bubbleNs);
    return most != stages.end() && most->bubbleNs ? &*most : nullptr;
}

const StageRow* Schedule::heavy() const
{
    const auto most = std::ranges::max_element(stages, {}, &StageRow::computeNs);
    std::vector<TimeNs> othersNs;
    for (const StageRow& stage : stages) {
        if (&stage != &*most && stage.stage && stage.computeNs)
            othersNs.push_back(*stage.computeNs);
    }
    if (othersNs.empty() || !most->stage)
        return nullptr;
    const TimeNs usualNs = medianOf(othersNs);
    return *most->computeNs > saturatingAdd(usualNs, usualNs / 10) ? &*most : nullptr;
}

std::vector<const RankRow*> pipelineOf(int rank, const RankComparison& comparison)
{
    std::vector<const RankRow*> rows{comparison.rowOf(rank)};
    std::set<int> reached{rank};
    for (std::size_t next = 0; next < rows.size(); ++next) {
        for (const Collective& each : comparison.communication.rowsOf(rows[next]->rank)) {
            if (each.isOfPipeline && each.peer && reached.insert(*each.peer).second &&
                comparison.rowOf(*each.peer) != nullptr)
                rows.push_back(comparison.rowOf(*each.peer));
        }
    }
    std::ranges::sort(rows, {}, [](const RankRow* row) { return std::pair(row->stage, row->rank); });
    return rows;
}

Intervals drainsOf(int rank, const RankComparison& comparison)
{
    const CommunicationStats& communication = comparison.communication;
    Intervals drains;
    if (comparison.rowOf(rank) == nullptr)
        return drains;
    const ExposedTime& own = communication.exposed.at(rank);
    for (const RankRow* other : pipelineOf(rank, comparison)) {
        const TimeNs shiftNs =
            saturatingAdd(communication.skews.at(other->rank).shiftNs(), -communication.skews.at(rank).shiftNs());
        const std::map<std::int64_t, TimeNs>& endsNs = communication.exposed.at(other->rank).workEndsNs;
        for (const StepRow& row : own.steps) {
            if (const std::int64_t step = row.step.number; endsNs.contains(step) && own.workEndsNs.contains(step))
                drains.push_back(
                    row.step.range.intersected({own.workEndsNs.at(step), saturatingAdd(endsNs.at(step), shiftNs)}));
        }
    }
    unite(drains);
    return drains;
}

Schedule scheduleOf(const RankComparison& comparison)
{
    std::map<std::optional<int>, std::vector<const RankRow*>> byStage;
    for (const RankRow& row : comparison.rows) {
        if (row.stage || row.bubbleNs)
            byStage[row.stage].push_back(&row);
    }
    Schedule schedule;
    for (const auto& [stage, rows] : byStage)
        schedule.stages.push_back(stageRowOf(rows, comparison.communication));
    if (schedule.stages.empty())
        return schedule;
    schedule.stageCount = stageCountOf(schedule, comparison.communication);
    for (const StageRow& stage : schedule.stages) {
        if (schedule.stageCount && !schedule.microBatches && stage.bubbleNs &&
            (stage.stage == 0 || stage.stage == *schedule.stageCount - 1)) {
            schedule.microBatches =
                microBatchesOf(transfersOf(*comparison.rowOf(stage.typicalRank), comparison.communication),
                               stage.stage == 0, *schedule.stageCount);
        }
    }
    return schedule;
}

} // namespace stepscope
