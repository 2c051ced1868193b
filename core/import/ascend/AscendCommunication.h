#pragma once

#include "core/io/Json.h"
#include "core/model/Communication.h"

// The entries that one rank's communication files and those of a whole cluster have in common.
namespace stepscope {

/// Of `step7` or `7`.
[[nodiscard]] std::optional<std::int64_t> ascendStepOf(std::string_view key);

/// `key` is `name@group`. Empty for an entry that only sums others.
[[nodiscard]] std::optional<CollectiveRecord> ascendCollective(std::string_view key, std::optional<std::int64_t> step,
                                                               JsonValue entry);
/// Of one operator of a matrix, whose key is as above. None for a sum or a sample.
[[nodiscard]] std::vector<LinkRecord> ascendLinks(std::optional<std::int64_t> step, JsonValue entry);

} // namespace stepscope
