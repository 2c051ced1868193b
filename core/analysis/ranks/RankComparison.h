#pragma once

#include "core/analysis/communication/Communication.h"

namespace stepscope {

/// Why a rank takes longer than the others of its stage.
enum class Slowness : std::uint8_t {
    None,
    SlowDevice,  ///< The same kernels take longer.
    MoreWork,    ///< It runs more kernels, or on larger shapes.
    MoreCompute, ///< Either of the two; only totals were recorded.
    SlowHost,    ///< Its device is idle for longer.
    SlowLink,    ///< Its transfers take longer, waits aside.
};

/// `slow device`, `more work`, `more compute`, `slow host`, `slow link`, or empty.
[[nodiscard]] std::string_view slownessKey(Slowness slowness);
[[nodiscard]] Message slownessTitle(Slowness slowness);

/// A rank's typical step: each figure is its median over the steps that are judged. Empty where it is unknown.
struct RankRow {
    int rank = 0;
    std::optional<int> stage;
    // Its numbers in its groups.
    std::optional<int> tensorIndex;
    std::optional<int> dataIndex;
    /// Those that are judged; one without a number for all the work of a rank that has no steps.
    std::vector<std::optional<std::int64_t>> steps;
    bool hasOnlyFirstStep = false; ///< The first that was recorded is the only one that is judged.
    std::optional<Target> target;  ///< A step from the middle.

    TimeNs stepNs = 0;
    std::optional<TimeNs> computeNs;
    std::optional<TimeNs> transferNs; ///< Exposed communication, less the next two.
    std::optional<TimeNs> waitNs;
    std::optional<TimeNs> bubbleNs;
    std::optional<TimeNs> idleNs;
    Lateness lateness;

    Slowness slowness = Slowness::None; ///< What it has most of beyond the median of the others of its stage.
    TimeNs excessNs = 0;                ///< How much.
    TimeNs allExcessNs = 0;             ///< With what it has of the others beyond that median.
    bool isOutlier = false;             ///< That is well beyond how the others differ.
    bool hasShapes = false;             ///< Otherwise the same kernels may have had more to do.

    /// The time in which its device only communicates or waits.
    [[nodiscard]] std::optional<TimeNs> exposedNs() const
    {
        return transferNs
                   ? std::optional(saturatingAdd(saturatingAdd(*transferNs, waitNs.value_or(0)), bubbleNs.value_or(0)))
                   : std::nullopt;
    }
};

struct RankComparison {
    std::vector<RankRow> rows; ///< By rank, for those that have a step or device work.
    CommunicationStats communication;
    std::vector<Diagnostic> diagnostics; ///< With those of the communication.

    /// Null for a rank that has no row.
    [[nodiscard]] const RankRow* rowOf(int rank) const;
};

[[nodiscard]] RankComparison compareRanks(const RankSet& ranks, const Scope& scope, const Job& job);

/// Of a straggler's steps, the median of those that are judged on `row`, its own or that of a rank that waits for it.
[[nodiscard]] Lateness typicalLateness(const Straggler& straggler, const RankRow& row);

} // namespace stepscope
