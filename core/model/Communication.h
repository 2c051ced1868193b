#pragma once

#include "core/base/Time.h"
#include "core/model/Traits.h"

#include <optional>
#include <string>

namespace stepscope {

/// What a producer's own analysis says about one collective. It describes the collective slice with its name and the
/// nearest start, or without a start, with its name and step. Where there is no such slice it stands alone.
struct CollectiveRecord {
    std::string name;
    std::string group;
    std::optional<std::int64_t> step;
    std::optional<TimeNs> startNs; ///< Producers print it through a double, so it is near and not exact.
    std::optional<TimeNs> durationNs;
    std::optional<TimeNs> waitNs;
    std::optional<TimeNs> transitNs;
    std::optional<std::int64_t> bytes;
    // From its name, by the vocabulary.
    std::string type;
    CollectiveKind kind = CollectiveKind::Other;
};

/// The traffic over one link in one step, as this rank recorded it.
struct LinkRecord {
    std::optional<std::int64_t> step;
    int source = 0;
    int target = 0;
    std::string transport; ///< As the file spells it: `SDMA`, `RDMA`, `HCCS`, `LOCAL`.
    std::int64_t bytes = 0;
    TimeNs transitNs = 0;
};

} // namespace stepscope
