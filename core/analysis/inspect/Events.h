#pragma once

#include "core/model/RankSet.h"
#include "core/model/Scope.h"
#include "core/table/Table.h"

namespace stepscope {

/// Each text must be a part of the name.
struct EventFilter {
    std::string name;
    std::string track;
    std::string process;
    bool withDerived = false;
    std::optional<std::size_t> limit;
};

/// Slices in start order. A long answer is not held whole: its table reads arguments page by page, so read its rows
/// in order.
[[nodiscard]] Report eventsReport(const RankSet& ranks, const Scope& scope, const EventFilter& filter, const Job& job);

/// For each slice of a track, the number of slices that enclose it.
[[nodiscard]] std::vector<std::uint32_t> depthsOf(const Track& track);

} // namespace stepscope
