#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

namespace stepscope {

/// An instant or a duration in nanoseconds.
using TimeNs = std::int64_t;

/// Stored instants lie within ± this (146 years), so the sum or difference of two never overflows.
inline constexpr TimeNs kMaxTimeNs = (TimeNs{1} << 62) - 1;

[[nodiscard]] constexpr bool isValidTime(TimeNs timeNs)
{
    return timeNs >= -kMaxTimeNs && timeNs <= kMaxTimeNs;
}

/// For totals over file contents, which can exceed 64 bits.
[[nodiscard]] constexpr std::int64_t saturatingAdd(std::int64_t a, std::int64_t b)
{
    using Limits = std::numeric_limits<std::int64_t>;
    if (b > 0 && a > Limits::max() - b)
        return Limits::max();
    if (b < 0 && a < Limits::min() - b)
        return Limits::min();
    return a + b;
}

/// Rounds to the nearest, saturates at ± kMaxTimeNs, and gives 0 for NaN.
[[nodiscard]] constexpr std::int64_t roundToInteger(double value)
{
    constexpr auto kLimit = static_cast<double>(kMaxTimeNs);
    if (value > -kLimit && value < kLimit)
        return static_cast<std::int64_t>(value < 0 ? value - 0.5 : value + 0.5);
    return value > 0 ? kMaxTimeNs : value < 0 ? -kMaxTimeNs : 0;
}

/// Half-open: [startNs, endNs).
struct TimeRange {
    TimeNs startNs = 0;
    TimeNs endNs = 0;

    [[nodiscard]] constexpr TimeNs durationNs() const { return endNs - startNs; }
    [[nodiscard]] constexpr bool empty() const { return endNs <= startNs; }
    [[nodiscard]] constexpr bool contains(TimeNs timeNs) const { return timeNs >= startNs && timeNs < endNs; }
    [[nodiscard]] constexpr bool overlaps(TimeRange other) const
    {
        return startNs < other.endNs && other.startNs < endNs;
    }
    /// Empty, and never negative, where the two do not overlap.
    [[nodiscard]] constexpr TimeRange intersected(TimeRange other) const
    {
        const TimeNs start = std::max(startNs, other.startNs);
        return {start, std::max(start, std::min(endNs, other.endNs))};
    }
    [[nodiscard]] constexpr TimeRange united(TimeRange other) const
    {
        return {std::min(startNs, other.startNs), std::max(endNs, other.endNs)};
    }
    [[nodiscard]] constexpr TimeRange shifted(TimeNs offsetNs) const { return {startNs + offsetNs, endNs + offsetNs}; }
    constexpr bool operator==(const TimeRange&) const = default;
};

inline constexpr TimeRange kAllTime{-kMaxTimeNs, kMaxTimeNs + 1};

} // namespace stepscope
