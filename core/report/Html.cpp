#include "core/report/Html.h"

#include "core/report/ChartSvg.h"

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <fmt/format.h>

namespace stepscope::report {
namespace {

constexpr std::string_view kStyle = R"css(
:root { color-scheme: only light; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
body { margin: 0 auto; padding: 36px 24px 64px; max-width: 940px; color: #1b2130; background: #fff;
  font: 15px/1.5 Inter, system-ui, "Segoe UI", "PingFang SC", "Microsoft YaHei", sans-serif; overflow-wrap: anywhere;
  font-variant-ligatures: no-contextual; }
h1 { margin: 0; font-size: 1.8em; line-height: 1.25; }
h2 { margin: 1.7em 0 .6em; padding-bottom: .25em; border-bottom: 1px solid #d9dde5; font-size: 1.35em; }
h3 { margin: 1.5em 0 .4em; font-size: 1.08em; }
p { margin: .5em 0; }
nav { display: flex; flex-wrap: wrap; gap: .2em 1.3em; margin-top: .8em; }
a { color: #2563d9; text-decoration: none; }
.muted, dt, figcaption, small { color: #626b7e; }
.muted, figcaption, small { font-size: .88em; }
.advice, .warning { padding: .45em .8em; border-left: 3px solid #2563d9; background: #eef3fd; }
.warning { border-color: #d98a12; background: #fdf3df; }
.figures { display: flex; flex-wrap: wrap; gap: .7em; margin: .8em 0; }
.figures div { flex: 1 1 auto; max-width: 20em; padding: .55em .8em; border: 1px solid #d9dde5; border-radius: 8px; }
.figures span { font-size: .88em; }
.figures b { display: block; font-size: 1.55em; line-height: 1.3; }
.figures small { display: block; }
dl { display: grid; grid-template-columns: fit-content(24%) 1fr fit-content(24%) 1fr; gap: .25em 1.2em; margin: 0; }
dd { margin: 0; }
.table { overflow-x: auto; margin: .7em 0; }
table { width: 100%; border-collapse: collapse; font-size: .88em; font-variant-numeric: tabular-nums; }
th, td { padding: .35em .6em; border-bottom: 1px solid #e4e7ee; text-align: left; vertical-align: top; }
th { background: #f3f4f7; vertical-align: bottom; overflow-wrap: normal; word-break: keep-all; }
th.number, td.number { text-align: right; }
td.number, td.short { white-space: nowrap; }
figure { margin: 1em 0; }
img, svg { display: block; width: 100%; height: auto; }
img { box-sizing: border-box; margin-bottom: .3em; border: 1px solid #d9dde5; }
@media (max-width: 560px) { dl { grid-template-columns: fit-content(45%) 1fr; } }
@page { margin: 15mm; }
@media print {
  body { max-width: none; padding: 0; font-size: 9pt; }
  nav { display: none; }
  h2, h3, h2 + p, h3 + p { break-after: avoid; }
  img { width: 85%; }
  .muted, h3 + p + p, .muted + p, .advice, .advice + figure, .figures + figure { break-before: avoid; }
  figure, .table, .figures, dl, p { break-inside: avoid; }
  .table { overflow: visible; }
}
)css";

std::string base64Of(const std::string& bytes)
{
    namespace iterators = boost::archive::iterators;
    using Encoder = iterators::base64_from_binary<iterators::transform_width<std::string::const_iterator, 6, 8>>;
    std::string text(Encoder(bytes.begin()), Encoder(bytes.end()));
    return text.append((3 - bytes.size() % 3) % 3, '=');
}

std::string blockHtml(const Heading& heading)
{
    return fmt::format("<h3>{}</h3>\n", escapedXml(heading.text));
}

std::string blockHtml(const Paragraph& paragraph)
{
    constexpr std::array kClasses{"plain", "muted", "advice", "warning"};
    const std::string label = paragraph.label.empty() ? "" : "<b>" + escapedXml(paragraph.label) + "</b>&ensp;";
    return fmt::format("<p class=\"{}\">{}{}</p>\n", kClasses[indexOf(paragraph.tone)], label,
                       escapedXml(paragraph.text));
}

std::string blockHtml(const Figures& figures)
{
    std::string html = "<div class=\"figures\">\n";
    for (const Figure& figure : figures.items)
        html += fmt::format("<div><span>{}</span><b>{}</b><small>{}</small></div>\n", escapedXml(figure.title),
                            escapedXml(figure.value), escapedXml(figure.note));
    return html + "</div>\n";
}

std::string blockHtml(const Facts& facts)
{
    std::string html = "<dl>\n";
    for (const Figure& fact : facts.items)
        html += fmt::format("<dt>{}</dt><dd>{}</dd>\n", escapedXml(fact.title), escapedXml(fact.value));
    return html + "</dl>\n";
}

std::string blockHtml(const Grid& grid)
{
    // Long names break anywhere, and would otherwise squeeze a word beside them into several lines.
    constexpr std::size_t kLongestUnbroken = 18;
    constexpr std::size_t kLongestUnbrokenName = 44;
    std::string html = "<div class=\"table\"><table>\n<thead><tr>";
    for (const Grid::Column& column : grid.columns)
        html += fmt::format("<th{}>{}</th>", column.isNumeric ? " class=\"number\"" : "", escapedXml(column.title));
    html += "</tr></thead>\n<tbody>\n";
    for (const std::vector<std::string>& row : grid.rows) {
        html += "<tr>";
        for (std::size_t column = 0; column < row.size(); ++column) {
            const char* textClass =
                row[column].size() <= (column == 0 ? kLongestUnbrokenName : kLongestUnbroken) ? "short" : "long";
            html += fmt::format("<td class=\"{}\">{}</td>", grid.columns[column].isNumeric ? "number" : textClass,
                                escapedXml(row[column]));
        }
        html += "</tr>\n";
    }
    return html + "</tbody></table></div>\n";
}

std::string blockHtml(const Bars& chart)
{
    return "<figure>" + svgOf(chart) + "</figure>\n";
}

std::string blockHtml(const Curves& chart)
{
    return "<figure>" + svgOf(chart) + "</figure>\n";
}

std::string blockHtml(const Picture& picture)
{
    if (picture.png.empty())
        return {};
    return fmt::format(
        "<figure><img alt=\"{0}\" src=\"data:image/png;base64,{1}\"><figcaption>{0}</figcaption></figure>\n",
        escapedXml(picture.caption), base64Of(picture.png));
}

std::string sectionHtml(const Section& section, std::size_t number)
{
    std::string html = fmt::format("<section>\n<h2 id=\"s{}\">{}</h2>\n", number, escapedXml(section.title));
    for (const Block& block : section.blocks)
        html += std::visit([](const auto& each) { return blockHtml(each); }, block);
    return html + "</section>\n";
}

} // namespace

std::string htmlOf(const Document& document)
{
    std::string language = document.language;
    std::ranges::replace(language, '_', '-');
    std::string links;
    std::string sections;
    for (std::size_t index = 0; index < document.sections.size(); ++index) {
        links += fmt::format("<a href=\"#s{}\">{}</a>\n", index + 1, escapedXml(document.sections[index].title));
        sections += sectionHtml(document.sections[index], index + 1);
    }
    return fmt::format(R"(<!DOCTYPE html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{style}</style>
</head>
<body>
<h1>{title}</h1>
<p class="muted">{subtitle}</p>
<nav>{links}</nav>
{sections}</body>
</html>
)",
                       fmt::arg("language", escapedXml(language)), fmt::arg("title", escapedXml(document.title)),
                       fmt::arg("style", kStyle), fmt::arg("subtitle", escapedXml(document.subtitle)),
                       fmt::arg("links", links), fmt::arg("sections", sections));
}

} // namespace stepscope::report
