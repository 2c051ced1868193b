#pragma once

#include "core/analysis/ranks/RankComparison.h"

#include <unordered_map>

namespace stepscope {

/// The kernels of one rank in the steps that are judged. Those with one name and the same shapes do the same work.
struct KernelTimes {
    struct Same {
        double count = 0; ///< In a step.
        double meanNs = 0;
    };

    KernelTimes() = default;
    KernelTimes(const Rank& rank, const std::vector<StepRow>& steps, const Job& job);

    std::unordered_map<std::uint64_t, Same> byWork;
    bool hasShapes = false; ///< For most of their time.
};

/// Judges each row against the others of its stage. `kernels` is by rank. Transfers are compared only where no unknown
/// wait can be in them.
void findOutliers(std::vector<RankRow>& rows, const std::map<int, KernelTimes>& kernels, bool comparesTransfers);

} // namespace stepscope
