#pragma once

#include "core/base/Job.h"
#include "core/model/Scope.h"

namespace stepscope {

/// Which slices of a rank an export holds, so that it tells the same as its source. With steps selected, that is what
/// they own, all else that runs in their windows, the kernel that ends their last gap, and the calls and operators that
/// launched any of these.
class ExportedSlices {
public:
    ExportedSlices(const Rank& rank, const Scope& scope, const Job& job);

    [[nodiscard]] bool has(SliceId id) const { return m_has[indexOf(id)]; }
    [[nodiscard]] bool has(const Track& track, const Slice& slice) const { return has(track.idOf(slice)); }

private:
    void addLaunchOf(const Rank& rank, SliceId task);

    std::vector<bool> m_has; ///< By SliceId.
};

} // namespace stepscope
