#pragma once

#include "core/import/chrome/Dialect.h"

// What an event means on its own, whatever track it lies on, by the vocabulary and the dialects.
namespace stepscope::chrome {

/// `refinement` is the raw text of `field`, which may be Field::Ignored.
[[nodiscard]] Label labelOfEvent(std::string_view name, std::string_view category, Field field,
                                 std::string_view refinement, std::span<const Dialect> dialects, RankBuilder& builder);
[[nodiscard]] Detail detailOfEvent(const RawEvent& event, std::span<const Dialect> dialects, RankBuilder& builder);

} // namespace stepscope::chrome
