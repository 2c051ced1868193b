#pragma once

#include "core/base/FlatVector.h"
#include "core/base/Ids.h"
#include "core/base/Time.h"

#include <optional>
#include <string>
#include <vector>

namespace stepscope {

/// One memory curve; its samples, in bytes, are those of a counter.
struct MemorySeries {
    std::string device;    ///< `NPU:0`, `GPU:1` or `CPU`.
    std::string component; ///< `PTA`, `GE`, `APP`, a driver module, or empty.
    std::string name;      ///< `allocated`, `reserved` or `active`.
    CounterId counter{};
    std::optional<std::int64_t> capacityBytes;
};

/// On the common clock.
struct Allocation {
    static constexpr TimeNs kNever = kMaxTimeNs;
    static constexpr TimeNs kBeforeProfile = -kMaxTimeNs;

    StringId name{}; ///< The operator; where empty, it is the host operator that ran at `allocatedNs`.
    StringId device{};
    std::int64_t bytes = 0;
    TimeNs allocatedNs = kBeforeProfile;
    TimeNs releasedNs = kNever;
};

/// What a rank used, beside its time.
struct Resources {
    std::vector<MemorySeries> memory;
    FlatVector<Allocation> allocations;
};

} // namespace stepscope
