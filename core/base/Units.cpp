#include "core/base/Units.h"

#include <fmt/format.h>

#include <cmath>
#include <initializer_list>

namespace stepscope {
namespace {

std::string scaledText(double value, double base, std::initializer_list<std::string_view> units, bool wholeAtFirst)
{
    const std::string_view* unit = units.begin();
    for (; unit + 1 != units.end() && std::abs(value) >= base - 0.5; ++unit)
        value /= base;
    const double size = std::abs(value);
    const int decimals = (wholeAtFirst && unit == units.begin()) || size >= 99.95 ? 0 : size >= 9.995 ? 1 : 2;
    return fmt::format("{:.{}f} {}", value, decimals, *unit);
}

} // namespace

std::string formatDuration(TimeNs durationNs)
{
    return scaledText(static_cast<double>(durationNs), 1000, {"ns", "µs", "ms", "s"}, true);
}

std::string formatExactDuration(TimeNs durationNs)
{
    return formatCount(durationNs) + " ns";
}

std::string formatBytes(std::int64_t bytes)
{
    return scaledText(static_cast<double>(bytes), 1024, {"B", "KiB", "MiB", "GiB", "TiB"}, true);
}

std::string formatRate(double perSecond, std::string_view unit)
{
    return scaledText(perSecond, 1000, {"", "k", "M", "G", "T", "P"}, false).append(unit);
}

std::string formatCount(std::int64_t count)
{
    std::string text = std::to_string(count);
    const std::size_t firstDigit = count < 0 ? 1 : 0;
    for (std::size_t end = text.size(); end > firstDigit + 3; end -= 3)
        text.insert(end - 3, 1, ',');
    return text;
}

std::string formatPercent(double percent)
{
    return fmt::format("{:.1f}%", percent);
}

} // namespace stepscope
