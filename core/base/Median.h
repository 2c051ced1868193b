#pragma once

#include <algorithm>
#include <vector>

namespace stepscope {

/// The lower of two middle values. `values` must not be empty.
template <typename T>
[[nodiscard]] T medianOf(std::vector<T> values)
{
    const auto middle = values.begin() + (std::ssize(values) - 1) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

} // namespace stepscope
