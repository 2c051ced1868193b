#include "core/io/TableReader.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/io/Decimal.h"

#include <cmath>

namespace stepscope {
namespace {

/// The header must lie within these many lines that are not blank.
constexpr int kMostTitleLines = 50;
constexpr std::size_t kMostColumns = 1'000'000;
constexpr std::size_t kSpreadsheetDigits = 15;

bool hasColumn(const std::vector<Heading>& headings, std::string_view names)
{
    return std::ranges::any_of(headings,
                               [&](const Heading& heading) { return unitIfNamed(heading, names).has_value(); });
}

/// A spreadsheet keeps 15 digits of a number and writes zeros for the rest.
bool endsAtFifteenDigits(std::string_view number)
{
    return number.size() > kSpreadsheetDigits && number.back() == '0' &&
           number.find_first_not_of('0', kSpreadsheetDigits) == std::string_view::npos && !contains(number, ".");
}

Message numberOutOfRange(std::size_t line, std::string_view number)
{
    return msg("Line %1: the number %2 is out of range.", line, excerpt(number));
}

} // namespace

Result<TableReader> TableReader::open(const std::filesystem::path& path, std::initializer_list<std::string_view> needed,
                                      Diagnostics& diagnostics, const Job& job)
{
    auto text = TextReader::open(path, diagnostics, job);
    if (!text)
        return failure(text.error());
    TableReader table(std::move(*text));
    if (const auto header = table.findHeader(needed); !header)
        return failure(header.error());
    table.findDecimalMark();
    return table;
}

Result<> TableReader::findHeader(std::initializer_list<std::string_view> needed)
{
    std::vector<std::string_view> fewestMissing(needed);
    int lines = 0;
    while (lines < kMostTitleLines && (!m_reader.pending().empty() || m_reader.readMore(limits::kRecordBytes))) {
        std::string_view rest(m_reader.pending().data(), m_reader.pending().size());
        const std::string_view line = takeUntil(rest, '\n');
        m_reader.consume(m_reader.pending().size() - rest.size());
        ++m_nextLine;
        if (trimmed(line).empty())
            continue;
        ++lines;
        for (const char separator : {',', ';', '\t', '|', ' '}) {
            if (static_cast<std::size_t>(std::ranges::count(line, separator)) > kMostColumns)
                continue;
            std::string copy(line);
            m_splitter = RecordSplitter(separator);
            if (m_splitter.split(copy) == 0)
                continue;
            m_header.assign(m_splitter.cells().begin(), m_splitter.cells().end());
            while (!m_header.empty() && m_header.back().empty())
                m_header.pop_back();
            m_headings.clear();
            std::ranges::transform(m_header, std::back_inserter(m_headings), parseHeading);
            std::vector<std::string_view> missing(needed);
            std::erase_if(missing, [&](std::string_view names) { return hasColumn(m_headings, names); });
            if (missing.empty())
                return {};
            if (missing.size() < fewestMissing.size())
                fewestMissing = missing;
        }
    }
    if (const auto outcome = m_reader.outcome(0); !outcome)
        return outcome;
    if (lines == 0)
        return failure(m_reader.path(), msg("The file is empty."));
    return failure(m_reader.path(), msg("The table has no column “%1”.", takeUntil(fewestMissing.front(), '|')));
}

void TableReader::findDecimalMark()
{
    constexpr std::size_t kSampleBytes = 32 << 10;
    const auto start = m_reader.pending().first(std::min(kSampleBytes, m_reader.pending().size()));
    std::string sample(start.begin(), start.end());
    m_plainCells.resize(m_headings.size());
    for (const Heading& heading : m_headings)
        m_holdsText.push_back(contains(heading.key, "shape") || contains(heading.key, "name") ||
                              heading.key == "griddim" || heading.key == "childrenid");

    std::int64_t points = 0;
    std::int64_t commas = 0;
    bool hasAnyPoint = false;
    const char separator = m_splitter.separator();
    RecordSplitter splitter(separator);
    std::size_t length = 0;
    for (std::span<char> rest = sample; !rest.empty() && (length = splitter.split(rest)) > 0;
         rest = rest.subspan(length)) {
        for (std::size_t index = 0; index < std::min(splitter.cells().size(), m_holdsText.size()); ++index) {
            const std::string_view cell = splitter.cells()[index];
            if (m_holdsText[index] || cell.find_first_of(".,") == std::string_view::npos)
                continue;
            const auto number = plainNumber(cell, DecimalMark::Point);
            commas += number && number->shown == DecimalMark::Comma ? 1 : 0;
            hasAnyPoint = hasAnyPoint || (number && number->shown == DecimalMark::Point);
            // Beside decimal commas, a spreadsheet leaves the points of timestamps, which it takes for text.
            if (number && number->text.size() <= kSpreadsheetDigits + 1)
                points += number->shown == DecimalMark::Point || (separator != ';' && !contains(cell, ",")) ? 1 : 0;
        }
    }
    m_markAssumed = points + commas == 0;
    const bool hasCommas = m_markAssumed ? separator == ';' && !hasAnyPoint : commas > (separator == ';' ? 0 : points);
    m_mark = hasCommas ? DecimalMark::Comma : DecimalMark::Point;
    m_trustsPoints = !hasCommas && (!m_markAssumed || separator != ';');
}

DecimalMark TableReader::markFor(std::string_view cell) const
{
    if (!m_markAssumed)
        return m_mark;
    return m_splitter.separator() == ';' && contains(cell, ",") ? DecimalMark::Comma : DecimalMark::Point;
}

Field TableReader::field(std::string_view names, std::string_view unit) const
{
    while (!names.empty()) {
        const std::string_view name = takeUntil(names, '|');
        for (std::size_t index = 0; index < m_headings.size(); ++index) {
            if (const auto own = unitIfNamed(m_headings[index], name))
                return fieldAt(index, own->empty() ? unit : *own);
        }
    }
    return {};
}

Field TableReader::fieldAt(std::size_t index, std::string_view unit) const
{
    if (index >= m_headings.size())
        return {};
    if (!m_headings[index].unit.empty())
        unit = m_headings[index].unit;
    return {index, powerOfTimeUnit(unit).value_or(0), bytesOfUnit(unit).value_or(1)};
}

bool TableReader::nextRecord()
{
    while (!m_reader.pending().empty() || m_reader.readMore(limits::kRecordBytes)) {
        m_line = m_nextLine;
        if (const std::size_t length = m_splitter.split(m_reader.pending()); length > 0) {
            m_rowEnded = m_reader.pending()[length - 1] == '\n';
            m_reader.consume(length);
            m_nextLine += m_splitter.lineCount();
            return true;
        }
        if (!m_reader.readMore(limits::kRecordBytes)) {
            m_reader.reject("open-quote", msg("Line %1 opens a quote that is never closed.", m_line));
            const auto rest = m_reader.pending();
            m_reader.consume(std::min<std::size_t>(std::ranges::find(rest, '\n') - rest.begin() + 1, rest.size()));
            ++m_nextLine;
        }
    }
    return false;
}

bool TableReader::isDataRow()
{
    auto& cells = m_splitter.cells();
    const std::size_t written = cells.size();
    while (!cells.empty() && cells.back().empty())
        cells.pop_back();
    const auto isRule = [](std::string_view cell) { return cell.find_first_not_of("-=`") == std::string_view::npos; };
    if (std::ranges::all_of(cells, isRule) || std::ranges::equal(cells, m_header))
        return false;
    const std::string_view first = *std::ranges::find_if_not(cells, isRule);
    if (first == "Total" || first == "TOTAL" || first == "合计" || first == "总计") {
        m_reader.diagnostics().info("total-row", m_reader.path(),
                                    msg("Line %1 sums the others, and was left out.", m_line));
        return false;
    }
    ++m_rowCount;
    if (!m_rowEnded && written < m_header.size()) {
        m_reader.reject("cut-short", msg("The file ends in the middle of line %1.", m_line));
        return false;
    }
    if (cells.size() > m_header.size()) {
        m_reader.reject("extra-cells",
                        msg("Line %1 has %2 cells, but the header has %3.", m_line, cells.size(), m_header.size()));
        return false;
    }
    for (std::string_view& cell : cells) {
        if (cell.size() >= 3 && cell[cell.size() - 2] == '/' && (cell == "N/A" || cell == "n/a" || cell == "#N/A"))
            cell.remove_suffix(cell.size());
    }
    return true;
}

Result<> TableReader::forEachRow(const std::function<bool()>& use)
{
    static_cast<void>(readRows(SIZE_MAX, use));
    return finish();
}

bool TableReader::readRows(std::size_t most, const std::function<bool()>& use)
{
    for (; most > 0 && nextRecord(); --most) {
        m_rowReported = false;
        if (!isDataRow())
            continue;
        if (use())
            ++m_usedRows;
        else if (!m_rowReported)
            m_reader.reject("bad-row", msg("Line %1 lacks a value that is needed.", m_line));
    }
    return most == 0;
}

Result<> TableReader::finish()
{
    constexpr std::int64_t kBeyondChance = 6;
    if (m_instants >= kBeyondChance && m_clippedInstants == m_instants) {
        m_reader.diagnostics().warn(
            "clipped-timestamps", m_reader.path(),
            msg("Every timestamp ends in zeros after 15 digits, as a spreadsheet leaves it. Use the file as the profiler wrote it."));
    }
    return m_reader.outcome(m_usedRows);
}

std::string_view TableReader::respelledText(Field field)
{
    const std::string_view cell = text(field);
    if (cell.empty() || cell.back() > '9' || m_holdsText[field.index] ||
        (m_mark == DecimalMark::Point && std::ranges::find(cell, ',') == cell.end()))
        return cell;
    auto plain = plainNumber(cell, markFor(cell));
    return plain ? m_plainCells[field.index] = std::move(plain->text) : cell;
}

void TableReader::rejectCell(std::string_view code, Message message)
{
    m_rowReported = true;
    m_reader.reject(code, std::move(message));
}

std::string_view TableReader::respelled(Field field)
{
    const std::string_view cell = text(field);
    if (cell.empty() || cell == "-" || cell == "NA" || cell == "None" || lowered(cell) == "null")
        return {};
    auto plain = plainNumber(cell, markFor(cell));
    if (!plain) {
        rejectCell("bad-number", msg("Line %1: “%2” in the column “%3” is not a number.", m_line, excerpt(cell),
                                     excerpt(m_header[field.index])));
        return {};
    }
    if (plain->ambiguous && m_markAssumed) {
        m_reader.diagnostics().warn(
            "ambiguous-number", m_reader.path(),
            msg("Line %1: “%2” may have a decimal mark or a thousands separator, and was read as %3. Save the file without thousands separators.",
                m_line, cell, plain->text));
    }
    m_number = std::move(plain->text);
    return m_number;
}

std::optional<std::int64_t> TableReader::scaled(Field field, int power)
{
    std::string_view number = text(field);
    if (number.empty())
        return {};
    if (m_trustsPoints) {
        if (const auto value = parseScaled(number, power))
            return value;
    }
    number = respelled(field);
    const auto value = parseScaled(number, power);
    if (!value && !number.empty())
        rejectCell("bad-number", numberOutOfRange(m_line, number));
    return value;
}

std::optional<double> TableReader::anyReal(Field field)
{
    const std::string_view number = text(field);
    if (number.empty())
        return {};
    if (m_trustsPoints) {
        if (const auto value = parseReal(number))
            return value;
    }
    return parseReal(respelled(field));
}

std::optional<std::int64_t> TableReader::bytes(Field field)
{
    const auto value = real(field);
    if (!value)
        return {};
    if (const double size = *value * static_cast<double>(field.unitBytes); std::abs(size) < 0x1p62)
        return roundToInteger(size);
    rejectCell("bad-number", numberOutOfRange(m_line, text(field)));
    return {};
}

std::optional<TimeNs> TableReader::anyDuration(Field field)
{
    const auto value = scaled(field, field.timePower);
    if (!value || isValidTime(*value))
        return value;
    rejectCell("bad-number", numberOutOfRange(m_line, text(field)));
    return {};
}

std::optional<TimeNs> TableReader::instant(Field field)
{
    m_number.clear();
    const auto value = duration(field);
    if (!value)
        return {};
    const std::string_view number = m_number.empty() ? text(field) : m_number;
    if (lostDigits(number)) {
        rejectCell("rounded-timestamps", timeLostDigits(static_cast<std::int64_t>(m_line), excerpt(text(field))));
        return {};
    }
    ++m_instants;
    m_clippedInstants += endsAtFifteenDigits(number) ? 1 : 0;
    return value;
}

} // namespace stepscope
