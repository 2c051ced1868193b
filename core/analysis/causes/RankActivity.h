#pragma once

#include "core/analysis/shared/HostThreads.h"
#include "core/model/DeviceTasks.h"
#include "core/model/Scope.h"

namespace stepscope {

/// What the analyses of causes share about one rank, which must outlive it.
class RankActivity {
public:
    RankActivity(const Rank& of, const Job& job);

    /// For a runtime call that blocked because the device's queue was full, when its own work was done.
    [[nodiscard]] std::optional<TimeNs> queueWaitFromNs(const Slice& call) const;

    const Rank& rank;
    HostThreads host;
    DeviceTasks device;
    const DeviceTask* lastLinked = nullptr; ///< Null where no task has a link to its launch.

private:
    void findUsualCalls(const Job& job);

    double m_fullQueue = 0;        ///< From this many waiting tasks on, the queue may be full.
    std::vector<TimeNs> m_usualNs; ///< By label, what a runtime call takes where it does not wait.
};

/// The caveats of the selected steps, and what the rank lacks for finding causes: kernels, or their links to the host.
[[nodiscard]] std::vector<Diagnostic> whatCausesLack(const RankActivity& activity, const Scope& scope);

} // namespace stepscope
