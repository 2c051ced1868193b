#include "core/analysis/ranks/SlowTraffic.h"

#include "core/analysis/communication/GroupTraffic.h"
#include "core/base/Median.h"

namespace stepscope {
namespace {

using Fault = SlowCollectives::Fault;

/// Smaller transfers measure latency.
constexpr std::int64_t kLeastBytes = 1 << 20;
constexpr std::size_t kFewestAlike = 3;

/// The upper of two middle values.
double usualOf(std::vector<double> rates)
{
    std::ranges::sort(rates);
    return rates[rates.size() / 2];
}

double rateOf(const LinkRecord& link)
{
    return static_cast<double>(link.bytes) * 1e9 / static_cast<double>(link.transitNs);
}

bool isJudged(const RankComparison& comparison, int rank, std::optional<std::int64_t> step)
{
    const RankRow* row = comparison.rowOf(rank);
    return row != nullptr && (!step || std::ranges::count(row->steps, step) > 0) &&
           !comparison.communication.members.at(rank).isClaimedTwice;
}

/// One rank's collectives of one group, kind and class of size.
struct Series {
    void add(const Collective& each)
    {
        ++count;
        bytes += static_cast<double>(each.bytes.value_or(0));
        busBytes += each.busBytes().value_or(0);
        const auto ownNs = static_cast<double>(each.transitOrDurationNs().value_or(0));
        transitNs += ownNs;
        exposedNs += std::min(ownNs, static_cast<double>(each.exposedNs));
        if (longest == nullptr || each.transitOrDurationNs() > longest->transitOrDurationNs())
            longest = &each;
    }
    [[nodiscard]] double rate() const { return transitNs > 0 ? busBytes * 1e9 / transitNs : 0; }

    const Collective* longest = nullptr;
    double count = 0;
    double bytes = 0;
    double busBytes = 0;
    double transitNs = 0;
    double exposedNs = 0;
};

class CollectiveJudge {
public:
    explicit CollectiveJudge(const RankComparison& comparison) : m_comparison(comparison) {}

    void offer(Fault fault, const Series& series, double lossNs, double usual = 0)
    {
        const RankRow& row = *m_comparison.rowOf(series.longest->rank);
        const auto steps = static_cast<double>(row.steps.size());
        const TimeNs eachStepNs =
            std::min(roundToInteger(std::min(lossNs, series.exposedNs) / steps), row.transferNs.value_or(0));
        if (eachStepNs > 0 && eachStepNs >= row.stepNs / 100 && (!worst || eachStepNs > worst->lossNs)) {
            worst = SlowCollectives{fault,
                                    *series.longest,
                                    roundToInteger(series.count / steps),
                                    roundToInteger(series.bytes / series.count),
                                    series.rate(),
                                    usual,
                                    eachStepNs};
        }
    }

    /// `alike` are of groups that should be equally fast.
    void judgeRates(const std::map<std::pair<std::size_t, int>, Series>& alike, std::int64_t sizeClass)
    {
        constexpr std::int64_t kLargeBytes = 16 << 20;
        constexpr double kLeastRate = 3e9; // That of 25-gigabit Ethernet.
        std::map<std::size_t, double> byGroup;
        for (const auto& [key, series] : alike)
            byGroup[key.first] = std::max(byGroup[key.first], series.rate());
        std::vector<double> rates;
        rates.reserve(byGroup.size());
        for (const auto& [group, rate] : byGroup)
            rates.push_back(rate);
        const double usual = usualOf(rates);
        for (const auto& [key, series] : alike) {
            const double rate = byGroup[key.first];
            if (rates.size() >= kFewestAlike && rate < usual / 2)
                offer(Fault::BelowItsLike, series, series.transitNs * (1 - series.rate() / usual), usual);
            else if (sizeClass >= kLargeBytes && rate < kLeastRate)
                offer(Fault::LowBandwidth, series, series.transitNs);
        }
    }

    std::optional<SlowCollectives> worst;

private:
    const RankComparison& m_comparison;
};

} // namespace

std::optional<SlowLink> slowestLink(const RankComparison& comparison)
{
    const CommunicationStats& communication = comparison.communication;
    using Ends = std::tuple<int, int, int, std::string_view, std::size_t>;
    const auto endsOf = [](const LinkRow& row) {
        return Ends(row.rank, row.link.source, row.link.target, row.link.transport,
                    row.link.isGlobal ? 0 : row.groupIndex);
    };
    // A send records no transport, and some stages may share a node while others do not.
    const auto stagesOf = [&](const LinkRow& row) {
        if (row.link.transport != kPairedSends)
            return std::pair<std::optional<int>, std::optional<int>>();
        return std::pair(communication.members.at(row.link.source).stage,
                         communication.members.at(row.link.target).stage);
    };
    using Like = std::tuple<std::string_view, std::int64_t, std::pair<std::optional<int>, std::optional<int>>>;
    std::map<Like, std::vector<const LinkRow*>> classes;
    for (const LinkRow& row : communication.links) {
        if (row.link.bytes >= kLeastBytes && row.link.transitNs > 0 && row.link.source != row.link.target &&
            isJudged(comparison, row.rank, row.link.step) && !communication.groups[row.groupIndex].isDisputed)
            classes[{row.link.transport, sizeClassOf(row.link.bytes), stagesOf(row)}].push_back(&row);
    }
    std::map<Ends, SlowLink> losses;
    for (const auto& [key, rows] : classes) {
        std::set<Ends> links;
        std::vector<double> rates;
        for (const LinkRow* row : rows) {
            links.insert(endsOf(*row));
            rates.push_back(rateOf(row->link));
        }
        const double usual = usualOf(rates);
        for (const LinkRow* row : rows) {
            if (links.size() < kFewestAlike || rateOf(row->link) >= usual / 2)
                continue;
            SlowLink& slow = losses.try_emplace(endsOf(*row), SlowLink{*row, usual}).first->second;
            const TimeNs usualNs = roundToInteger(static_cast<double>(row->link.bytes) * 1e9 / usual);
            slow.lossNs = saturatingAdd(slow.lossNs, (row->link.transitNs - usualNs) /
                                                         std::ssize(comparison.rowOf(row->rank)->steps));
        }
    }
    const auto worst = std::ranges::max_element(losses, {}, [](const auto& item) { return item.second.lossNs; });
    if (losses.empty() || worst->second.lossNs < comparison.rowOf(worst->second.row.rank)->stepNs / 100)
        return {};
    return worst->second;
}

std::optional<SlowCollectives> slowestCollectives(const RankComparison& comparison,
                                                  const std::optional<SlowLink>& explained)
{
    using ByGroupAndRank = std::map<std::pair<std::size_t, int>, Series>;
    std::map<std::tuple<std::string_view, std::optional<int>, CollectiveKind, std::int64_t>, ByGroupAndRank> large;
    ByGroupAndRank small;
    ByGroupAndRank retried;
    for (const Collective& each : comparison.communication.rows) {
        const Group& group = comparison.communication.groups[each.groupIndex];
        if (!isJudged(comparison, each.rank, each.step) || group.isDisputed)
            continue;
        const std::pair key(each.groupIndex, each.rank);
        // A transfer that times out is sent again after some 4 s.
        constexpr TimeNs kTimeoutNs = 4'000'000'000;
        const bool timedOut = each.movedBytes && each.transitNs > kTimeoutNs && each.bytesPerSecond() < 1e9;
        if (each.arguments.wasRetried || timedOut)
            retried[key].add(each);
        else if (!each.knowsTransit || !each.busBytesPerSecond() || each.isOnHost ||
                 (explained && explained->row.groupIndex == each.groupIndex))
            continue;
        else if (each.bytes >= kLeastBytes)
            large[{group.name, each.groupSize, each.kind, sizeClassOf(*each.bytes)}][key].add(each);
        else if (!each.isTransfer() && group.parallelism != Parallelism::Tensor)
            small[key].add(each); // A layer that is split over ranks needs each result before it goes on.
    }
    CollectiveJudge judge(comparison);
    for (const auto& [like, alike] : large)
        judge.judgeRates(alike, std::get<3>(like));
    constexpr double kManyInAStep = 32;
    for (const auto& [key, series] : small) {
        if (series.count >= kManyInAStep * static_cast<double>(comparison.rowOf(key.second)->steps.size()))
            judge.offer(Fault::SmallMessages, series, series.transitNs);
    }
    for (const auto& [key, series] : retried)
        judge.offer(Fault::Retransmissions, series, series.transitNs);
    return std::move(judge.worst);
}

} // namespace stepscope
