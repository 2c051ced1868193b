#include "core/table/TableText.h"

#include "core/base/ReadableNames.h"
#include "core/base/Text.h"
#include "core/base/Units.h"

#include <fmt/format.h>

#include <cmath>

namespace stepscope {
namespace {

constexpr std::size_t kSinkBytes = 1 << 16;
/// Wider text is shortened in aligned output, except in the last column.
constexpr std::size_t kWidestCell = 72;
/// Column widths come from this many rows, so that long output starts at once.
constexpr std::size_t kMeasuredRows = 2000;
/// A table of more columns leaves out the empty ones.
constexpr std::size_t kFewColumns = 4;
constexpr TimeNs kInstantResolutionNs = 1000;

std::vector<std::size_t> columnsWithout(const Table& table, Audience left)
{
    std::vector<std::size_t> result;
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
        if (table.columns[i].audience != left)
            result.push_back(i);
    }
    return result;
}

void drainWhenFull(std::string& out, const TextSink& sink)
{
    if (sink && out.size() >= kSinkBytes) {
        sink(out);
        out.clear();
    }
}

/// Calls `use` with each row and the batch that holds it.
template <typename Use>
void forEachRowOf(const Table& first, const MoreRows& more, const Use& use)
{
    for (std::optional<Table> batch = first; batch; batch = more ? more() : std::nullopt) {
        for (std::size_t row = 0; row < batch->rowCount; ++row)
            use(*batch, row);
    }
}

void appendJsonCell(std::string& out, const Cell& cell, CellKind kind)
{
    const auto* text = std::get_if<std::string>(&cell);
    const auto* real = std::get_if<double>(&cell);
    if (text != nullptr && kind != CellKind::Json)
        appendJsonString(out, *text);
    else if (std::holds_alternative<std::monostate>(cell) || (real != nullptr && !std::isfinite(*real)))
        out += "null";
    else
        out += exactText(cell, kind);
}

void appendJsonRows(std::string& out, const Table& table, const TextSink& sink, bool asArrays = false,
                    const MoreRows& more = {})
{
    const std::vector<std::size_t> columns = columnsWithout(table, Audience::People);
    out += '[';
    bool isFirst = true;
    forEachRowOf(table, more, [&](const Table& batch, std::size_t row) {
        out += std::exchange(isFirst, false) ? "" : ",";
        out.append(sink ? "\n  " : "").append(asArrays ? "[" : "{");
        for (const std::size_t column : columns) {
            out += column == columns.front() ? "" : ", ";
            if (!asArrays) {
                appendJsonString(out, table.columns[column].key);
                out += ": ";
            }
            appendJsonCell(out, batch.cell(row, column), table.columns[column].kind);
        }
        out += asArrays ? ']' : '}';
        drainWhenFull(out, sink);
    });
    out += ']';
}

/// Terminal columns: East Asian characters, whose lead bytes are these, take two.
std::size_t widthOfByte(char byte)
{
    const auto value = static_cast<unsigned char>(byte);
    return (value & 0xc0U) == 0x80 ? 0 : (value >= 0xe3 && value <= 0xed) || value >= 0xef ? 2 : 1;
}

std::size_t terminalWidth(std::string_view text)
{
    std::size_t width = 0;
    for (const char byte : text)
        width += widthOfByte(byte);
    return width;
}

/// Keeps both ends, where a scoped name and a kernel's signature differ from their like.
std::string shortenedCell(std::string text)
{
    if (terminalWidth(text) <= kWidestCell)
        return text;
    std::size_t head = 0;
    for (std::size_t width = 0; (width += widthOfByte(text[head])) <= kWidestCell / 2;)
        ++head;
    std::size_t tail = text.size();
    for (std::size_t width = 0; width < kWidestCell / 2 - 2;)
        width += widthOfByte(text[--tail]);
    return text.substr(0, head) + "…" + text.substr(tail);
}

void appendWrapped(std::string& out, std::string_view text)
{
    constexpr std::size_t kLineWidth = 100;
    std::string line;
    for (const std::string_view word : split(text, ' ')) {
        if (!line.empty() && terminalWidth(line) + terminalWidth(word) >= kLineWidth)
            out.append("   ").append(std::exchange(line, {})).append("\n");
        line.append(" ").append(word);
    }
    out.append("   ").append(line).append("\n");
}

bool showsInstants(const Table& table)
{
    const auto isShownInstant = [](const Column& column) {
        return column.kind == CellKind::Instant && column.audience != Audience::Scripts;
    };
    return std::ranges::any_of(table.columns, isShownInstant);
}

void appendAlignedTable(std::string& out, const Table& table, const TextSink& sink, std::optional<TimeNs> originNs,
                        const MoreRows& more)
{
    const auto textAt = [&](const Table& batch, std::size_t row, std::size_t column) {
        return printable(displayText(batch.cell(row, column), table.columns[column].kind, originNs));
    };
    std::vector<std::size_t> columns;
    std::vector<std::size_t> widths;
    std::vector<std::size_t> prose;
    for (const std::size_t column : columnsWithout(table, Audience::Scripts)) {
        if (table.columns[column].kind == CellKind::Prose) {
            prose.push_back(column);
            continue;
        }
        std::size_t width = 0;
        for (std::size_t row = 0; row < std::min(table.rowCount, kMeasuredRows); ++row)
            width = std::max(width, std::min(kWidestCell, terminalWidth(textAt(table, row, column))));
        if (width == 0 && table.rowCount <= kMeasuredRows && table.columns.size() > kFewColumns)
            continue; // The profile holds no value for it.
        columns.push_back(column);
        widths.push_back(std::max(width, terminalWidth(printable(table.columns[column].title.text()))));
    }
    const auto appendLine = [&](const auto& textOf) {
        for (std::size_t i = 0; i < columns.size(); ++i) {
            const bool isLast = i + 1 == columns.size();
            std::string text = isLast ? textOf(columns[i]) : shortenedCell(textOf(columns[i]));
            if (text.empty())
                text = "-";
            const std::string padding(widths[i] - std::min(widths[i], terminalWidth(text)), ' ');
            if (isTextKind(table.columns[columns[i]].kind))
                out.append(text).append(isLast ? "" : padding);
            else
                out.append(padding).append(text);
            out += isLast ? "\n" : "  ";
        }
        drainWhenFull(out, sink);
    };
    appendLine([&](std::size_t column) { return printable(table.columns[column].title.text()); });
    forEachRowOf(table, more, [&](const Table& batch, std::size_t row) {
        out += prose.empty() ? "" : "\n";
        appendLine([&](std::size_t column) { return textAt(batch, row, column); });
        for (const std::size_t column : prose) {
            if (const std::string text = textAt(batch, row, column); !text.empty())
                appendWrapped(out, table.columns[column].title.text() + ": " + text);
        }
    });
}

} // namespace

bool isTextKind(CellKind kind)
{
    return kind == CellKind::Text || kind == CellKind::Name || kind == CellKind::Prose || kind == CellKind::Json;
}

std::string rulerText(TimeNs offsetNs, TimeNs resolutionNs)
{
    if (offsetNs == 0)
        return "0";
    static constexpr std::array kUnits{"ns", "µs", "ms", "s"};
    const TimeNs magnitude = std::abs(std::max(offsetNs, -INT64_MAX));
    std::size_t unit = 0;
    TimeNs scale = 1;
    for (; unit + 1 < kUnits.size() && magnitude >= scale * 1000; ++unit)
        scale *= 1000;
    std::string text = (offsetNs < 0 ? "−" : "") + std::to_string(magnitude / scale);
    int digits = 0;
    for (TimeNs digitNs = scale / 10; digitNs > 0 && digitNs * 10 > resolutionNs; digitNs /= 10, ++digits) {
        if (digits % 3 == 0)
            text += digits == 0 ? "." : " ";
        text += std::to_string(magnitude / digitNs % 10);
    }
    return text + " " + kUnits[unit];
}

std::string translatedStandIn(std::string_view name)
{
    if (!name.starts_with('('))
        return std::string(name);
    static const std::array kStandIns{msg("(before the recording)"),
                                      msg("(launched before the recording)"),
                                      msg("(no link to the host)"),
                                      msg("(no module)"),
                                      msg("(no operator)"),
                                      msg("(no phase)"),
                                      msg("(no stack)"),
                                      msg("(not recorded)"),
                                      msg("(replayed graph)")};
    const auto standIn = std::ranges::find_if(kStandIns, [&](const Message& each) { return each.pattern == name; });
    return standIn == kStandIns.end() ? std::string(name) : standIn->text();
}

std::string displayText(const Cell& cell, CellKind kind, std::optional<TimeNs> originNs)
{
    if (const auto* value = std::get_if<std::int64_t>(&cell)) {
        if (kind == CellKind::Duration)
            return formatDuration(*value);
        if (kind == CellKind::Instant && originNs)
            return rulerText(saturatingAdd(*value, -*originNs), kInstantResolutionNs);
        if (kind == CellKind::Bytes)
            return formatBytes(*value);
        if (kind == CellKind::Count)
            return formatCount(*value);
        if (kind == CellKind::Flag)
            return *value != 0 ? msg("yes").text() : std::string();
    } else if (const auto* real = std::get_if<double>(&cell)) {
        if (kind == CellKind::Percent || kind == CellKind::Fraction)
            return formatPercent(*real * (kind == CellKind::Fraction ? 100 : 1));
        if (kind == CellKind::ByteRate || kind == CellKind::FlopRate)
            return formatRate(*real, kind == CellKind::ByteRate ? "B/s" : "FLOP/s");
        if (kind == CellKind::Real)
            return fmt::format("{:.6g}", *real);
    } else if (const auto* text = std::get_if<std::string>(&cell); text != nullptr && isTextKind(kind)) {
        return translatedStandIn(kind == CellKind::Name ? readableName(*text) : *text);
    }
    return exactText(cell, kind);
}

std::string exactText(const Cell& cell, CellKind kind)
{
    if (const auto* value = std::get_if<std::int64_t>(&cell))
        return kind != CellKind::Flag ? std::to_string(*value) : *value != 0 ? "true" : "false";
    if (const auto* real = std::get_if<double>(&cell))
        return fmt::format("{}", *real);
    const auto* text = std::get_if<std::string>(&cell);
    return text != nullptr ? *text : std::string();
}

std::string csvField(const Cell& cell, CellKind kind)
{
    const auto* text = std::get_if<std::string>(&cell);
    if (text == nullptr)
        return exactText(cell, kind);
    std::string safe;
    const std::string_view visible = trimmed(*text);
    if (!visible.empty() && (contains("=+-@", visible.substr(0, 1)) || (*text)[0] == '\t' || (*text)[0] == '\r'))
        safe = "'";
    // Line breaks belong in a quoted field; other control characters would act on a terminal.
    bool isFirst = true;
    for (std::string_view line : split(*text, '\n')) {
        line.remove_suffix(line.ends_with('\r') ? 1 : 0);
        safe.append(std::exchange(isFirst, false) ? "" : "\n").append(printable(line));
    }
    if (safe.find_first_of(",;\"\n") == std::string::npos)
        return safe;
    std::string quoted = "\"";
    for (const char c : safe)
        quoted.append(c == '"' ? 2 : 1, c);
    return quoted + '"';
}

void writeCsv(const Table& table, const TextSink& sink, std::optional<std::span<const std::uint32_t>> order,
              const MoreRows& more)
{
    const std::vector<std::size_t> columns = columnsWithout(table, Audience::People);
    std::string out;
    for (const std::size_t column : columns)
        out.append(csvField(table.columns[column].key, CellKind::Text)).append(column == columns.back() ? "\n" : ",");
    const auto appendRow = [&](const Table& batch, std::size_t row) {
        for (const std::size_t column : columns) {
            out += csvField(batch.cell(row, column), table.columns[column].kind);
            out += column == columns.back() ? '\n' : ',';
        }
        drainWhenFull(out, sink);
    };
    if (order)
        std::ranges::for_each(*order, [&](std::uint32_t row) { appendRow(table, row); });
    else
        forEachRowOf(table, more, appendRow);
    sink(out);
}

std::string jsonRows(const Table& table)
{
    std::string out;
    appendJsonRows(out, table, nullptr);
    return out;
}

void writeJson(const Report& report, const TextSink& sink, const MoreRows& more)
{
    std::string out = "{";
    for (const Report::Figure& figure : report.figures) {
        if (figure.column.audience == Audience::People)
            continue;
        out.append(jsonString(figure.column.key)).append(": ");
        appendJsonCell(out, figure.value, figure.column.kind);
        out += ",\n ";
    }
    for (const Report::Section& section : report.sections) {
        if (section.audience == Audience::People)
            continue;
        out.append(jsonString(section.key)).append(": ");
        appendJsonRows(out, section.table, sink, section.rowsAreArrays, more);
        out += ",\n ";
    }
    out += "\"diagnostics\": ";
    appendJsonRows(out, diagnosticsTable(report.diagnostics), sink);
    sink(out + "}\n");
}

void writeText(const Report& report, const TextSink& sink, std::optional<TimeNs> originNs, const MoreRows& more)
{
    std::string out;
    for (const Report::Figure& figure : report.figures) {
        const std::string value = displayText(figure.value, figure.column.kind, originNs);
        if (figure.column.audience != Audience::Scripts && !value.empty())
            out += fmt::format("{}: {}\n", figure.column.title.text(), printable(value));
    }
    bool wroteAny = !out.empty();
    bool wroteTable = false;
    bool wroteInstants = false;
    for (const Report::Section& section : report.sections) {
        if (section.audience == Audience::Scripts || section.table.rowCount == 0)
            continue;
        out += std::exchange(wroteAny, true) ? "\n" : "";
        if (report.sections.size() > 1)
            out.append(printable(section.title.text())).append("\n");
        appendAlignedTable(out, section.table, sink, originNs, more);
        wroteTable = true;
        wroteInstants = wroteInstants || showsInstants(section.table);
    }
    if (wroteInstants && originNs)
        out.append("\n")
            .append(msg("Times count from %1 ns, as on the timeline's ruler.", *originNs).text())
            .append("\n");
    if (!wroteTable && !report.sections.empty())
        out.append(msg("No rows.").text()).append("\n");
    sink(out);
}

Table diagnosticsTable(std::vector<Diagnostic> diagnostics)
{
    const auto title = [](const Diagnostic& row) {
        return row.severity == Severity::Info      ? msg("Note")
               : row.severity == Severity::Warning ? msg("Warning")
                                                   : msg("Error");
    };
    const auto key = [](const Diagnostic& row) { return severityKey(row.severity); };
    return TableOf(std::move(diagnostics))
        .add("severity", msg("Severity"), CellKind::Text, key, Audience::Scripts)
        .add("severity_title", msg("Severity"), CellKind::Text, title, Audience::People)
        .add("code", msg("Code"), CellKind::Text, &Diagnostic::code, Audience::Scripts)
        .add("message", msg("Message"), CellKind::Text, &Diagnostic::message)
        .add("count", msg("Count"), CellKind::Count, &Diagnostic::count)
        .add("file", msg("File"), CellKind::Text, &Diagnostic::file)
        .build();
}

} // namespace stepscope
