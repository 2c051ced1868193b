#include "core/analysis/advice/Rules.h"
#include "core/analysis/shared/Statistics.h"
#include "core/base/Units.h"

#include <bit>

namespace stepscope::advice {
namespace {

/// What a rank spends more time on than the median of the others, by how much.
std::pair<TimeNs, Message> largestExcess(int number, const RankDigests& ranks)
{
    const auto excessOf = [&](const std::function<TimeNs(const RankDigest&)>& get) {
        std::vector<TimeNs> others;
        for (const auto& [other, digest] : ranks) {
            if (other != number)
                others.push_back(get(digest));
        }
        return others.empty() ? 0 : get(ranks.at(number)) - medianOf(others);
    };
    std::pair<TimeNs, Message> largest{
        excessOf([](const RankDigest& digest) { return digest.step.parts.computeNs.value_or(0); }), msg("compute")};
    for (const auto& item : ranks.at(number).idleNs) {
        const GapCause cause = item.first;
        const TimeNs excessNs = excessOf(
            [cause](const RankDigest& digest) { return digest.idleNs.contains(cause) ? digest.idleNs.at(cause) : 0; });
        if (excessNs > largest.first)
            largest = {excessNs, cause == GapCause::Unknown ? msg("idle time")
                                                            : msg("idle time caused by %1", causeTitle(cause))};
    }
    return largest;
}

double bandwidthOf(const LinkRecord& link)
{
    return static_cast<double>(link.bytes) * 1e9 / static_cast<double>(link.transitNs);
}

} // namespace

std::optional<Finding> exposedCommunication(const RankCase& found)
{
    const Track* exposed = found.rank.derivedTrack(TrackKind::ExposedCommunication);
    TimeNs totalNs = 0;
    for (const StepRow& row : found.steps)
        totalNs = saturatingAdd(totalNs, row.parts.exposedCommunicationNs.value_or(0));
    if (found.steps.empty())
        totalNs = breakdownOf(found.rank, found.windows[0]).exposedCommunicationNs.value_or(0);

    // The evidence is the collectives with the most time alone on the device.
    Tally tally(found.rank);
    for (const TimeRange window : found.windows) {
        for (const DeviceTask& task : found.activity.device.around(window)) {
            if (found.rank.role(*task.slice) != Role::Collective)
                continue;
            const TimeRange range = window.intersected(task.slice->range());
            tally.add({range.endNs - coveredNs(exposed, range), range.endNs}, task.id());
        }
    }
    std::vector<Target> evidence = tally.evidence();
    for (Target& target : evidence)
        target.range = found.rank.slice(target.slice).range();
    const TimeNs savingNs = found.perStep(totalNs);
    return Finding{
        "exposed communication",
        found.rank.number,
        msg("Communication runs with no compute beside it"),
        msg("For %1 a step the device only communicates or waits for other ranks, mostly in: %2.",
            formatDuration(savingNs), tally.leaders()),
        msg("Start reducing gradients earlier with smaller buckets (bucket_cap_mb, comm_fusion), overlap collectives with compute, or communicate less often or in a smaller type."),
        savingNs,
        {},
        evidence};
}

std::optional<Finding> straggler(const CommunicationStats& stats, const RankDigests& ranks)
{
    double allNs = 0;
    for (const Straggler& each : stats.stragglers)
        allNs += static_cast<double>(each.causedWaitNs);
    if (allNs <= 0)
        return {};
    // Of two ranks one always causes half, so "most" must be clearly more.
    const Straggler& worst = stats.stragglers[0];
    const double share = static_cast<double>(worst.causedWaitNs) / allNs;
    if (share <= (stats.stragglers.size() == 2 ? 2.0 / 3 : 0.5) || !ranks.contains(worst.rank))
        return {};
    // One lateness shows again at each collective that follows, but costs only where nothing hides it.
    TimeNs exposedNs = 0;
    for (const auto& [number, digest] : ranks)
        exposedNs = std::max(exposedNs, digest.step.parts.exposedCommunicationNs.value_or(digest.step.durationNs));
    const TimeNs savingNs = std::min(worst.delayNs / ranks.at(worst.rank).windowCount, exposedNs);
    const auto [excessNs, what] = largestExcess(worst.rank, ranks);
    Finding finding{
        "straggler",
        worst.rank,
        msg("The other ranks wait for rank %1", worst.rank),
        excessNs > savingNs / 10
            ? msg("It causes %1 of all the wait at collectives. Each step it has %2 more %3 than the others.",
                  formatPercent(100 * share), formatDuration(excessNs), what)
            : msg("It causes %1 of all the wait at collectives.", formatPercent(100 * share)),
        msg("Compare that rank with another. Even out its share of the data, and check its device and what else runs on its host."),
        savingNs};
    for (const std::optional<Target>& target : {worst.worstWait, worst.worst}) {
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
        for (const LinkRow* row : links.size() >= kFewestLinks ? rows : std::span<const LinkRow* const>()) {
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
        worst.totalNs / digest.windowCount};
    if (const auto step = link.step ? digest.steps.find(*link.step) : digest.steps.begin(); step != digest.steps.end())
        finding.evidence.push_back({worst.row->rank, step->second});
    return finding;
}

} // namespace stepscope::advice
