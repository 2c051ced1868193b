#pragma once

#include "core/analysis/efficiency/Cost.h"
#include "core/analysis/efficiency/Hardware.h"
#include "core/analysis/operators/OriginCaveats.h"

namespace stepscope {

/// Why a call has no model.
enum class Unmodelled : std::uint8_t { No, NoFormula, NoShapes, UnfitShapes, NoOperator };

/// The calls of one operator with the same shapes and types.
struct CallKind {
    std::string name;
    std::string inputShapes;
    WorkClass workClass = WorkClass::Other;
    vocabulary::CostModel model;
    std::optional<Cost> cost;
    Unmodelled unmodelled = Unmodelled::No;
    vocabulary::DataType type; ///< That it computes in; without a model, what its kernel's name tells.

    // Of the calls in the scope.
    std::int64_t count = 0;
    TimeNs totalNs = 0;
    TimeNs longestNs = -1;
    Origin origin;                  ///< Of the longest call.
    SliceId kernel = SliceId::None; ///< The longest task of that call.

    // Of one call, where the device's peaks are known.
    std::optional<double> peakFlopsPerSecond;
    std::optional<double> limitNs;
    bool isComputeBound = false;

    /// The limit over the time taken. Above 1, the model is in doubt or the data stayed in the cache.
    [[nodiscard]] std::optional<double> shareOfLimit() const;
};

struct CostedCall {
    std::uint32_t kind = 0;
    TimeNs timeNs = 0; ///< The union of its tasks.
    const Step* step = nullptr;
    Origin origin;
    SliceId kernel = SliceId::None; ///< Its longest task.
    bool isInScope = false;
};

struct CostedTask {
    TimeRange range;
    SliceId slice = SliceId::None;
    std::uint32_t call = 0;
};

/// One rank's device work, grouped into calls, each with its cost and its limit.
struct CostedCalls {
    /// Takes the work of the scope, and whatever else runs within its window, less what was queued before the
    /// recording.
    CostedCalls(const Rank& rank, const Scope& scope, const Hardware& hardware, const Job& job);

    DeviceLimits device;
    std::vector<CallKind> kinds;
    std::vector<CostedCall> calls;
    std::vector<CostedTask> tasks; ///< By start.
    OriginCaveats caveats;
    TimeNs beforeRecordingNs = 0;
};

} // namespace stepscope
