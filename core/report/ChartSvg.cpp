#include "core/report/ChartSvg.h"

#include "core/base/Text.h"

#include <fmt/format.h>

namespace stepscope::report {
namespace {

constexpr int kChartWidth = 900;
constexpr int kTitleHeight = 34;

std::string_view colorOf(Ink ink)
{
    constexpr std::array kColors{"#2fb59b", "#4c8de0", "#a9c8f0", "#ee9b2e",
                                 "#dd5544", "#a479d8", "#a6adba", "#6b7486"};
    return kColors[indexOf(ink)];
}

/// Generous, since the reader's font is not known.
double estimatedWidth(std::string_view text)
{
    double width = 0;
    for (; !text.empty(); text.remove_prefix(std::max<std::size_t>(1, utf8SequenceLength(text))))
        width += utf8SequenceLength(text) > 2 ? 14 : 7.6;
    return width;
}

std::string svgText(double x, double y, std::string_view anchor, std::string_view text)
{
    return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"{}\">{}</text>\n", x, y, anchor,
                       escapedXml(text));
}

std::string svgRect(double x, double y, double width, double height, std::string_view color)
{
    return fmt::format("<rect x=\"{:.1f}\" y=\"{:.1f}\" width=\"{:.1f}\" height=\"{:.1f}\" fill=\"{}\"/>\n", x, y,
                       width, height, color);
}

/// With the title at the top left, and the legend at the top right.
std::string svgFrame(const std::string& title, const std::vector<Legend>& legend, int height, const std::string& body)
{
    std::string svg = fmt::format(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {0} {1}\" width=\"{0}\" height=\"{1}\" role=\"img\" "
        "aria-label=\"{2}\" font-family=\"Inter, system-ui, sans-serif\" font-size=\"14\" fill=\"#1b2130\">\n{3}"
        "<text x=\"2\" y=\"18\" font-weight=\"600\">{2}</text>\n",
        kChartWidth, height, escapedXml(title), svgRect(0, 0, kChartWidth, height, "#fff"));
    const auto widthOf = [](const Legend& entry) { return estimatedWidth(entry.title) + 32; };
    double x = kChartWidth;
    for (const Legend& entry : legend)
        x -= widthOf(entry);
    for (const Legend& entry : legend) {
        svg += svgRect(x, 8, 11, 11, colorOf(entry.ink)) + svgText(x + 16, 18, "start", entry.title);
        x += widthOf(entry);
    }
    return svg + body + "</svg>\n";
}

} // namespace

std::string escapedXml(std::string_view text)
{
    std::string escaped;
    for (const char c : text) {
        if (contains("<>&\"'", {&c, 1}))
            escaped += fmt::format("&#{};", static_cast<int>(c));
        else
            escaped += c;
    }
    return escaped;
}

std::string svgOf(const Bars& chart)
{
    constexpr int kBand = 25;
    double left = 0;
    double amountWidth = 0;
    double longest = 1;
    for (const Bars::Bar& bar : chart.bars) {
        left = std::max(left, estimatedWidth(bar.title) + 16);
        amountWidth = std::max(amountWidth, estimatedWidth(bar.amount) + 20);
        for (const Bars::Piece& piece : bar.pieces)
            longest = std::max(longest, piece.from + piece.size);
    }
    const double width = kChartWidth - left - amountWidth;
    std::string body;
    int top = kTitleHeight;
    for (const Bars::Bar& bar : chart.bars) {
        body += svgRect(left, top + 3, width, kBand - 6, "#f3f4f7");
        for (const Bars::Piece& piece : bar.pieces) {
            if (piece.size > 0)
                body += svgRect(left + width * piece.from / longest, top + 3,
                                std::max(1.0, width * piece.size / longest), kBand - 6, colorOf(piece.ink));
        }
        body += svgText(left - 10, top + 17, "end", bar.title) + svgText(kChartWidth - 2, top + 17, "end", bar.amount);
        top += kBand;
    }
    return svgFrame(chart.title, chart.legend, top + 4, body);
}

std::string svgOf(const Curves& chart)
{
    constexpr double kLeft = 80;
    constexpr double kWidth = kChartWidth - kLeft - 2;
    constexpr int kHeight = 150;
    constexpr int kBottom = kTitleHeight + 6 + kHeight;
    std::string body = svgRect(kLeft, kBottom - kHeight, kWidth, kHeight, "#f3f4f7") +
                       svgText(kLeft - 8, kBottom - kHeight + 5, "end", chart.topLabel) +
                       svgText(kLeft - 8, kBottom + 5, "end", "0") +
                       svgText(kLeft + kWidth, kBottom + 18, "end", chart.endLabel);
    std::vector<Legend> legend;
    for (const Curves::Curve& curve : chart.curves) {
        legend.push_back(curve.legend);
        body +=
            fmt::format(R"(<polyline fill="none" stroke="{}" stroke-width="1.8" points=")", colorOf(curve.legend.ink));
        const double stride = kWidth / std::max(1.0, static_cast<double>(curve.shares.size()) - 1);
        for (std::size_t index = 0; index < curve.shares.size(); ++index)
            body += fmt::format("{:.1f},{:.1f} ", kLeft + stride * static_cast<double>(index),
                                kBottom - kHeight * curve.shares[index]);
        body += "\"/>\n";
    }
    return svgFrame(chart.title, legend, kBottom + 24, body);
}

} // namespace stepscope::report
