#include "core/analysis/advice/Rules.h"
#include "core/analysis/shared/Statistics.h"
#include "core/base/Units.h"
#include "core/import/vocabulary/Remedies.h"

#include <bit>

namespace stepscope::advice {
namespace {

struct Excess {
    TimeNs timeNs = 0;
    Message what;
};

/// What a rank spends more time on than the median of the others.
Excess largestExcess(int number, const RankDigests& ranks)
{
    const auto excessOf = [&](const std::function<TimeNs(const RankDigest&)>& get) {
        std::vector<TimeNs> others;
        for (const auto& [other, digest] : ranks) {
            if (other != number)
                others.push_back(get(digest));
        }
        return others.empty() ? 0 : get(ranks.at(number)) - medianOf(others);
    };
    Excess largest{excessOf(&RankDigest::computeNs), msg("compute")};
    for (const auto& item : ranks.at(number).idleNs) {
        const GapCause cause = item.first;
        const TimeNs excessNs = excessOf(
            [cause](const RankDigest& digest) { return digest.idleNs.contains(cause) ? digest.idleNs.at(cause) : 0; });
        if (excessNs <= largest.timeNs || cause == GapCause::Unrecorded)
            continue;
        if (cause == GapCause::Unknown)
            largest = {excessNs, msg("idle time")};
        else
            largest = {excessNs, msg("idle time caused by %1", causeTitle(cause))};
    }
    return largest;
}

/// A kernel that only sends and receives may be any of several, which the region around its launch tells.
CollectiveKind kindOf(const Rank& rank, const Slice& collective)
{
    constexpr int kMostLevels = 4;
    SliceId above = collective.launcher;
    for (int level = 0; above != SliceId::None && level < kMostLevels; above = rank.parentOf(above), ++level) {
        if (const CollectiveKind kind = rank.traits(rank.slice(above)).collective; kind != CollectiveKind::Other)
            return kind;
    }
    return rank.traits(collective).collective;
}

/// Gradients are reduced in the later part of a training step; a model that is split over ranks reduces all along.
bool mayReduceGradients(const RankCase& facts, const Slice& collective)
{
    const std::optional<std::size_t> window = facts.windowAt(collective.startNs);
    if (!facts.rank.setup.trains || !window)
        return false;
    const Track* compute = facts.rank.derivedTrack(TrackKind::Compute);
    const TimeRange range = facts.windows[*window];
    const TimeNs computeNs = coveredNs(compute, range);
    for (const DeviceTask& task : facts.activity.device.around(range)) {
        if (task.slice->label == collective.label && task.slice->durationNs > collective.durationNs / 100 &&
            task.slice->startNs >= range.startNs)
            return coveredNs(compute, {range.startNs, task.slice->startNs}) > computeNs / 5;
    }
    return true;
}

/// What a rank's lateness costs in its typical step.
struct Lateness {
    int rank = 0;
    TimeNs causedWaitNs = 0;
    TimeNs delayNs = 0;
};

/// The latest first.
std::vector<Lateness> typicalLateness(const CommunicationStats& stats, const RankDigests& ranks)
{
    std::map<int, std::vector<const RankStepCommunication*>> stepsOfRank;
    for (const RankStepCommunication& total : stats.byRankAndStep) {
        const auto digest = ranks.find(total.rank);
        if (digest != ranks.end() &&
            (total.step ? digest->second.steps.contains(*total.step) : digest->second.steps.empty()))
            stepsOfRank[total.rank].push_back(&total);
    }
    std::vector<Lateness> all;
    for (const auto& [rank, steps] : stepsOfRank) {
        std::vector<TimeNs> causedNs(std::max(steps.size(), ranks.at(rank).steps.size()));
        std::vector<TimeNs> delaysNs(causedNs.size());
        std::ranges::transform(steps, causedNs.begin(), &RankStepCommunication::causedWaitNs);
        std::ranges::transform(steps, delaysNs.begin(), &RankStepCommunication::delayNs);
        all.push_back({rank, medianOf(causedNs), medianOf(delaysNs)});
    }
    std::ranges::stable_sort(all, std::greater(), &Lateness::causedWaitNs);
    return all;
}

double bandwidthOf(const LinkRecord& link)
{
    return static_cast<double>(link.bytes) * 1e9 / static_cast<double>(link.transitNs);
}

} // namespace

CollectiveKind kindOfLongestCollective(const RankCase& facts)
{
    const Slice* longest = nullptr;
    for (const DeviceTask& task : facts.activity.device.around(facts.windows[facts.windows.size() / 2])) {
        if (facts.rank.role(*task.slice) == Role::Collective &&
            (longest == nullptr || task.slice->durationNs > longest->durationNs))
            longest = task.slice;
    }
    return longest == nullptr ? CollectiveKind::Other : kindOf(facts.rank, *longest);
}

std::optional<Finding> exposedCommunication(const RankCase& facts)
{
    const Rank& rank = facts.rank;
    const Track* exposed = rank.derivedTrack(TrackKind::ExposedCommunication);
    // Each stretch goes to the collectives in it, the earlier first.
    Tally tally(facts);
    for (const TimeRange window : facts.windows) {
        for (const Slice& stretch : slicesTouching(exposed, window)) {
            TimeRange left = window.intersected(stretch.range());
            for (const DeviceTask& task : facts.activity.device.around(left)) {
                const TimeRange part = left.intersected(task.slice->range());
                if (rank.role(*task.slice) == Role::Collective && !part.empty()) {
                    tally.add(part, task.id());
                    left.startNs = part.endNs;
                }
            }
        }
    }
    if (!tally.isTypical())
        return {};
    TimeNs savingNs = tally.typicalNs();
    // Where no kernel was recorded, only the profiler's own totals tell what is exposed.
    if (rank.derivedTrack(TrackKind::Compute) == nullptr) {
        std::vector<TimeNs> totalsNs;
        totalsNs.reserve(facts.steps.size());
        for (const StepRow& row : facts.steps)
            totalsNs.push_back(row.parts.exposedCommunicationNs.value_or(0));
        savingNs = totalsNs.empty() ? 0 : std::min(savingNs, medianOf(totalsNs));
    }
    const Slice& leader = *tally.leadingSlice();
    Finding finding = tally.finding(
        "exposed communication", msg("Communication runs with no compute beside it"),
        msg("For %1 a step the device only communicates or waits for other ranks, mostly in: %2. The wait for a slower rank goes only when that rank is faster.",
            formatDuration(savingNs), tally.leaders()),
        remedies::forCollectives(rank.setup, kindOf(rank, leader), mayReduceGradients(facts, leader)));
    finding.savingNs = savingNs;
    return finding;
}

std::optional<Finding> straggler(const CommunicationStats& stats, const RankDigests& ranks)
{
    const std::vector<Lateness> late = typicalLateness(stats, ranks);
    double allNs = 0;
    for (const Lateness& each : late)
        allNs += static_cast<double>(each.causedWaitNs);
    if (allNs <= 0)
        return {};
    // Of two ranks one always causes half, so "most" must be clearly more.
    const Lateness& worst = late[0];
    const double share = static_cast<double>(worst.causedWaitNs) / allNs;
    if (share <= (late.size() == 2 ? 2.0 / 3 : 0.5) || ranks.at(worst.rank).isIncomplete)
        return {};

    // One lateness shows again at each collective that follows, but costs only where nothing hides it.
    const RankDigest& own = ranks.at(worst.rank);
    const RankDigest* waiting = nullptr;
    const auto exposedOf = [](const RankDigest& digest) { return digest.exposedNs.value_or(digest.stepNs); };
    for (const auto& [number, digest] : ranks) {
        if (number != worst.rank && (waiting == nullptr || exposedOf(digest) > exposedOf(*waiting)))
            waiting = &digest;
    }
    if (waiting == nullptr)
        return {};
    const TimeNs savingNs = std::min({worst.delayNs, exposedOf(*waiting), own.stepNs});
    // A rank that spends far longer in collectives than it is late for them may itself wait for one that was not
    // profiled.
    constexpr int kMostTimesTheDelay = 4;
    if (savingNs < ranks.at(worst.rank).exposedNs.value_or(0) / kMostTimesTheDelay)
        return {};
    const Excess excess = largestExcess(worst.rank, ranks);
    Finding finding{
        .rule = "straggler",
        .rank = worst.rank,
        .title = msg("The other ranks wait for rank %1", worst.rank),
        .detail =
            excess.timeNs > savingNs / 10
                ? msg("It causes %1 of the wait among the profiled ranks. Each step it has %2 more %3 than the others.",
                      formatPercent(100 * share), formatDuration(excess.timeNs), excess.what)
                : msg("It causes %1 of the wait among the profiled ranks.", formatPercent(100 * share)),
        .fix = msg(
            "Compare that rank with another. Even out its share of the data, and check its device and what else runs on its host."),
        .savingNs = savingNs};
    using enum CollectiveKind;
    if (const CollectiveKind kind = waiting->longestCollective; kind == Send || kind == Receive || kind == SendReceive)
        finding.fix = remedies::forCollectives({}, kind, false);
    // Collectives make the steps end together, so a rank whose first step is shorter began it later.
    if (const TimeNs lateNs = std::min(savingNs, waiting->stepNs - own.stepNs);
        own.hasOnlyFirstStep && lateNs > savingNs / 2) {
        finding.title = msg("Rank %1 began the recorded step late", worst.rank);
        finding.detail = msg(
            "Its step is %1 shorter than that of a rank that waits for it. Profilers rarely start together, so this may happen only once.",
            formatDuration(waiting->stepNs - own.stepNs));
        finding.fix = msg("Record several steps, and judge the later ones.");
        finding.savingNs = 0;
        finding.onceNs = savingNs;
    }
    const Straggler& record = *std::ranges::find(stats.stragglers, worst.rank, &Straggler::rank);
    for (const std::optional<Target>& target : {record.worstWait, record.worst}) {
        if (target)
            finding.evidence.push_back(*target);
    }
    return finding;
}

std::optional<Finding> slowLink(const CommunicationStats& stats, const RankDigests& ranks)
{
    // Small transfers measure latency. Like links have one transport, and sizes within a factor of about two.
    constexpr std::int64_t kLeastBytes = 1 << 20;
    constexpr std::size_t kFewestLinks = 3;
    using Ends = std::tuple<int, int, int, std::string_view>;
    const auto endsOf = [](const LinkRow& row) {
        return Ends(row.rank, row.link.source, row.link.target, row.link.transport);
    };
    std::map<std::pair<std::string_view, int>, std::vector<const LinkRow*>> classes;
    for (const LinkRow& row : stats.links) {
        if (row.link.bytes >= kLeastBytes && row.link.transitNs > 0 && row.link.source != row.link.target &&
            ranks.contains(row.rank))
            classes[{row.link.transport, std::bit_width(static_cast<std::uint64_t>(row.link.bytes))}].push_back(&row);
    }
    struct Loss {
        TimeNs totalNs = 0;
        const LinkRow* row = nullptr;
        double usual = 0;
    };
    std::map<Ends, Loss> losses;
    for (const auto& [key, rows] : classes) {
        std::set<Ends> links;
        std::vector<double> bandwidths;
        for (const LinkRow* row : rows) {
            links.insert(endsOf(*row));
            bandwidths.push_back(-bandwidthOf(row->link));
        }
        const double usual = -medianOf(bandwidths);
        if (links.size() < kFewestLinks)
            continue;
        for (const LinkRow* row : rows) {
            if (bandwidthOf(row->link) < usual / 2) {
                Loss& loss = losses[endsOf(*row)];
                loss.totalNs =
                    saturatingAdd(loss.totalNs, row->link.transitNs -
                                                    roundToInteger(static_cast<double>(row->link.bytes) * 1e9 / usual));
                loss.row = row;
                loss.usual = usual;
            }
        }
    }
    if (losses.empty())
        return {};
    const Loss& worst =
        std::ranges::max_element(losses, {}, [](const auto& item) { return item.second.totalNs; })->second;
    const LinkRecord& link = worst.row->link;
    const RankDigest& digest = ranks.at(worst.row->rank);
    Finding finding{
        "slow link",
        worst.row->rank,
        msg("The link from rank %1 to rank %2 is slow", link.source, link.target),
        msg("It carries %1 over %2, where like links carry %3 at like sizes.", formatRate(bandwidthOf(link), "B/s"),
            link.transport, formatRate(worst.usual, "B/s")),
        msg("Check the ports, the cable and the switch between ranks %1 and %2 for errors, retransmissions and other traffic.",
            link.source, link.target),
    };
    // What compute hides costs nothing. The link is still worth a look.
    const TimeNs lossNs = worst.totalNs / std::max<std::int64_t>(1, std::ssize(digest.steps));
    if (lossNs < digest.stepNs / 100)
        return {};
    if (const TimeNs savingNs = std::min(lossNs, digest.exposedNs.value_or(digest.stepNs));
        savingNs >= digest.stepNs / 100)
        finding.savingNs = savingNs;
    if (const auto step = link.step ? digest.steps.find(*link.step) : digest.steps.begin(); step != digest.steps.end())
        finding.evidence.push_back({worst.row->rank, step->second});
    return finding;
}

} // namespace stepscope::advice
