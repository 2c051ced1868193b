#include "core/report/Markdown.h"

#include "core/base/Text.h"
#include "core/report/ChartSvg.h"

#include <fmt/format.h>

namespace stepscope::report {
namespace {

bool isLetterOrDigit(char c)
{
    return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// Whether a character may start markup where it stands. The others stay as they are, so the file reads well as text.
bool isMarkup(std::string_view before, char c, std::string_view after)
{
    const bool joinsWords =
        !before.empty() && !after.empty() && isLetterOrDigit(before.back()) && isLetterOrDigit(after.front());
    const bool endsListNumber =
        before.find_first_not_of("0123456789") == std::string_view::npos && (after.empty() || after.front() == ' ');
    switch (c) {
    case '_':
        return !joinsWords;
    case '-':
    case '+':
    case '=':
        return before.empty() && (after.empty() || !isLetterOrDigit(after.front()));
    case ')':
        return endsListNumber;
    case '.':
        return endsListNumber ||
               lowered(before.substr(before.size() - std::min<std::size_t>(3, before.size()))) == "www";
    case ':':
        return after.starts_with("//");
    default:
        return contains("\\`*[]#|<>&~$@", {&c, 1});
    }
}

std::string escapedMarkdown(std::string_view text)
{
    text = trimmed(text);
    std::string escaped;
    for (std::size_t index = 0; index < text.size(); ++index) {
        const char c = text[index];
        if (!isMarkup(text.substr(0, index), c, text.substr(index + 1)))
            escaped += c;
        else if (contains("\\`*_[]#.-+)", {&c, 1})) // Every dialect takes a backslash before these.
            escaped.append("\\").push_back(c);
        else
            escaped += fmt::format("&#{};", static_cast<int>(c));
    }
    return escaped;
}

std::string percentEncoded(std::string_view name)
{
    std::string encoded;
    for (const char c : name) {
        if (isLetterOrDigit(c) || c == '-' || c == '.' || c == '_')
            encoded += c;
        else
            encoded += fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
    return encoded;
}

struct MarkdownWriter {
    std::string stem;
    Markdown out;

    void add(const std::string& block) { out.text += (out.text.empty() ? "" : "\n") + block + "\n"; }

    void addPicture(const std::string& title, std::string_view ending, std::string bytes)
    {
        std::string name = fmt::format("{}-figure-{}.{}", stem, out.pictures.size() + 1, ending);
        add(fmt::format("![{}]({})", escapedMarkdown(title), percentEncoded(name)));
        out.pictures.push_back({std::move(name), std::move(bytes)});
    }

    void addItems(const std::vector<Figure>& items)
    {
        std::vector<std::string> lines;
        for (const Figure& item : items) {
            lines.push_back(fmt::format("- **{}**: {}", escapedMarkdown(item.title), escapedMarkdown(item.value)));
            if (!item.note.empty())
                lines.back() += " (" + escapedMarkdown(item.note) + ")";
        }
        add(fmt::format("{}", fmt::join(lines, "\n")));
    }

    void operator()(const Heading& heading) { add("### " + escapedMarkdown(heading.text)); }
    void operator()(const Figures& figures) { addItems(figures.items); }
    void operator()(const Facts& facts) { addItems(facts.items); }
    void operator()(const Bars& chart) { addPicture(chart.title, "svg", svgOf(chart)); }
    void operator()(const Curves& chart) { addPicture(chart.title, "svg", svgOf(chart)); }

    void operator()(const Paragraph& paragraph)
    {
        const std::string quote = paragraph.tone == Paragraph::Tone::Warning ? "> " : "";
        const std::string label = paragraph.label.empty() ? "" : "**" + escapedMarkdown(paragraph.label) + "**: ";
        add(quote + label + escapedMarkdown(paragraph.text));
    }

    void operator()(const Grid& grid)
    {
        std::string table = "|";
        std::string rule = "|";
        for (const Grid::Column& column : grid.columns) {
            table += " " + escapedMarkdown(column.title) + " |";
            rule += column.isNumeric ? " ---: |" : " --- |";
        }
        table += "\n" + rule;
        for (const std::vector<std::string>& row : grid.rows) {
            table += "\n|";
            for (const std::string& cell : row)
                table += " " + escapedMarkdown(cell) + " |";
        }
        add(table);
    }

    void operator()(const Picture& picture)
    {
        if (picture.png.empty())
            return;
        addPicture(picture.caption, "png", picture.png);
        add("*" + escapedMarkdown(picture.caption) + "*");
    }
};

} // namespace

Markdown markdownOf(const Document& document, const std::string& stem)
{
    MarkdownWriter writer{stem};
    writer.add("# " + escapedMarkdown(document.title));
    writer.add(escapedMarkdown(document.subtitle));
    for (const Section& section : document.sections) {
        writer.add("## " + escapedMarkdown(section.title));
        for (const Block& block : section.blocks)
            std::visit(writer, block);
    }
    return std::move(writer.out);
}

} // namespace stepscope::report
