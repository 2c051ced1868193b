#include "core/analysis/advice/BusyDeviceRules.h"

#include "core/analysis/operators/Operators.h"
#include "core/base/Units.h"
#include "core/import/vocabulary/OperatorRemedies.h"
#include "core/io/Decimal.h"
#include "core/model/Attributes.h"

namespace stepscope::advice {
namespace {

using vocabulary::Precision;

/// Below this, a kernel's start and end take much of its time, whatever its type or shape.
constexpr double kLargeCallNs = 20'000;

bool isLargeMatrixWork(const CallKind& kind)
{
    return kind.count > 0 && isMatrixWork(kind.workClass) && kind.isComputeBound && kind.limitNs >= kLargeCallNs &&
           kind.shareOfLimit() <= 1;
}

/// The share of their limit that the large calls of one class, type and direction reach, each kind's own aside.
class LikeCalls {
public:
    explicit LikeCalls(const std::vector<CallKind>& kinds)
    {
        for (const CallKind& kind : kinds) {
            if (isLargeMatrixWork(kind)) {
                m_sums[keyOf(kind)].limitNs += limitOfAll(kind);
                m_sums[keyOf(kind)].timeNs += static_cast<double>(kind.totalNs);
            }
        }
    }

    /// Empty where the kind has no like.
    [[nodiscard]] std::optional<double> shareBeside(const CallKind& kind) const
    {
        const Sum& sum = m_sums.at(keyOf(kind));
        const double othersNs = sum.timeNs - static_cast<double>(kind.totalNs);
        return othersNs >= kLargeCallNs ? std::optional((sum.limitNs - limitOfAll(kind)) / othersNs) : std::nullopt;
    }

private:
    struct Sum {
        double limitNs = 0;
        double timeNs = 0;
    };
    using Key = std::tuple<WorkClass, Precision, bool>;

    static Key keyOf(const CallKind& kind) { return {kind.workClass, kind.type.precision, kind.model.isBackward}; }
    static double limitOfAll(const CallKind& kind) { return *kind.limitNs * static_cast<double>(kind.count); }

    std::map<Key, Sum> m_sums;
};

/// What the profile shows of why a call is slow, with what to do about it.
Message fixOfSlowCall(const Rank& rank, const CostedCall& call, const CallKind& kind)
{
    const std::int64_t alignment = remedies::alignmentOf(rank.setup, kind.type.bytes);
    for (const std::int64_t size : kind.cost->innerSizes) {
        if (size % alignment != 0)
            return msg("Its size %1 is no multiple of %2. Pad it to %3.", size, alignment,
                       (size / alignment + 1) * alignment);
    }
    const Detail& detail = rank.detail(rank.slice(call.kernel));
    const auto blocks = parseInteger(attributeIn(rank.text(detail.attributes), Attribute::BlockDim));
    if (blocks > 0 && blocks < rank.chip.units)
        return msg("Its block dim of %1 leaves some of the %2 cores idle. Try a larger batch or other sizes.", *blocks,
                   *rank.chip.units);
    return msg(
        "Its sizes are aligned, so the library chose a poor kernel for them. Try splitting or transposing an operand, the library's own tuning, or a newer version.");
}

std::optional<Message> pipeOfSlowCall(const Rank& rank, const CostedCall& call)
{
    const MetricValues& metrics = rank.detail(rank.slice(call.kernel)).metrics;
    const std::string_view pipe = limitingPipe([&](MetricIndex metric) { return metrics[metric]; });
    if (pipe.empty())
        return {};
    const auto metric = static_cast<MetricIndex>(std::ranges::find(kMetrics, pipe, &Metric::pipe) - kMetrics.begin());
    return msg("Its busiest pipe is %1, at %2.", pipe, formatPercent(100 * *metrics[metric]));
}

} // namespace

std::optional<Finding> lowPrecisionUnused(const BusyCase& busy)
{
    const Peaks& peaks = busy.costed.device.peaks;
    const std::optional<double> fast = peaks.of(Precision::Fp16);
    const std::optional<double> slow = peaks.of(Precision::Fp32);
    if (!fast || !slow || *fast < 2 * *slow)
        return {};
    BusyCase::Shares all;
    BusyCase::Shares gains;
    bool hasModels = true;
    for (const CostedCall& call : busy.costed.calls) {
        const CallKind& kind = busy.kindOf(call);
        const auto timeNs = static_cast<double>(call.timeNs);
        const bool counts =
            isMatrixWork(kind.workClass) && kind.type.precision == Precision::Fp32 && timeNs >= kLargeCallNs;
        all.push_back(counts ? 1 : 0);
        gains.push_back(0);
        hasModels &= !counts || kind.limitNs;
        if (counts && kind.limitNs) {
            // Only the limit is taken to shrink: half the bytes, at the faster peak.
            const double fasterNs =
                1e9 * std::max(kind.cost->flops / *fast, kind.cost->bytes.value_or(0) / 2 / *peaks.bytesPerSecond);
            gains.back() = (std::min(*kind.limitNs, timeNs) - fasterNs) / timeNs;
        }
    }
    if (std::ranges::count(all, 1) == 0)
        return {};
    Finding finding = busy.findingOf("low precision unused", all);
    finding.title = msg("Matrix work runs in FP32");
    finding.detail = msg(
        "%1 a step of the critical path is matrix work in FP32. This device's peak is %2 for that, and %3 for 16 bits.",
        formatDuration(*finding.savingNs), formatRate(*slow, "FLOP/s"), formatRate(*fast, "FLOP/s"));
    finding.fix = remedies::forFullPrecision(busy.facts.rank.setup, peaks.of(Precision::Tf32).has_value());
    if (hasModels)
        finding.expectedNs = busy.expectedSavingNs(gains);
    return finding;
}

std::optional<Finding> slowKernel(const BusyCase& busy)
{
    constexpr double kFarBelowLimit = 0.4;
    constexpr double kFarBelowLike = 0.5;
    const LikeCalls like(busy.costed.kinds);
    BusyCase::Shares shares;
    for (const CostedCall& call : busy.costed.calls) {
        const CallKind& kind = busy.kindOf(call);
        const std::optional<double> usual = isLargeMatrixWork(kind) ? like.shareBeside(kind) : std::nullopt;
        const bool isSlow = usual && kind.shareOfLimit() < std::min(kFarBelowLimit, kFarBelowLike * *usual);
        shares.push_back(isSlow ? 1 - *kind.shareOfLimit() / *usual : 0);
    }
    if (std::ranges::none_of(shares, [](double share) { return share > 0; }))
        return {};
    Finding finding = busy.findingOf("slow kernel", shares);
    if (finding.culprits.empty())
        return {};
    const Rank& rank = busy.facts.rank;
    const CostedCall& worst = *busy.callOf(finding.culprits[0].slice);
    const CallKind& kind = busy.kindOf(worst);
    finding.title = msg("Large kernels run far below their like");
    finding.detail = msg("%1 %2 reaches %3 of its limit, where the other large calls of its class reach %4.",
                         finding.culprits[0].name, briefName(kind.inputShapes),
                         formatPercent(100 * *kind.shareOfLimit()), formatPercent(100 * *like.shareBeside(kind)));
    if (const auto pipe = pipeOfSlowCall(rank, worst))
        finding.detail = joined(finding.detail, *pipe);
    finding.fix = fixOfSlowCall(rank, worst, kind);
    return finding;
}

} // namespace stepscope::advice
