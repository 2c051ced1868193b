#pragma once

#include "core/import/chrome/RawEvent.h"
#include "core/model/RankBuilder.h"

// What an event means on its own, whatever track it lies on.
namespace stepscope::chrome {

/// `refinement` is the raw text of `field`, which may be Field::Ignored.
[[nodiscard]] Label labelOfEvent(RankBuilder& builder, std::string_view name, std::string_view category, Field field,
                                 std::string_view refinement);
[[nodiscard]] Detail detailOfEvent(RankBuilder& builder, const RawEvent& event);

[[nodiscard]] bool isDeviceCategory(std::string_view category);
[[nodiscard]] bool isKinetoCategory(std::string_view category);
/// The number in a host's `ProfilerStep#N`.
[[nodiscard]] std::optional<std::int64_t> markedStep(const Rank& rank, const Label& label);
void declareFlowKinds(RankBuilder& builder);

} // namespace stepscope::chrome
