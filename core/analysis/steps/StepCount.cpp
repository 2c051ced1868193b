#include "core/analysis/steps/StepCount.h"

#include "core/base/Units.h"

namespace stepscope {

void StepCount::add(int rank, std::int64_t step)
{
    m_steps.insert(step);
    m_ranks.insert(rank);
    ++m_count;
}

std::int64_t StepCount::steps() const
{
    return m_ranks.size() > 1 ? std::ssize(m_steps) : m_count; // One rank may use a number twice.
}

Message StepCount::note(bool areInferred) const
{
    const bool isOne = steps() == 1;
    const std::string count = formatCount(steps());
    const std::string ranks = formatCount(std::ssize(m_ranks));
    if (m_ranks.size() > 1 && areInferred)
        return isOne ? msg("one inferred step, mean of %1 ranks", ranks)
                     : msg("mean of %1 inferred steps on %2 ranks", count, ranks);
    if (m_ranks.size() > 1)
        return isOne ? msg("one step, mean of %1 ranks", ranks) : msg("mean of %1 steps on %2 ranks", count, ranks);
    if (areInferred)
        return isOne ? msg("one inferred step") : msg("mean of %1 inferred steps", count);
    return isOne ? msg("one step") : msg("mean of %1 steps", count);
}

} // namespace stepscope
