#pragma once

#include "core/base/Diagnostics.h"
#include "core/io/Json.h"
#include "core/model/Communication.h"

// The entries that one rank's communication files and those of a whole cluster have in common.
namespace stepscope {

/// Of `step7` or `7`.
[[nodiscard]] std::optional<std::int64_t> ascendStepOf(std::string_view key);

/// `key` is `name@group`. Empty for an entry that only sums others.
[[nodiscard]] std::optional<CollectiveRecord> ascendCollective(std::string_view key, std::optional<std::int64_t> step,
                                                               JsonValue entry);
/// Of one operator of a matrix, whose key is as above. None for a sum or a sample. A link without its size or its
/// time would falsify the bandwidth, and is left out with a warning about `file`.
[[nodiscard]] std::vector<LinkRecord> ascendLinks(std::optional<std::int64_t> step, JsonValue entry,
                                                  const std::filesystem::path& file, Diagnostics& diagnostics);

} // namespace stepscope
