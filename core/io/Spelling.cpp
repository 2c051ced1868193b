#include "core/io/Spelling.h"

#include "core/base/Text.h"
#include "core/io/Decimal.h"
#include "core/io/TextReader.h"

namespace stepscope {
namespace {

bool isDigitCharacter(char character)
{
    return character >= '0' && character <= '9';
}

std::string lettersAndDigits(std::string_view text)
{
    std::string key = lowered(text);
    std::erase_if(key,
                  [](char character) { return !isDigitCharacter(character) && (character < 'a' || character > 'z'); });
    return key;
}

void replaceEach(std::string& text, std::string_view part, std::string_view with)
{
    if (!contains(text, part))
        return;
    std::string out;
    std::string_view rest = text;
    for (std::size_t at = 0; (at = rest.find(part)) != std::string_view::npos; rest.remove_prefix(at + part.size()))
        out.append(rest.substr(0, at)).append(with);
    text = out.append(rest);
}

/// Whether `whole` is digits in groups of three, or in India's groups of two before the last.
bool isGrouped(std::string_view whole, char separator)
{
    const auto groups = split(whole, separator);
    if (groups.front().empty() || groups.front().size() > 3 || groups.front()[0] == '0' || groups.back().size() != 3)
        return false;
    return std::all_of(groups.begin() + 1, groups.end(),
                       [](auto group) { return group.size() == 2 || group.size() == 3; });
}

} // namespace

Heading parseHeading(std::string_view text)
{
    std::string name(text);
    for (const std::string_view micro : {"µ", "μ", "Μ"})
        replaceEach(name, micro, "u");
    replaceEach(name, "（", "(");
    if (const std::size_t open = name.find_last_of("(["); open != std::string::npos) {
        std::string_view inside = std::string_view(name).substr(open + 1);
        const std::string_view written = trimmed(takeUntil(inside, ','));
        std::string unit = lettersAndDigits(written);
        // A garbled `µs` must not pass for seconds.
        if (unit == "s" && !isAscii(written.substr(0, 1)) && !contains(written, "秒"))
            unit = "us";
        if (powerOfTimeUnit(unit) || bytesOfUnit(unit) || unit.empty() || unit == "perstep")
            return {lettersAndDigits(name.substr(0, open)), std::move(unit)};
    }
    return {lettersAndDigits(name), {}};
}

std::optional<std::string> unitIfNamed(const Heading& heading, std::string_view names)
{
    while (!names.empty()) {
        const std::string key = lettersAndDigits(takeUntil(names, '|'));
        if (heading.key == key)
            return heading.unit;
        // `start_time_us`, but not the plural `steps`.
        if (heading.key.starts_with(key) && heading.key.size() > key.size() + 1) {
            std::string unit = heading.key.substr(key.size());
            if (powerOfTimeUnit(unit) || bytesOfUnit(unit))
                return unit;
        }
    }
    return {};
}

std::optional<int> powerOfTimeUnit(std::string_view unit)
{
    constexpr std::pair<std::string_view, int> kUnits[] = {{"ns", 0}, {"10ns", 1}, {"us", 3}, {"ms", 6}, {"s", 9}};
    const auto* entry = std::ranges::find(kUnits, unit, &std::pair<std::string_view, int>::first);
    return entry == std::end(kUnits) ? std::nullopt : std::optional(entry->second);
}

std::optional<std::int64_t> bytesOfUnit(std::string_view unit)
{
    if (unit == "b" || unit == "byte" || unit == "bytes")
        return 1;
    const std::size_t prefix = unit.empty() ? std::string_view::npos : std::string_view("kmgt").find(unit[0]);
    if (prefix == std::string_view::npos || (unit.substr(1) != "b" && unit.substr(1) != "ib"))
        return {};
    return std::int64_t{1} << (10 * (prefix + 1));
}

std::optional<PlainNumber> plainNumber(std::string_view text, DecimalMark assumed)
{
    constexpr std::size_t kLongestNumber = 400;
    if (text.size() > kLongestNumber)
        return {};
    std::string number(text);
    for (const std::string_view blank : {"\u00a0", "\u202f", "\u2009", "'", "’"})
        replaceEach(number, blank, " ");
    replaceEach(number, "−", "-");
    // ="123" and '123 keep a spreadsheet from converting a cell.
    number = trimmed(number.starts_with("=\"") && number.ends_with('"') ? number.substr(2, number.size() - 3) : number);

    const std::size_t first = number.starts_with('-') || number.starts_with('+') ? 1 : 0;
    const std::size_t last = std::min(number.find_first_of("eE"), number.size());
    std::string digits = number.substr(first, std::max(first, last) - first);
    PlainNumber plain;
    std::size_t markAt = digits.find_last_of(".,");
    if (markAt != std::string::npos) {
        const char mark = digits[markAt];
        const bool once = digits.find(mark) == markAt;
        plain.ambiguous =
            once && last == number.size() && digits.find_first_of("., ") == markAt && isGrouped(digits, mark);
        const bool isDecimal = plain.ambiguous ? (mark == ',') == (assumed == DecimalMark::Comma) : once;
        if (!plain.ambiguous)
            plain.shown = (mark == ',') == isDecimal ? DecimalMark::Comma : DecimalMark::Point;
        markAt = isDecimal ? markAt : std::string::npos;
    }
    std::string whole = digits.substr(0, markAt);
    if (const std::size_t at = whole.find_first_of("., "); at != std::string::npos) {
        const char separator = whole[at];
        if (!isGrouped(whole, separator))
            return {};
        std::erase(whole, separator);
    }
    plain.text = number.substr(0, first) + whole +
                 (markAt == std::string::npos ? "" : "." + digits.substr(markAt + 1)) +
                 number.substr(std::max(first, last));
    return parseReal(plain.text) ? std::optional(std::move(plain)) : std::nullopt;
}

bool lostDigits(std::string_view plain)
{
    const auto end = plain.end();
    const auto mark = std::ranges::find_if(plain, [](char character) { return (character | 0x20) == 'e'; });
    if (mark == end)
        return false;
    const auto point = std::find(plain.begin(), mark, '.');
    // Small numbers such as 1E+03 are round by chance; a clock's reading is not.
    constexpr std::int64_t kSmallestExponent = 6;
    const std::int64_t exponent = parseInteger({mark + 1, end}).value_or(0);
    return exponent >= kSmallestExponent && std::count_if(point, mark, isDigitCharacter) < exponent;
}

std::string_view roundedTimeIn(std::string_view line)
{
    // A spreadsheet turns to an exponent at twelve digits. Profilers do so earlier for long durations.
    constexpr std::int64_t kSmallestExponent = 11;
    constexpr std::string_view kBetweenCells = ",; \t\"";
    for (std::size_t plus = 0; (plus = line.find('+')) != std::string_view::npos;) {
        const std::size_t start = line.find_last_of(kBetweenCells, plus) + 1;
        const std::size_t end = std::min(line.find_first_of(kBetweenCells, plus), line.size());
        const std::string_view cell = line.substr(start, end - start);
        if (parseInteger(line.substr(plus, end - plus)) >= kSmallestExponent && parseReal(cell) && lostDigits(cell)) {
            const bool hasDecimalComma =
                start > 2 && line[start - 3] == ';' && line[start - 1] == ',' && isDigitCharacter(line[start - 2]);
            return hasDecimalComma ? line.substr(start - 2, cell.size() + 2) : cell;
        }
        line.remove_prefix(end);
    }
    return {};
}

Message timeLostDigits(std::int64_t lineNumber, std::string_view time)
{
    return msg(
        "Line %1: the time %2 has lost its last digits, as happens when a spreadsheet saves the file. Use the file as the profiler wrote it.",
        lineNumber, time);
}

} // namespace stepscope
