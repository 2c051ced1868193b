#pragma once

#include <cstdint>
#include <string_view>

namespace stepscope {

/// A hash that is the same on every machine and in every release.
[[nodiscard]] std::uint64_t stableHash(std::string_view bytes);

} // namespace stepscope
