#pragma once

#include "core/import/chrome/Dialect.h"

// The traces of several processes in one file. Their link ids repeat, and nothing says whose a device is.
namespace stepscope::chrome {

struct LaunchedDevice {
    std::string device; ///< As in TraceThread.
    std::string hostPid;
    std::optional<int> rank; ///< Where the name of either process has one.
    bool isStray = false;    ///< See isStrayUse().
};

/// Each device with the process that launched its work, in the order of the devices' pids. Empty unless several
/// processes did. Where they gave their devices one pid, its threads are divided into a device for each.
[[nodiscard]] std::vector<LaunchedDevice> findMergedRanks(Trace& trace, RankBuilder& builder, const Job& job);

} // namespace stepscope::chrome
