#include "core/model/Metrics.h"

#include "core/base/Hash.h"
#include "core/base/Time.h"

#include <bit>
#include <cmath>

namespace stepscope {
namespace {

constexpr int kNotRecorded = -1;

/// For each metric, its index among those of its unit.
constexpr auto kMetricSlots = [] {
    std::array<std::size_t, kMetrics.size()> indexes{};
    for (std::size_t i = 0; i < kMetrics.size(); ++i)
        indexes[i] = std::ranges::count(kMetrics.begin(), kMetrics.begin() + i, kMetrics[i].unit, &Metric::unit);
    return indexes;
}();

bool isRatio(MetricIndex metric)
{
    return kMetrics[metric].unit == Metric::Unit::Ratio;
}

} // namespace

MetricValues::MetricValues()
{
    m_operations.fill(kNotRecorded);
    m_ratios.fill(kNotRecorded);
}

std::optional<double> MetricValues::operator[](MetricIndex metric) const
{
    const std::size_t slot = kMetricSlots[metric];
    const double value = isRatio(metric) ? double{m_ratios[slot]} : static_cast<double>(m_operations[slot]);
    return value >= 0 ? std::optional(value) : std::nullopt;
}

void MetricValues::set(MetricIndex metric, double value)
{
    if (!std::isfinite(value) || value < 0)
        value = kNotRecorded;
    if (isRatio(metric))
        m_ratios[kMetricSlots[metric]] = static_cast<float>(std::min(value, 1.0));
    else
        m_operations[kMetricSlots[metric]] = roundToInteger(value);
}

void MetricValues::add(MetricIndex metric, double value)
{
    if (!std::isfinite(value))
        return;
    const double known = (*this)[metric].value_or(0);
    set(metric, isRatio(metric) ? std::max(known, value) : known + std::max(0.0, std::round(value)));
}

std::uint64_t MetricValues::hash() const
{
    std::uint64_t hash = 0;
    for (const std::int64_t operations : m_operations)
        hash = mixHash(hash, static_cast<std::uint64_t>(operations));
    for (const float ratio : m_ratios)
        hash = mixHash(hash, std::bit_cast<std::uint32_t>(ratio));
    return hash;
}

} // namespace stepscope
