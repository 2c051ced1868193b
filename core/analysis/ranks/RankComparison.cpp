#include "core/analysis/ranks/RankComparison.h"

#include "core/analysis/ranks/Outliers.h"
#include "core/base/Median.h"

namespace stepscope {
namespace {

/// The sound ones; of a server's, those of the kind that takes most of the time.
std::vector<StepRow> stepsToCompare(const Rank& rank, const Scope& scope)
{
    std::vector<StepRow> steps = soundSteps(stepRows(rank, scope));
    const StepKind kind = mainKindOf(steps);
    std::erase_if(steps, [&](const StepRow& row) { return row.step.iteration.kind != kind; });
    return steps;
}

/// A step, or all the work of a rank without steps.
struct Span {
    std::optional<std::int64_t> step;
    TimeRange range;
    Breakdown parts;
};

struct Gathered {
    RankRow row;
    std::vector<Span> spans;
};

Gathered gather(const Rank& rank, const Scope& scope, const std::vector<StepRow>& steps)
{
    Gathered gathered{{.rank = rank.number}};
    for (const StepRow& step : steps)
        gathered.spans.push_back({step.step.number, step.step.range, step.parts});
    if (rank.steps.empty() && steps.empty() && !scope.steps) {
        if (const WholeRow whole = wholeRow(rank, scope); whole.span)
            gathered.spans.push_back({std::nullopt, *whole.span, whole.parts});
    }
    if (!gathered.spans.empty() && (steps.empty() || steps[0].hasStart))
        gathered.row.target = Target{rank.number, gathered.spans[gathered.spans.size() / 2].range};
    gathered.row.hasOnlyFirstStep =
        steps.size() == 1 && !rank.steps.empty() && steps[0].step.number == rank.steps[0].number;
    return gathered;
}

/// Collectives on the host leave the device idle, but are no fault of the host's.
void fillParts(RankRow& row, const std::vector<Span>& spans, const CommunicationStats& communication)
{
    constexpr std::array kParts{&RankRow::computeNs, &RankRow::transferNs, &RankRow::waitNs, &RankRow::bubbleNs,
                                &RankRow::idleNs};
    std::array<std::vector<std::optional<TimeNs>>, kParts.size()> values;
    std::vector<TimeNs> stepsNs;
    const auto bounded = [](TimeNs timeNs) { return std::clamp<TimeNs>(timeNs, 0, kMaxTimeNs / 4); };
    for (const Span& span : spans) {
        const RankStepCommunication* found = communication.of(row.rank, span.step);
        const RankStepCommunication total = found != nullptr ? *found : RankStepCommunication();
        RankRow step{.computeNs = span.parts.computeNs, .waitNs = total.exposedWaitNs, .bubbleNs = total.bubbleNs};
        const TimeNs onHostNs = std::min(total.onHostNs, bounded(span.parts.idleNs.value_or(0)));
        if (span.parts.idleNs)
            step.idleNs = bounded(*span.parts.idleNs) - onHostNs;
        if (onHostNs > 0)
            step.waitNs = bounded(step.waitNs.value_or(0)) + std::min(total.hostWaitNs, onHostNs);
        if (span.parts.exposedCommunicationNs) {
            step.transferNs = bounded(bounded(*span.parts.exposedCommunicationNs) + onHostNs -
                                      bounded(step.waitNs.value_or(0)) - bounded(step.bubbleNs.value_or(0)));
        }
        for (std::size_t part = 0; part < kParts.size(); ++part) {
            if (step.*kParts[part])
                values[part].push_back(step.*kParts[part]);
        }
        stepsNs.push_back(span.range.durationNs());
        row.steps.push_back(span.step);
    }
    row.stepNs = medianOf(stepsNs);
    for (std::size_t part = 0; part < kParts.size(); ++part)
        row.*kParts[part] = values[part].empty() ? std::nullopt : medianOf(values[part]);
}

std::optional<int> indexIn(Parallelism parallelism, int rank, const CommunicationStats& communication)
{
    for (const std::size_t index : communication.members.at(rank).groups) {
        const Group& group = communication.groups[index];
        if (group.parallelism != parallelism || group.ranks.size() < 2 || group.isDisputed)
            continue;
        if (const auto own = std::ranges::find(group.ranks, rank); own != group.ranks.end())
            return static_cast<int>(own - group.ranks.begin());
    }
    return {};
}

bool knowsAllWaits(const RankComparison& comparison)
{
    const auto hidesNoWait = [](const Collective& each) {
        return !each.step || each.fullWaitNs || (!each.isTransfer() && !mayEndTogether(each));
    };
    return comparison.communication.missingRanks.empty() &&
           std::ranges::all_of(comparison.communication.rows, hidesNoWait) &&
           std::ranges::all_of(comparison.rows, [](const RankRow& row) { return row.waitNs.has_value(); });
}

} // namespace

std::string_view slownessKey(Slowness slowness)
{
    constexpr std::array<std::string_view, 6> kKeys{"",          "slow device", "more work", "more compute",
                                                    "slow host", "slow link"};
    return kKeys[indexOf(slowness)];
}

Message slownessTitle(Slowness slowness)
{
    static const std::array kTitles{Message(),           msg("slow device"), msg("more work"),
                                    msg("more compute"), msg("slow host"),   msg("slow link")};
    return kTitles[indexOf(slowness)];
}

const RankRow* RankComparison::rowOf(int rank) const
{
    const auto row = std::ranges::lower_bound(rows, rank, {}, &RankRow::rank);
    return row != rows.end() && row->rank == rank ? &*row : nullptr;
}

Lateness typicalLateness(const Straggler& straggler, const RankRow& row)
{
    std::vector<TimeNs> causedNs;
    std::vector<TimeNs> delaysNs;
    for (const std::optional<std::int64_t>& step : row.steps) {
        const auto known = straggler.bySteps.find(step);
        const Lateness lateness = known == straggler.bySteps.end() ? Lateness() : known->second;
        causedNs.push_back(lateness.causedWaitNs);
        delaysNs.push_back(lateness.delayNs);
    }
    return {medianOf(causedNs), medianOf(delaysNs)};
}

RankComparison compareRanks(const RankSet& ranks, const Scope& scope, const Job& job)
{
    std::vector<Gathered> gathered;
    std::map<int, KernelTimes> kernels;
    Diagnostics diagnostics;
    RankComparison comparison;
    comparison.communication = communicationStats(ranks, scope, job, [&](const Rank& rank) {
        const std::vector<StepRow> steps = stepsToCompare(rank, scope);
        gathered.push_back(gather(rank, scope, steps));
        kernels[rank.number] = ranks.numbers().size() > 1 ? KernelTimes(rank, steps, job) : KernelTimes();
        diagnostics.add(caveatsOfSteps(rank, scope));
    });
    const CommunicationStats& communication = comparison.communication;
    std::map<int, const Straggler*> stragglers;
    for (const Straggler& straggler : communication.stragglers)
        stragglers[straggler.rank] = &straggler;
    for (auto& [row, spans] : gathered) {
        if (spans.empty())
            continue;
        fillParts(row, spans, communication);
        row.stage = communication.members.at(row.rank).stage;
        row.tensorIndex = indexIn(Parallelism::Tensor, row.rank, communication);
        row.dataIndex = indexIn(Parallelism::Data, row.rank, communication);
        if (stragglers.contains(row.rank))
            row.lateness = typicalLateness(*stragglers[row.rank], row);
        comparison.rows.push_back(std::move(row));
    }
    findOutliers(comparison.rows, kernels, knowsAllWaits(comparison));
    // What a rank lost, or holds of another job, makes it differ.
    for (RankRow& row : comparison.rows) {
        const Member& member = communication.members.at(row.rank);
        row.isOutlier = row.isOutlier && !member.isIncomplete && !member.isClaimedTwice;
    }
    for (const Diagnostic& diagnostic : communication.diagnostics) {
        if (std::ranges::count(diagnostics.all(), diagnostic.code, &Diagnostic::code) == 0)
            diagnostics.add(diagnostic);
    }
    if (std::ranges::any_of(comparison.rows,
                            [](const RankRow& row) { return !row.waitNs && row.transferNs > row.stepNs / 100; }))
        diagnostics.info("unknown-waits", {},
                         msg("The waits of some ranks are unknown. Their transfer time includes them."));
    comparison.diagnostics = diagnostics.all();
    return comparison;
}

} // namespace stepscope
