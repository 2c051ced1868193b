#include "core/io/Decimal.h"

#include "core/base/Text.h"
#include "core/io/UsualNumbers.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <charconv>
#include <limits>

namespace stepscope {
namespace {

std::string_view takeDecimalDigits(std::string_view& text)
{
    std::size_t count = 0;
    while (count < text.size() && text[count] >= '0' && text[count] <= '9')
        ++count;
    const std::string_view digits = text.substr(0, count);
    text.remove_prefix(count);
    return digits;
}

std::string_view withoutPlus(std::string_view text)
{
    text = trimmed(text);
    return text.starts_with('+') && !text.starts_with("+-") ? text.substr(1) : text;
}

std::optional<std::int64_t> anyScaled(std::string_view text, int power)
{
    text = withoutPlus(text);
    const bool negative = text.starts_with('-');
    text.remove_prefix(negative ? 1 : 0);
    const std::string_view whole = takeDecimalDigits(text);
    std::string_view fraction;
    if (text.starts_with('.')) {
        text.remove_prefix(1);
        fraction = takeDecimalDigits(text);
    }
    if (whole.empty() && fraction.empty())
        return {};

    std::int64_t kept = std::ssize(whole) + power; // Digits before the result's point.
    if (!text.empty()) {
        const auto exponent = text[0] == 'e' || text[0] == 'E' ? parseInteger(text.substr(1)) : std::nullopt;
        if (!exponent)
            return {};
        constexpr std::int64_t kFarExponent = std::int64_t{1} << 40;
        kept += std::clamp(*exponent, -kFarExponent, kFarExponent);
    }

    const std::int64_t written = std::ssize(whole) + std::ssize(fraction);
    const auto digit = [&](std::int64_t position) -> std::uint64_t {
        if (position < 0 || position >= written)
            return 0;
        const auto index = static_cast<std::size_t>(position);
        return static_cast<std::uint64_t>((index < whole.size() ? whole[index] : fraction[index - whole.size()]) - '0');
    };
    constexpr auto kLargest = static_cast<std::uint64_t>(std::numeric_limits<std::int64_t>::max());
    std::uint64_t value = 0;
    for (std::int64_t position = 0; position < kept && (value != 0 || position < written); ++position) {
        if (value > kLargest / 10)
            return {};
        value = value * 10 + digit(position);
    }
    value += digit(kept) >= 5 ? 1 : 0;
    if (value > kLargest)
        return {};
    return negative ? -static_cast<std::int64_t>(value) : static_cast<std::int64_t>(value);
}

} // namespace

std::optional<std::int64_t> parseScaled(std::string_view text, int power)
{
    if (const std::int64_t value = usualScaled(text, power); value >= 0)
        return value;
    return anyScaled(text, power);
}

std::optional<std::int64_t> parseInteger(std::string_view text)
{
    text = withoutPlus(text);
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

std::optional<double> parseReal(std::string_view text)
{
    text = withoutPlus(text);
    double value = 0;
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

void appendMicroseconds(std::string& out, std::int64_t timeNs)
{
    const std::uint64_t size = timeNs < 0 ? 0 - static_cast<std::uint64_t>(timeNs) : static_cast<std::uint64_t>(timeNs);
    if (timeNs < 0)
        out += '-';
    const fmt::format_int whole(size / 1000);
    out.append(whole.data(), whole.size());
    if (const std::uint64_t rest = size % 1000; rest != 0) {
        const auto digit = [](std::uint64_t value) { return static_cast<char>('0' + value % 10); };
        out += {'.', digit(rest / 100), digit(rest / 10), digit(rest)};
    }
}

} // namespace stepscope
