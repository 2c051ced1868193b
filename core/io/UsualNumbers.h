#pragma once

#include <array>
#include <cstdint>
#include <string_view>

// The quick way through numbers as profilers write them: digits with at most one point. Each function gives a negative
// value for any other text, which is then one for Decimal.h. They run for every cell of a table, and so are inlined.
namespace stepscope {

struct UsualDigits {
    std::uint64_t value = 0;  ///< Of all the digits, without the point. It wraps around past 19 of them.
    std::ptrdiff_t whole = 0; ///< How many lie before the point. 0 where the text is not usual.
    std::ptrdiff_t decimals = 0;
};

[[gnu::always_inline]] inline UsualDigits usualDigits(std::string_view text)
{
    const char* const end = text.data() + text.size();
    std::uint64_t value = 0;
    const char* point = end;
    for (const char* at = text.data(); at != end; ++at) {
        if (*at >= '0' && *at <= '9')
            value = value * 10 + static_cast<unsigned>(*at - '0');
        else if (*at == '.' && point == end)
            point = at;
        else
            return {};
    }
    return {value, point - text.data(), point == end ? 0 : end - point - 1};
}

/// The number times 10^`power`, where that needs no rounding and fits.
[[gnu::always_inline]] inline std::int64_t usualScaled(std::string_view text, int power)
{
    constexpr std::ptrdiff_t kMostDigits = 19;
    UsualDigits digits = usualDigits(text);
    if (digits.whole == 0 || digits.whole + power > kMostDigits || digits.decimals > power)
        return -1;
    for (std::ptrdiff_t zeros = power - digits.decimals; zeros > 0; --zeros)
        digits.value *= 10;
    return static_cast<std::int64_t>(digits.value);
}

/// Up to 15 digits and their power of ten are exact in a double, so the quotient is rounded rightly.
[[gnu::always_inline]] inline double usualReal(std::string_view text)
{
    static constexpr std::array kPowers{1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
    const UsualDigits digits = usualDigits(text);
    if (digits.whole == 0 || digits.whole + digits.decimals > std::ssize(kPowers))
        return -1;
    return static_cast<double>(digits.value) / kPowers[static_cast<std::size_t>(digits.decimals)];
}

} // namespace stepscope
