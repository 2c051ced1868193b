#pragma once

#include "core/model/Rank.h"
#include "core/table/Table.h"

#include <unordered_map>

namespace stepscope {

/// An operator's name as a dump's file names can keep it: `/`, `.` and `--` are all `_`.
[[nodiscard]] std::string flatOperatorName(std::string_view name);

/// Finds operators on the timeline by the names that side files give them: in full, flattened, or their last part.
class OperatorLookup {
public:
    /// Of the calls within `window`. O(slices).
    explicit OperatorLookup(const Rank& rank, TimeRange window = kAllTime);

    /// Device work comes before a host operator of the same name.
    [[nodiscard]] std::optional<Target> firstCall(std::string_view name) const;

private:
    std::unordered_map<std::string, Target> m_calls;
};

} // namespace stepscope
