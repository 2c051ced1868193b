#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace stepscope {

/// Powers of ten from a unit to nanoseconds, for parseScaled().
inline constexpr int kFromNs = 0;
inline constexpr int kFromUs = 3;
inline constexpr int kFromMs = 6;

/// The decimal number `text` times 10^`power`, exactly, with halves rounded away from zero. Takes a sign, an exponent
/// and white space around it. Empty for anything else, and beyond 64 bits.
[[nodiscard]] std::optional<std::int64_t> parseScaled(std::string_view text, int power);
/// Digits with an optional sign, and nothing else but white space around them.
[[nodiscard]] std::optional<std::int64_t> parseInteger(std::string_view text);
/// Also takes `nan` and `inf`.
[[nodiscard]] std::optional<double> parseReal(std::string_view text);

/// Appends nanoseconds as microseconds with up to three decimals.
void appendMicroseconds(std::string& out, std::int64_t timeNs);

} // namespace stepscope
