#include "core/model/RankSet.h"

namespace stepscope {

RankSet::RankSet(std::vector<RankPtr> ranks)
{
    for (const RankPtr& rank : ranks)
        m_numbers.push_back(rank->number);
    std::ranges::sort(m_numbers);
    m_allNumbers = m_numbers;
    m_loader = [ranks = std::move(ranks)](int number, const Job&) {
        return *std::ranges::find(ranks, number, [](const RankPtr& rank) { return rank->number; });
    };
}

RankSet::RankSet(std::vector<int> numbers, Loader loader, unsigned atOnce)
    : m_numbers(std::move(numbers)), m_loader(std::move(loader)), m_atOnce(std::max(1U, atOnce))
{
    std::ranges::sort(m_numbers);
    m_allNumbers = m_numbers;
}

RankPtr RankSet::load(int number, const Job& job) const
{
    return std::ranges::binary_search(m_numbers, number) ? m_loader(number, job) : nullptr;
}

RankSet RankSet::only(std::vector<int> numbers) const
{
    std::erase_if(numbers, [this](int number) { return !std::ranges::binary_search(m_numbers, number); });
    RankSet part(std::move(numbers), m_loader, m_atOnce);
    part.m_allNumbers = m_allNumbers;
    return part;
}

RankSet RankSet::observed(std::function<void(const Rank&)> observer) const
{
    const auto loader = [inner = m_loader, observer = std::move(observer)](int number, const Job& job) {
        RankPtr rank = inner(number, job);
        if (rank)
            observer(*rank);
        return rank;
    };
    RankSet same = *this;
    same.m_loader = loader;
    return same;
}

void RankSet::forEach(const Job& job, const std::function<void(const RankPtr&)>& visit) const
{
    for (std::size_t first = 0; first < m_numbers.size(); first += m_atOnce) {
        std::vector<RankPtr> batch(std::min<std::size_t>(m_atOnce, m_numbers.size() - first));
        parallelFor(batch.size(), [&](std::size_t i) { batch[i] = m_loader(m_numbers[first + i], job); });
        for (RankPtr& rank : batch) {
            job.check();
            if (rank)
                visit(std::exchange(rank, nullptr));
        }
    }
}

} // namespace stepscope
