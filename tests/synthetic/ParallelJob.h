#pragma once

#include "tests/synthetic/Encoders.h"

#include <functional>
#include <optional>

namespace stepscope::test {

/// A synthetic job with tensor, pipeline and data parallelism and a one-forward-one-backward schedule. Ranks are
/// numbered as Megatron does: tensor index first, then data index, then stage. Each node of eight has its own clock.
struct ParallelJob {
    int tensorSize = 2;
    int stageCount = 2;
    int dataSize = 2;
    int layers = 1; ///< In each stage.
    int microBatches = 4;
    int steps = 3;

    // Planted faults.
    std::optional<int> slowDevice;  ///< This rank's kernels take 30% longer.
    std::optional<int> moreWork;    ///< This rank has 30% more rows, and its kernels take that much longer.
    std::optional<int> slowHost;    ///< This rank loads data for 5 ms before each step.
    std::optional<int> slowSender;  ///< What this rank sends to the next stage takes ten times as long.
    std::optional<int> slowReducer; ///< The data-parallel group of this rank has a tenth of the bandwidth.
    std::optional<int> heavyStage;  ///< This stage has twice the layers.

    [[nodiscard]] int rankCount() const { return tensorSize * stageCount * dataSize; }
    /// Simulates the job, and hands over the name and the text of each rank's Kineto trace.
    void forEachTrace(const std::function<void(const std::string& name, const std::string& json)>& use) const;
    [[nodiscard]] Files files() const;
};

} // namespace stepscope::test
