#pragma once

#include "core/base/Message.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

namespace stepscope {

/// A figure that a profiler measures for each call.
struct Metric {
    /// It also settles how values combine.
    enum class Unit : std::uint8_t {
        /// Several columns of one call add up. Many calls give a rate, `KEY_per_second`.
        Operations,
        /// From 0 to 1. Of several columns of one call the highest counts. Many calls give a mean, weighted by time.
        Ratio,
    };

    std::string_view key; ///< In JSON, SQL and summaries. It never changes once released.
    Message (*title)() = nullptr;
    Unit unit = Unit::Ratio;
    /// The producers' columns, separated by `|`. Letter case, punctuation and a leading `aic_` or `aiv_` do not count.
    std::string_view spellings;
    std::string_view exportKey = key; ///< In an export's `x-detail`.
    std::string_view pipe;            ///< For the share of the time that one pipe of a core was busy: its name.
};

/// A row here is all that a metric needs: it is imported, shown, queried, exported and summarized from this table.
inline constexpr std::array kMetrics{
    Metric{"flops", [] { return msg("FLOP"); }, Metric::Unit::Operations, "cube_fops|vector_fops"},
    Metric{"cube_ratio", [] { return msg("Cube pipe"); }, Metric::Unit::Ratio, "mac_ratio|mac_exe_ratio", "cube",
           "cube"},
    Metric{"vector_ratio", [] { return msg("Vector pipe"); }, Metric::Unit::Ratio, "vec_ratio|vec_exe_ratio", "vector",
           "vector"},
    Metric{"scalar_ratio", [] { return msg("Scalar pipe"); }, Metric::Unit::Ratio, "scalar_ratio|scalar_exe_ratio",
           "scalar", "scalar"},
    Metric{"memory_ratio", [] { return msg("Memory pipe"); }, Metric::Unit::Ratio,
           "mte2_ratio|mte2_exe_ratio|mte3_ratio|mte3_exe_ratio", "memory"},
    Metric{"mte1_ratio", [] { return msg("MTE1 pipe"); }, Metric::Unit::Ratio, "mte1_ratio|mte1_exe_ratio", "mte1",
           "mte1"},
    Metric{"mte2_ratio", [] { return msg("MTE2 pipe"); }, Metric::Unit::Ratio, "mte2_ratio|mte2_exe_ratio", "mte2",
           "mte2"},
    Metric{"mte3_ratio", [] { return msg("MTE3 pipe"); }, Metric::Unit::Ratio, "mte3_ratio|mte3_exe_ratio", "mte3",
           "mte3"},
    Metric{"fixpipe_ratio", [] { return msg("Fixpipe"); }, Metric::Unit::Ratio, "fixpipe_ratio|fixpipe_exe_ratio",
           "fixpipe", "fixpipe"},
    Metric{"icache_miss_ratio", [] { return msg("Instruction cache misses"); }, Metric::Unit::Ratio,
           "icache_miss_rate"},
    Metric{"occupancy", [] { return msg("Occupancy"); }, Metric::Unit::Ratio, "achieved_occupancy"},
};

/// An index into kMetrics.
using MetricIndex = std::size_t;

[[nodiscard]] constexpr std::optional<MetricIndex> findMetric(std::string_view key)
{
    const auto* metric = std::ranges::find(kMetrics, key, &Metric::key);
    if (metric == kMetrics.end())
        return {};
    return static_cast<MetricIndex>(metric - kMetrics.begin());
}

/// For code that needs one particular metric. A wrong key does not compile.
[[nodiscard]] consteval MetricIndex metricNamed(std::string_view key)
{
    return findMetric(key).value();
}

/// The metrics of one call. Operations are kept as integers, and ratios as floats, which take half the room.
class MetricValues {
public:
    MetricValues();

    /// Empty where it was not recorded.
    [[nodiscard]] std::optional<double> operator[](MetricIndex metric) const;
    /// A value that is negative or not finite counts as not recorded.
    void set(MetricIndex metric, double value);
    /// Combines one more of the producer's columns with what is there, as the metric's unit says.
    void add(MetricIndex metric, double value);

    [[nodiscard]] std::uint64_t hash() const;
    bool operator==(const MetricValues&) const = default;

private:
    static constexpr std::size_t kRatioCount = std::ranges::count(kMetrics, Metric::Unit::Ratio, &Metric::unit);

    std::array<std::int64_t, kMetrics.size() - kRatioCount> m_operations;
    std::array<float, kRatioCount> m_ratios;
};

} // namespace stepscope
