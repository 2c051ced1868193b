#include "core/analysis/ranks/StageLanes.h"

#include "core/analysis/shared/Origins.h"

namespace stepscope {
namespace {

constexpr auto kActivityCount = indexOf(StageActivity::Collective) + 1;
using RangesByActivity = std::array<Intervals, kActivityCount>;

StageActivity activityOf(Phase phase)
{
    switch (phase) {
    case Phase::Forward:
        return StageActivity::Forward;
    case Phase::Backward:
    case Phase::Recompute:
        return StageActivity::Backward;
    case Phase::Optimizer:
        return StageActivity::Optimizer;
    default:
        return StageActivity::Compute;
    }
}

void addKernels(const Rank& rank, TimeRange window, RangesByActivity& ranges, const Job& job)
{
    Origins origins(rank);
    for (const Track& track : rank.tracks) {
        if (!track.has(Role::Kernel))
            continue;
        for (const Slice& slice : track.slices) {
            job.check();
            if (rank.role(slice) == Role::Kernel && window.overlaps(slice.range()))
                ranges[indexOf(activityOf(origins.of(track, slice).phase))].push_back(
                    window.intersected(slice.range()));
        }
    }
}

void addCollectives(int rank, std::optional<std::int64_t> step, const CommunicationStats& communication,
                    RangesByActivity& ranges)
{
    for (const Collective& each : communication.rowsOf(rank)) {
        if (each.step != step || !each.startNs)
            continue;
        const TimeRange range = each.range();
        ranges[indexOf(each.isOfPipeline ? StageActivity::Transfer : StageActivity::Collective)].push_back(range);
        if (each.isOfPipeline)
            ranges[indexOf(StageActivity::Bubble)].push_back(each.waitRange());
    }
}

std::vector<StageLane::Piece> piecesOf(RangesByActivity ranges)
{
    std::vector<StageLane::Piece> apart;
    Intervals taken;
    for (std::size_t activity = 0; activity < kActivityCount; ++activity) {
        unite(ranges[activity]);
        for (const TimeRange range : subtracted(ranges[activity], taken))
            apart.push_back({range, static_cast<StageActivity>(activity)});
        taken.append(ranges[activity]);
        unite(taken);
    }
    std::ranges::sort(apart, {}, [](const StageLane::Piece& piece) { return piece.range.startNs; });
    constexpr TimeNs kFinestParts = 4000;
    const TimeNs closeNs = apart.empty() ? 0 : (taken.back().endNs - taken[0].startNs) / kFinestParts;
    std::vector<StageLane::Piece> pieces;
    for (const StageLane::Piece& piece : apart) {
        if (!pieces.empty() && pieces.back().activity == piece.activity &&
            piece.range.startNs - pieces.back().range.endNs <= closeNs)
            pieces.back().range.endNs = piece.range.endNs;
        else
            pieces.push_back(piece);
    }
    return pieces;
}

} // namespace

StageLanes stageLanes(const RankComparison& comparison, std::optional<int> rank, const RankSet& ranks, const Job& job)
{
    const CommunicationStats& communication = comparison.communication;
    const auto merit = [&](const RankRow& row) {
        return std::tuple(row.bubbleNs.has_value(), row.rank == rank, communication.exposed.at(row.rank).hasKernels);
    };
    const auto chosen = std::ranges::max_element(comparison.rows, {}, merit);
    if (chosen == comparison.rows.end() || !chosen->bubbleNs)
        return {};
    StageLanes all{chosen->steps[chosen->steps.size() / 2]};
    std::optional<TimeRange> hull;
    for (const RankRow* row : pipelineOf(chosen->rank, comparison)) {
        StageLane lane{row->stage, row->rank, communication.skews.at(row->rank).shiftNs(),
                       communication.exposed.at(row->rank).hasKernels};
        RangesByActivity ranges;
        addCollectives(row->rank, all.step, communication, ranges);
        if (const RankPtr loaded = lane.hasKernels ? ranks.load(row->rank, job) : nullptr) {
            const Step* step = all.step ? loaded->stepNumbered(*all.step) : nullptr;
            if (step != nullptr || !all.step)
                addKernels(*loaded, step != nullptr ? step->range : kAllTime, ranges, job);
        }
        lane.pieces = piecesOf(std::move(ranges));
        if (lane.pieces.empty())
            continue;
        const auto shifted = [&](TimeNs timeNs) {
            return std::clamp(saturatingAdd(timeNs, lane.shiftNs), -kMaxTimeNs, kMaxTimeNs);
        };
        const TimeRange own{shifted(lane.pieces.front().range.startNs), shifted(lane.pieces.back().range.endNs)};
        hull = hull.value_or(own).united(own);
        all.lanes.push_back(std::move(lane));
    }
    all.range = hull.value_or(TimeRange());
    return all;
}

} // namespace stepscope
