#pragma once

#include "core/base/Job.h"
#include "core/model/Rank.h"

namespace stepscope {

/// The ranks that an analysis reads. They may not fit in memory together, so an analysis visits them in turn and
/// copies what it keeps. Cheap to copy, and safe from any thread.
class RankSet {
public:
    /// Gives null for a rank that cannot be loaded; the loader reports why.
    using Loader = std::function<RankPtr(int number, const Job& job)>;

    RankSet() = default;
    /// Of ranks that are in memory.
    explicit RankSet(std::vector<RankPtr> ranks);
    /// `atOnce` ranks load in parallel.
    RankSet(std::vector<int> numbers, Loader loader, unsigned atOnce);

    [[nodiscard]] const std::vector<int>& numbers() const { return m_numbers; }
    [[nodiscard]] RankPtr load(int number, const Job& job) const;
    [[nodiscard]] RankSet only(std::vector<int> numbers) const;
    /// The ranks that there were before only() chose among them.
    [[nodiscard]] RankSet whole() const { return {m_allNumbers, m_loader, m_atOnce}; }
    /// The same ranks, with `observer` called for each that loads, on the thread that loads it.
    [[nodiscard]] RankSet observed(std::function<void(const Rank&)> observer) const;
    /// Calls `visit` on this thread, in rank order, for each rank that loads.
    void forEach(const Job& job, const std::function<void(const RankPtr&)>& visit) const;

private:
    std::vector<int> m_numbers;
    std::vector<int> m_allNumbers;
    Loader m_loader;
    unsigned m_atOnce = 1;
};

} // namespace stepscope
