#include "core/analysis/ranks/Outliers.h"

#include "core/base/Hash.h"
#include "core/base/Median.h"

namespace stepscope {
namespace {

/// One figure of the ranks of a stage.
class Spread {
public:
    explicit Spread(std::vector<double> values) : m_values(std::move(values))
    {
        std::ranges::sort(m_values);
        if (m_values.size() < 3)
            return;
        std::vector<double> deviations = m_values;
        const double median = medianOf(m_values);
        for (double& deviation : deviations)
            deviation = std::abs(deviation - median);
        m_deviation = medianOf(deviations);
    }

    /// By how much one of the values exceeds the median of the others; 0 where it is alone.
    [[nodiscard]] double excessOf(double own) const
    {
        if (m_values.size() < 2)
            return 0;
        const std::size_t middle = (m_values.size() - 2) / 2;
        return own - m_values[m_values[middle] < own ? middle : middle + 1];
    }
    /// From the median, typically.
    [[nodiscard]] double deviation() const { return m_deviation; }

private:
    std::vector<double> m_values;
    double m_deviation = 0;
};

Spread spreadOf(const std::vector<RankRow*>& stage, std::optional<TimeNs> RankRow::* part)
{
    std::vector<double> values;
    for (const RankRow* row : stage) {
        if (row->*part)
            values.push_back(static_cast<double>(*(row->*part)));
    }
    return Spread(std::move(values));
}

/// For each rank that has kernels in common with another: how much longer they take on it in a step.
std::map<int, double> excessOfSameWork(const std::vector<RankRow*>& stage, const std::map<int, KernelTimes>& kernels)
{
    std::map<std::uint64_t, std::vector<std::pair<int, KernelTimes::Same>>> byWork;
    for (const RankRow* row : stage) {
        for (const auto& [work, same] : kernels.at(row->rank).byWork)
            byWork[work].emplace_back(row->rank, same);
    }
    std::map<int, double> excessesNs;
    for (const auto& [work, ranks] : byWork) {
        if (ranks.size() < 2)
            continue;
        std::vector<double> meansNs;
        for (const auto& [rank, same] : ranks)
            meansNs.push_back(same.meanNs);
        const Spread spread(std::move(meansNs));
        for (const auto& [rank, same] : ranks)
            excessesNs[rank] += same.count * spread.excessOf(same.meanNs);
    }
    return excessesNs;
}

void judgeStage(const std::vector<RankRow*>& stage, const std::map<int, KernelTimes>& kernels, bool comparesTransfers)
{
    // Two ranks show nothing of how ranks usually differ.
    const double leastShareOfStep = stage.size() > 2 ? 0.02 : 0.05;
    constexpr double kLeastDeviations = 6;
    const Spread compute = spreadOf(stage, &RankRow::computeNs);
    const Spread idle = spreadOf(stage, &RankRow::idleNs);
    const Spread transfer = spreadOf(stage, &RankRow::transferNs);
    const std::map<int, double> sameWorkNs = excessOfSameWork(stage, kernels);
    const auto hasKernels = [&](const RankRow* row) { return !kernels.at(row->rank).byWork.empty(); };
    const bool comparesKernels = std::ranges::count_if(stage, hasKernels) > 1;
    for (RankRow* row : stage) {
        const auto consider = [&](Slowness slowness, const Spread& spread, std::optional<TimeNs> ownNs) {
            const TimeNs excessNs = ownNs ? roundToInteger(spread.excessOf(static_cast<double>(*ownNs))) : 0;
            row->allExcessNs = saturatingAdd(row->allExcessNs, std::max<TimeNs>(0, excessNs));
            const bool isOutlier =
                static_cast<double>(excessNs) >
                std::max(leastShareOfStep * static_cast<double>(row->stepNs), kLeastDeviations * spread.deviation());
            if (std::pair(isOutlier, excessNs) > std::pair(row->isOutlier, row->excessNs))
                std::tie(row->slowness, row->excessNs, row->isOutlier) = std::tuple(slowness, excessNs, isOutlier);
        };
        consider(Slowness::MoreCompute, compute, row->computeNs);
        if (row->slowness == Slowness::MoreCompute && comparesKernels && hasKernels(row)) {
            const auto same = sameWorkNs.find(row->rank);
            const bool isSameWork = same != sameWorkNs.end() && same->second > static_cast<double>(row->excessNs) / 2;
            row->slowness = isSameWork ? Slowness::SlowDevice : Slowness::MoreWork;
        }
        consider(Slowness::SlowHost, idle, row->idleNs);
        if (comparesTransfers)
            consider(Slowness::SlowLink, transfer, row->transferNs);
        row->hasShapes = kernels.at(row->rank).hasShapes;
    }
}

StringId shapesOfKernel(const Rank& rank, const Track& track, const Slice& kernel)
{
    const StringId own = rank.detail(kernel).inputShapes;
    const SliceId call = own == StringId::Empty ? rank.hostOperatorOf(track.idOf(kernel)) : SliceId::None;
    return call == SliceId::None ? own : rank.detail(rank.slice(call)).inputShapes;
}

} // namespace

KernelTimes::KernelTimes(const Rank& rank, const std::vector<StepRow>& steps, const Job& job)
{
    std::set<std::int64_t> numbers;
    for (const StepRow& row : steps)
        numbers.insert(row.step.number);
    // Ids are a rank's own, so texts are hashed once the kernels are summed.
    std::unordered_map<std::uint64_t, Same> totals;
    for (const Track& track : rank.tracks) {
        if (!track.has(Role::Kernel))
            continue;
        for (const Slice& slice : track.slices) {
            job.check();
            if (rank.role(slice) != Role::Kernel)
                continue;
            const Step* step = rank.stepOf(track, slice);
            if (rank.steps.empty() || (step != nullptr && numbers.contains(step->number))) {
                Same& total =
                    totals[indexOf(rank.label(slice).name) << 32 | indexOf(shapesOfKernel(rank, track, slice))];
                ++total.count;
                total.meanNs += static_cast<double>(slice.durationNs);
            }
        }
    }
    const std::hash<std::string_view> hash;
    double shapedLessOthersNs = 0;
    for (const auto& [ids, total] : totals) {
        const std::string_view shapes = rank.text(static_cast<StringId>(ids & UINT32_MAX));
        shapedLessOthersNs += shapes.empty() ? -total.meanNs : total.meanNs;
        byWork[hashOf(hash(rank.text(static_cast<StringId>(ids >> 32))), hash(shapes))] = {
            total.count / static_cast<double>(std::max<std::size_t>(1, steps.size())), total.meanNs / total.count};
    }
    hasShapes = shapedLessOthersNs > 0;
}

void findOutliers(std::vector<RankRow>& rows, const std::map<int, KernelTimes>& kernels, bool comparesTransfers)
{
    std::map<std::optional<int>, std::vector<RankRow*>> stages;
    for (RankRow& row : rows)
        stages[row.stage].push_back(&row);
    for (const auto& [stage, members] : stages)
        judgeStage(members, kernels, comparesTransfers);
}

} // namespace stepscope
