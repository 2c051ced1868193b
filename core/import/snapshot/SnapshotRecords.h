#pragma once

#include "core/import/snapshot/AllocatorHistory.h"
#include "core/io/Pickle.h"

namespace stepscope::snapshot {

struct SnapshotRecords {
    std::map<std::int64_t, AllocatorHistory> devices; ///< Those with segments or events. Times are since the epoch.
    std::string_view deviceKind;                      ///< `GPU` or `NPU`, where something shows it.
};

/// A `time_us` in nanoseconds, if it is a time since the epoch.
[[nodiscard]] std::optional<TimeNs> epochTimeOf(const Pickle& pickle, PickleValue microseconds);

/// Reads the segments and the events, and gives the builder their stacks. Throws LimitExceeded.
[[nodiscard]] SnapshotRecords readRecords(const Pickle& pickle, RankBuilder& builder, const Job& job);

} // namespace stepscope::snapshot
