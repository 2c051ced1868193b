#include "core/analysis/advice/Rules.h"
#include "core/analysis/ranks/Schedule.h"
#include "core/analysis/ranks/WaitedFor.h"
#include "core/base/Median.h"
#include "core/base/Units.h"

#include <fmt/format.h>

namespace stepscope::advice {
namespace {

/// The cause of idle time that a rank has most of beyond the others of its stage.
std::optional<GapCause> causeOfExcess(const RankRow& own, const RankComparison& ranks, const IdleByRank& idle)
{
    if (!idle.contains(own.rank))
        return {};
    std::optional<GapCause> largest;
    TimeNs largestNs = own.excessNs / 2;
    for (const auto& [cause, ownNs] : idle.at(own.rank)) {
        std::vector<TimeNs> othersNs;
        for (const RankRow& row : ranks.rows) {
            if (const auto other = idle.find(row.rank); other != idle.end() && &row != &own && row.stage == own.stage)
                othersNs.push_back(other->second.contains(cause) ? other->second.at(cause) : 0);
        }
        if (!othersNs.empty() && ownNs - medianOf(othersNs) > largestNs) {
            largest = cause;
            largestNs = ownNs - medianOf(othersNs);
        }
    }
    return largest == GapCause::Unknown || largest == GapCause::Unrecorded ? std::nullopt : largest;
}

/// Says why a rank that was read is slow, and what to do about it.
void explain(Finding& finding, const RankRow& own, const RankComparison& ranks, const IdleByRank& idle)
{
    const std::string excess = formatDuration(own.excessNs);
    Message why;
    switch (own.excessNs > *finding.savingNs / 10 ? own.slowness : Slowness::None) {
    case Slowness::SlowDevice:
        why =
            own.hasShapes
                ? msg("It has a slow device: the same kernels on the same shapes take %1 longer a step than on its like.",
                      excess)
                : msg("It seems to have a slow device: the same kernels take %1 longer a step than on its like. Shapes were not recorded, so they may also have more to do.",
                      excess);
        finding.fix = msg(
            "Check that device's clock, temperature, power limit and memory errors, and what else runs on it. If it stays slow, replace its node.");
        break;
    case Slowness::MoreWork:
        why = msg("It has more work: more kernels or larger shapes make it compute %1 longer a step than its like.",
                  excess);
        finding.fix = msg(
            "Even out the ranks' shares: balance the lengths of their samples, the load of their experts, and what only this rank does.");
        break;
    case Slowness::MoreCompute:
        why = msg(
            "It computes %1 longer a step than its like. Without their kernels, a slow device cannot be told from more work.",
            excess);
        break;
    case Slowness::SlowHost:
        why = msg("It has a slow host: its device is idle for %1 longer a step than its like.", excess);
        if (const std::optional<GapCause> cause = causeOfExcess(own, ranks, idle))
            why = joined(why, msg("Most of that has the cause “%1”.", causeTitle(*cause)));
        finding.fix = msg(
            "Look at that rank's idle gaps. Check its input, the cores that it is bound to, and what else runs on its host.");
        break;
    case Slowness::SlowLink:
        why = msg("It has a slow link: its transfers take %1 longer a step than those of its like.", excess);
        finding.fix = msg(
            "Check the ports, the cables and the switch of that rank for errors, retransmissions and other traffic.");
        break;
    case Slowness::None:
        return;
    }
    finding.detail = joined(finding.detail, why);
    std::vector<int> alike;
    for (const RankRow& row : ranks.rows) {
        if (&row != &own && row.isOutlier && row.slowness == own.slowness)
            alike.push_back(row.rank);
    }
    if (!alike.empty())
        finding.detail = joined(finding.detail, msg("These ranks stand out in the same way: %1.", ranksText(alike)));
}

std::string computeOfStages(const Schedule& schedule)
{
    std::vector<std::string> parts;
    for (const StageRow& stage : schedule.stages) {
        if (stage.stage && stage.computeNs)
            parts.push_back(msg("%1 in stage %2", formatDuration(*stage.computeNs), *stage.stage).text());
    }
    return fmt::format("{}", fmt::join(parts, ", "));
}

Message fixOfBubble(const Schedule& schedule)
{
    constexpr double kWorthMoreBatches = 10;
    Message moreBatches = msg("Use more micro-batches in a step, or fewer stages, or an interleaved schedule.");
    if (const StageRow* heavy = schedule.heavy()) {
        const Message rebalance = msg("Rebalance the stages: move layers from stage %1 to the others.", *heavy->stage);
        return schedule.explainedPercent() < kWorthMoreBatches && schedule.microBatches
                   ? rebalance
                   : joined(rebalance, moreBatches);
    }
    const auto isKnown = [](const StageRow& stage) { return stage.stage && stage.computeNs; };
    if (std::ranges::count_if(schedule.stages, isKnown) < schedule.stageCount.value_or(INT32_MAX))
        return joined(moreBatches, msg("Profile a rank of each stage, to see whether they are balanced."));
    return moreBatches;
}

/// The longest waits of a rank's pipeline.
std::vector<Target> bubblesOf(const RankRow& row, const CommunicationStats& communication)
{
    constexpr std::size_t kMost = 10;
    std::vector<const Collective*> transfers;
    for (const Collective& each : communication.rowsOf(row.rank)) {
        if (each.isOfPipeline && each.fullWaitNs > 0 && each.startNs && each.step == row.steps[row.steps.size() / 2])
            transfers.push_back(&each);
    }
    std::ranges::stable_sort(transfers, std::greater(), &Collective::fullWaitNs);
    std::vector<Target> targets;
    for (std::size_t index = 0; index < std::min(kMost, transfers.size()); ++index)
        targets.push_back(*transfers[index]->target());
    return targets;
}

} // namespace

std::optional<JobFinding> straggler(const RankComparison& ranks, const IdleByRank& idle)
{
    const std::optional<WaitedFor> waited = waitedFor(ranks);
    if (!waited)
        return {};
    const Straggler& late = waited->straggler;
    const RankRow* own = ranks.rowOf(late.rank);
    Finding finding{
        .rule = "straggler",
        .rank = late.rank,
        .title = titleOf(*waited),
        .detail = msg("It causes %1 of the wait among the profiled ranks.", formatPercent(100 * waited->share)),
        .fix = msg(
            "Compare that rank with another. Even out its share of the data, and check its device and what else runs on its host."),
        .savingNs = waited->costNs};
    if (waited->lateStartNs > 0) {
        finding.detail = msg(
            "Its step is %1 shorter than that of a rank that waits for it. Profilers rarely start together, so this may happen only once.",
            formatDuration(waited->lateStartNs));
        finding.fix = msg("Record several steps, and judge the later ones.");
        finding.savingNs = 0;
        finding.onceNs = waited->costNs;
    } else if (own != nullptr) {
        explain(finding, *own, ranks, idle);
    } else {
        finding.detail =
            msg("Sub-tasks wait for it for up to %2 a step, which is %3 of all their waits. The ranks that wait: %1.",
                ranksText({late.waiters.begin(), late.waiters.end()}), formatDuration(waited->costNs),
                formatPercent(100 * waited->share));
        finding.fix =
            late.isProfiled
                ? msg("Select rank %1 too, to see why it is late.", late.rank)
                : msg("Fetch or record the profile of rank %1, to see why it is late. It may itself wait for another rank.",
                      late.rank);
    }
    for (const std::optional<Target>& target : {late.worstWait, late.worst}) {
        if (target)
            finding.evidence.push_back(*target);
    }
    return JobFinding{std::move(finding), (own != nullptr ? own : ranks.rowOf(waited->longestWaiter))->stepNs};
}

std::optional<JobFinding> slowLink(const RankComparison& ranks, const std::optional<SlowLink>& link)
{
    if (!link)
        return {};
    const LinkRecord& record = link->row.link;
    const RankRow& row = *ranks.rowOf(link->row.rank);
    const std::string rate = formatRate(*bytesEachSecond(static_cast<double>(record.bytes), record.transitNs), "B/s");
    const std::string usual = formatRate(link->usualBytesPerSecond, "B/s");
    Finding finding{
        "slow link",
        row.rank,
        msg("The link from rank %1 to rank %2 is slow", record.source, record.target),
        record.transport == kPairedSends
            ? msg("Its sends reach %1, where like sends between the same stages reach %2.", rate, usual)
            : msg("It carries %1 over %2, where like links carry %3 at like sizes.", rate, record.transport, usual),
        msg("Check the ports, the cable and the switch between ranks %1 and %2 for errors, retransmissions and other traffic.",
            record.source, record.target),
    };
    if (!record.isGlobal) {
        finding.title = msg("A link of rank %1 is slow", row.rank);
        finding.fix = msg(
            "Its ends are the numbers %1 and %2 within a group whose members are not recorded. Find those ranks, and check the ports, the cable and the switch between them.",
            record.source, record.target);
    }
    // What compute hides costs nothing. The link is still worth a look.
    if (const TimeNs savingNs = std::min(link->lossNs, row.transferNs.value_or(row.stepNs));
        savingNs >= row.stepNs / 100)
        finding.savingNs = savingNs;
    if (row.target)
        finding.evidence.push_back(*row.target);
    return JobFinding{std::move(finding), row.stepNs};
}

std::optional<JobFinding> slowCollective(const RankComparison& ranks, const std::optional<SlowLink>& link)
{
    const std::optional<SlowCollectives> slow = slowestCollectives(ranks, link);
    if (!slow)
        return {};
    const Message group = ranks.communication.groups[slow->longest.groupIndex].title();
    const std::string_view kind = collectiveKey(slow->longest.kind);
    const std::string size = formatBytes(slow->bytes);
    const std::string rate = formatRate(slow->busBytesPerSecond, "B/s");
    Finding finding{.rule = "slow collective",
                    .rank = slow->longest.rank,
                    .title = msg("Collectives are slow in the group %1", group),
                    .savingNs = slow->lossNs};
    switch (slow->fault) {
    case SlowCollectives::Fault::BelowItsLike:
        finding.detail = msg("Its %1 of %2 has a bus bandwidth of %3, where like groups have %4.", kind, size, rate,
                             formatRate(slow->usualBytesPerSecond, "B/s"));
        finding.fix = msg(
            "One slow link slows a whole group. Test the links between its ranks, and check that they are placed on the nodes as the other groups are.");
        break;
    case SlowCollectives::Fault::LowBandwidth:
        finding.detail = msg("Its %1 of %2 has a bus bandwidth of only %3, waits aside.", kind, size, rate);
        finding.fix = msg(
            "Check that the group uses the fast interconnect rather than sockets or the host's memory, and test its links.");
        break;
    case SlowCollectives::Fault::SmallMessages:
        finding.title = msg("The group %1 sends many small messages", group);
        finding.detail =
            msg("It runs %1 collectives a step, of %2 on average. Their time is latency, at a bus bandwidth of %3.",
                slow->count, size, rate);
        finding.fix = msg("Fuse the messages that do not depend on each other into fewer, larger ones.");
        break;
    case SlowCollectives::Fault::Retransmissions:
        finding.title = msg("Transfers are sent again in the group %1", group);
        finding.detail = msg("Its %1 is marked as retried, or takes longer than the network's timeout.", kind);
        finding.fix = msg(
            "Check the group's links and switches for lost packets, and that flow control is set alike on all of them.");
        break;
    }
    if (const std::optional<Target> target = slow->longest.target())
        finding.evidence.push_back(*target);
    return JobFinding{std::move(finding), ranks.rowOf(slow->longest.rank)->stepNs};
}

std::optional<JobFinding> pipelineBubble(const RankComparison& ranks)
{
    const Schedule schedule = scheduleOf(ranks);
    const StageRow* idlest = schedule.idlest();
    if (idlest == nullptr)
        return {};
    const RankRow& row = *ranks.rowOf(idlest->typicalRank);
    const std::string bubble = formatDuration(*row.bubbleNs);
    Finding finding{.rule = "pipeline bubble",
                    .rank = row.rank,
                    .title = msg("The stages of the pipeline wait for each other"),
                    .detail = idlest->stage
                                  ? msg("Stage %1 waits for other stages for %2 a step.", *idlest->stage, bubble)
                                  : msg("Rank %1 waits in its sends and receives for %2 a step.", row.rank, bubble),
                    .fix = fixOfBubble(schedule),
                    .savingNs = row.bubbleNs,
                    .evidence = bubblesOf(row, ranks.communication)};
    if (const std::optional<double> percent = schedule.explainedPercent()) {
        finding.detail =
            joined(finding.detail,
                   msg("With %1 equal stages and a micro-batch count of %2, the schedule would leave %3 of the step.",
                       *schedule.stageCount, *schedule.microBatches, formatPercent(*percent)));
    }
    if (const StageRow* heavy = schedule.heavy()) {
        finding.title = msg("The pipeline waits for stage %1, which computes longest", *heavy->stage);
        finding.detail = joined(finding.detail, msg("Compute takes %1.", computeOfStages(schedule)));
    }
    return JobFinding{std::move(finding), row.stepNs};
}

} // namespace stepscope::advice
