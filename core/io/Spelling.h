#pragma once

#include "core/base/Message.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// How people and spreadsheets spell column names and numbers.
namespace stepscope {

/// A column's name in lower case with only its letters and digits, and the unit from its brackets.
struct Heading {
    std::string key;
    std::string unit;
};

[[nodiscard]] Heading parseHeading(std::string_view text);
/// The unit of `heading`, perhaps empty, if it is one of `names`, which are separated by `|`.
[[nodiscard]] std::optional<std::string> unitIfNamed(const Heading& heading, std::string_view names);
/// The power of ten from a unit of time to nanoseconds.
[[nodiscard]] std::optional<int> powerOfTimeUnit(std::string_view unit);
/// In powers of 1024.
[[nodiscard]] std::optional<std::int64_t> bytesOfUnit(std::string_view unit);

enum class DecimalMark : std::uint8_t { Unknown, Point, Comma };

/// A number without its grouping and with a decimal point.
struct PlainNumber {
    std::string text;
    DecimalMark shown = DecimalMark::Unknown; ///< The convention that its spelling proves.
    bool ambiguous = false;                   ///< Such as `1,234`, which was read by the mark that was assumed.
};

/// Empty where `text` is no number in any convention.
[[nodiscard]] std::optional<PlainNumber> plainNumber(std::string_view text, DecimalMark assumed);

/// Whether a number in scientific notation has fewer digits than its whole part needs, as `1.7E+15` has.
[[nodiscard]] bool lostDigits(std::string_view plain);

/// The first cell of a line that has lost digits and is too large to be anything but a clock's reading, or nothing.
[[nodiscard]] std::string_view roundedTimeIn(std::string_view line);

[[nodiscard]] Message timeLostDigits(std::int64_t lineNumber, std::string_view time);

} // namespace stepscope
