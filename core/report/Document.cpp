#include "core/report/Document.h"

#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/table/TableText.h"

namespace stepscope::report {

std::string brief(std::string_view text, std::size_t mostBytes)
{
    std::string line = printable(validUtf8(text));
    if (line.size() <= mostBytes)
        return line;
    const auto startOfCharacter = [&](std::size_t index) {
        while ((static_cast<unsigned char>(line[index]) & 0xc0U) == 0x80)
            --index;
        return index;
    };
    return line.substr(0, startOfCharacter(mostBytes * 2 / 3)) + "…" +
           line.substr(startOfCharacter(line.size() - mostBytes / 3));
}

void Section::addHeading(const Message& text)
{
    blocks.emplace_back(Heading{brief(text.text())});
}

void Section::addText(const Message& text, Paragraph::Tone tone, const Message& label)
{
    constexpr std::size_t kLongestParagraph = 1200;
    if (std::string line = brief(text.text(), kLongestParagraph); !line.empty())
        blocks.emplace_back(Paragraph{label.text(), std::move(line), tone});
}

void Section::addTable(const Table& table, std::initializer_list<std::string_view> keys, std::size_t mostRows)
{
    constexpr std::size_t kLongestCell = 120;
    Grid grid;
    grid.rows.resize(std::min(table.rowCount, mostRows));
    for (const std::string_view key : keys) {
        const std::optional<std::size_t> index = table.columnOf(key);
        if (!index || table.columns[*index].audience == Audience::Scripts)
            continue;
        const Column& column = table.columns[*index];
        std::vector<std::string> cells(grid.rows.size());
        for (std::size_t row = 0; row < cells.size(); ++row)
            cells[row] = brief(displayText(table.cell(row, *index), column.kind), kLongestCell);
        if (std::ranges::all_of(cells, &std::string::empty))
            continue;
        grid.columns.push_back({column.title.text(), !isTextKind(column.kind)});
        for (std::size_t row = 0; row < cells.size(); ++row)
            grid.rows[row].push_back(std::move(cells[row]));
    }
    if (grid.columns.empty())
        return;
    blocks.emplace_back(std::move(grid));
    if (table.rowCount > mostRows)
        addText(
            msg("These are the first %1 of %2 rows.", mostRows, formatCount(static_cast<std::int64_t>(table.rowCount))),
            Paragraph::Tone::Muted);
}

std::vector<Picture*> Document::pictures()
{
    std::vector<Picture*> all;
    for (Section& section : sections) {
        for (Block& block : section.blocks) {
            if (auto* picture = std::get_if<Picture>(&block))
                all.push_back(picture);
        }
    }
    return all;
}

} // namespace stepscope::report
