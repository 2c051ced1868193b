#pragma once

#include "core/base/Hash.h"
#include "core/base/Time.h"
#include "core/io/Decimal.h"
#include "core/io/JsonScanner.h"

#include <array>
#include <bit>
#include <charconv>

// Short cuts for the usual spellings of numbers, in text that is readable a word past its end.
namespace stepscope::chrome {

/// Appends the up to 8 digits that start `text` to `value`, and returns their count.
[[gnu::always_inline]] inline unsigned takeEightDigits(const char* text, std::uint64_t& value)
{
    static constexpr std::array<std::uint32_t, 9> kPowers{1,      10,      100,      1000,     10000,
                                                          100000, 1000000, 10000000, 100000000};
    constexpr std::uint64_t kEachByte = 0x0101010101010101;
    std::uint64_t digits = loadWord(text) ^ kEachByte * '0';
    const std::uint64_t aboveNine = (digits | (digits + kEachByte * 0x76)) & kEachByte * 0x80;
    const auto count = static_cast<unsigned>(std::countr_zero(aboveNine)) / 8;
    if (count == 0)
        return 0;
    // Joins neighbours into pairs, fours and then eight.
    digits <<= 64 - 8 * count;
    digits = (digits * 10 + (digits >> 8)) & 0x00ff00ff00ff00ff;
    digits = (digits * 100 + (digits >> 16)) & 0x0000ffff0000ffff;
    digits = (digits * 10000 + (digits >> 32)) & 0xffffffff;
    value = value * kPowers[count] + digits;
    return count;
}

/// Up to 16 digits.
[[gnu::always_inline]] inline unsigned takeDigits(const char* text, std::uint64_t& value)
{
    const unsigned count = takeEightDigits(text, value);
    return count < 8 ? count : 8 + takeEightDigits(text + 8, value);
}

/// With any number of decimals, or in any other spelling.
inline bool readUnusualMicroseconds(std::string_view text, TimeNs& timeNs)
{
    std::uint64_t value = 0;
    const char* const start = text.data();
    const unsigned whole = takeDigits(start, value);
    if (whole != 0 && whole + 4 < text.size() && text[whole] == '.') {
        const char* const fraction = start + whole + 1;
        if (std::uint64_t ignored = 0; whole + 1 + takeDigits(fraction, ignored) == text.size()) {
            value = value * 1000 + static_cast<unsigned>((fraction[0] - '0') * 100 + (fraction[1] - '0') * 10 +
                                                         (fraction[2] - '0') + (fraction[3] >= '5' ? 1 : 0));
            timeNs = static_cast<TimeNs>(value);
            return value <= kMaxTimeNs;
        }
    }
    const auto parsed = parseScaled(text, kFromUs);
    timeNs = parsed.value_or(0);
    return parsed && isValidTime(timeNs);
}

/// Microseconds as nanoseconds, exactly as parseScaled() gives them. False unless it is a valid time.
[[gnu::always_inline]] inline bool readMicroseconds(std::string_view text, TimeNs& timeNs)
{
    std::uint64_t value = 0;
    const char* const start = text.data();
    const unsigned whole = takeDigits(start, value);
    // What follows is nothing, or a point and up to three digits; zeros stand in for the rest.
    const std::size_t rest = text.size() - whole;
    if (whole != 0 && rest <= 4) [[likely]] {
        const auto kept = static_cast<std::uint32_t>((std::uint64_t{1} << (8 * rest)) - 1);
        constexpr std::uint32_t kPointAndZeros = 0x3030302e;
        const std::uint32_t digits = (static_cast<std::uint32_t>(loadWord(start + whole)) ^ kPointAndZeros) & kept;
        if (((digits | (digits + 0x7676767f)) & 0x80808080) == 0) [[likely]] {
            value = value * 1000 + ((digits >> 8 & 0xff) * 100 + (digits >> 16 & 0xff) * 10 + (digits >> 24));
            timeNs = static_cast<TimeNs>(value);
            return value <= kMaxTimeNs;
        }
    }
    return readUnusualMicroseconds(text, timeNs);
}

/// A decimal id as its value modulo 2^64, and any other text as a hash.
inline std::uint64_t readId(std::string_view text)
{
    std::uint64_t value = 0;
    const char* const start = text.data();
    std::size_t count = takeDigits(start, value);
    if (count == 16)
        count += takeEightDigits(start + count, value);
    const char* const end = start + text.size();
    const bool isNumber = count == text.size() || (text.size() <= 18 && text.starts_with("0x") &&
                                                   std::from_chars(start + 2, end, value, 16).ptr == end);
    return isNumber ? value : std::hash<std::string_view>()(text);
}

} // namespace stepscope::chrome
