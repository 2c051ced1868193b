#pragma once

#include "core/base/Message.h"

#include <cstdint>
#include <set>

namespace stepscope {

/// What a mean is taken over.
class StepCount {
public:
    void add(int rank, std::int64_t step);
    /// A step counts once, on however many ranks it lies.
    [[nodiscard]] std::int64_t steps() const;
    /// Such as "mean of 3 steps on 2 ranks".
    [[nodiscard]] Message note(bool areInferred = false) const;

private:
    std::set<std::int64_t> m_steps;
    std::set<int> m_ranks;
    std::int64_t m_count = 0;
};

} // namespace stepscope
