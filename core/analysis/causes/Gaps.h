#pragma once

#include "core/analysis/causes/RankActivity.h"
#include "core/model/RankSet.h"
#include "core/model/Scope.h"
#include "core/table/Table.h"

namespace stepscope {

/// DataLoading to GarbageCollection follow HostActivity.
enum class GapCause : std::uint8_t {
    Copy,
    Dependency,
    LaunchOverhead,
    DataLoading,
    Synchronization,
    Allocation,
    Compilation,
    GarbageCollection,
    Host,
    Unknown,
    Unrecorded, ///< The device may have been busy.
};
inline constexpr std::size_t kGapCauseCount = 11;

/// The name that scripts see, such as `launch overhead`.
[[nodiscard]] std::string_view causeKey(GapCause cause);
[[nodiscard]] Message causeTitle(GapCause cause);

/// A stretch of one step with neither compute nor communication on the device, and with one cause.
struct Gap {
    TimeRange range;
    const Step* step = nullptr; ///< Null in a rank without steps.
    GapCause cause = GapCause::Unknown;
    SliceId behind = SliceId::None; ///< The host work, the copy or the wait behind it.
    SliceId next = SliceId::None;   ///< The kernel for which the device waits.
};

/// In time order. An idle interval is split by cause, and where it crosses into another step. Steps that lack kernels
/// have none.
[[nodiscard]] std::vector<Gap> gapsOf(const RankActivity& activity, const Scope& scope, const Job& job);

struct GapTotal {
    int rank = 0;
    std::optional<std::int64_t> step;
    GapCause cause = GapCause::Unknown;
    std::int64_t count = 0; ///< Of the idle intervals in which it occurs.
    TimeNs totalNs = 0;
    Target longest;     ///< Its slice is the one behind it.
    std::string behind; ///< The name that is behind most of the time.
};

struct GapRow {
    std::optional<std::int64_t> step;
    GapCause cause = GapCause::Unknown;
    Target target;            ///< Its slice is the one behind it.
    std::uint32_t behind = 0; ///< An index into GapStats::names, as is the next.
    std::uint32_t next = 0;
};

struct GapStats {
    std::vector<GapTotal> totals; ///< By rank and step, and then the largest first.
    std::vector<GapRow> gaps;     ///< By rank and time; only where asked for.
    std::vector<std::string> names;
    std::vector<Diagnostic> diagnostics;
};

[[nodiscard]] GapStats gapStats(const RankSet& ranks, const Scope& scope, bool withEachGap, const Job& job);
[[nodiscard]] Table gapTotalsTable(std::vector<GapTotal> totals);
[[nodiscard]] Table gapsTable(std::vector<GapRow> gaps, std::vector<std::string> names);
/// Each gap, where it is wanted, comes first, and so is the table of CSV.
[[nodiscard]] Report gapsReport(GapStats stats, bool withEachGap);

} // namespace stepscope
