#pragma once

#include "core/analysis/ranks/Schedule.h"

namespace stepscope {

/// What a stage's device does. Of two at one instant, the earlier here counts.
enum class StageActivity : std::uint8_t {
    Forward,
    Backward,
    Optimizer,
    Compute, ///< Of no known phase.
    Bubble,
    Transfer,
    Collective,
};

struct StageLane {
    struct Piece {
        TimeRange range; ///< On its rank's clock.
        StageActivity activity = StageActivity::Compute;
    };

    std::optional<int> stage;
    int rank = 0;
    TimeNs shiftNs = 0; ///< To the clock that all lanes share.
    bool hasKernels = false;
    std::vector<Piece> pieces; ///< By start, and apart from each other.
};

/// One step of one pipeline, with a lane for each of its stages that was read.
struct StageLanes {
    std::optional<std::int64_t> step;
    TimeRange range; ///< On the shared clock.
    std::vector<StageLane> lanes;
};

/// Of the pipeline that `rank` is in, or else of the first that has kernels, in its typical step. Pieces of one
/// activity that lie closer than a few thousandths of the step are joined.
[[nodiscard]] StageLanes stageLanes(const RankComparison& comparison, std::optional<int> rank, const RankSet& ranks,
                                    const Job& job);

} // namespace stepscope
