#pragma once

#include "core/model/DeviceTasks.h"

// What the ways of finding steps share.
namespace stepscope {

struct Occurrence {
    TimeRange range;
    LabelId label{};
};

/// The recorded slices of one side, on the common clock, whose label `counts`. By start, and the longer first.
[[nodiscard]] std::vector<Occurrence> occurrencesOf(const Rank& rank, Side side,
                                                    const std::function<bool(LabelId)>& counts);

/// Leaves out each that starts within an earlier one, as a recursive call does.
[[nodiscard]] std::vector<Occurrence> outermostOf(std::vector<Occurrence> occurrences);

/// When the host issued each linked task, in order.
[[nodiscard]] std::vector<TimeNs> issueTimes(const Rank& rank, const DeviceTasks& tasks);

/// A step from each occurrence to the next, numbered from 1. The last occurrence begins one only with an `endNs`.
[[nodiscard]] std::vector<Step> stepsBetween(std::span<const Occurrence> occurrences, StepSource source,
                                             std::optional<TimeNs> endNs = {});

} // namespace stepscope
