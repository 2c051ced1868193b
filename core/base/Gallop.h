#pragma once

#include "core/base/Hash.h"

#include <algorithm>
#include <array>
#include <utility>

namespace stepscope {

/// The index of the first value for which `isBefore` is false, found by searching outwards from `hint`. The cost
/// follows the logarithm of the distance between the two.
template <typename Values, typename IsBefore>
[[nodiscard]] std::size_t partitionNear(const Values& values, std::size_t hint, IsBefore isBefore)
{
    std::size_t low = std::min(hint, values.size());
    std::size_t high = low;
    for (std::size_t reach = 2; low > 0 && !isBefore(values[low - 1]); reach *= 4)
        high = std::exchange(low, low - std::min(low, reach));
    for (std::size_t reach = 2; high < values.size() && isBefore(values[high]); reach *= 4)
        low = std::exchange(high, std::min(values.size(), high + reach));
    return static_cast<std::size_t>(std::partition_point(values.data() + low, values.data() + high, isBefore) -
                                    values.data());
}

/// The same, from this thread's last answer for these values. Analyses ask in time order, and a bisection of a large
/// array for each slice would miss the processor's cache more often the larger the profile is.
template <typename Values, typename IsBefore>
[[nodiscard]] std::size_t partitionNearLast(const Values& values, IsBefore isBefore)
{
    thread_local std::array<std::size_t, 64> hints{};
    std::size_t& hint = hints[hashOf(reinterpret_cast<std::uintptr_t>(values.data())) % hints.size()];
    return hint = partitionNear(values, hint, isBefore);
}

} // namespace stepscope
