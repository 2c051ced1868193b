#pragma once

#include "core/model/RankBuilder.h"

namespace stepscope {

/// The part of a rank that operators, steps and communication are computed from: operator calls, what nests directly
/// in them, named regions, launches and the producer's tables. No arguments, source lines, counters or sub-tasks.
[[nodiscard]] std::string encodeSummary(const Rank& rank, const Job& job);
/// False where the bytes are no whole body.
[[nodiscard]] bool decodeSummary(std::string_view bytes, std::int64_t version, RankBuilder& builder, const Job& job);

} // namespace stepscope
