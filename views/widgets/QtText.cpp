#include "views/widgets/QtText.h"

#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/table/TableText.h"

#include <QLabel>
#include <QPainter>

#include <array>
#include <cmath>

namespace stepscope::views {
namespace {

class ElidedLabel : public QLabel {
protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter(this).drawText(rect(), Qt::AlignVCenter, fontMetrics().elidedText(text(), Qt::ElideRight, width()));
    }
};

QLabel* styled(QLabel* label, const QString& text, TextStyle style)
{
    static constexpr std::array kStyles{"body", "muted", "heading", "title"};
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setProperty("look", qs(kStyles[indexOf(style)]));
    return label;
}

/// A C++ signature without what stands in brackets.
std::string withoutBrackets(std::string_view name)
{
    std::string bare;
    int depth = 0;
    for (const char character : name) {
        if (character == '<' || character == '(')
            ++depth;
        else if ((character == '>' || character == ')') && depth > 0)
            --depth;
        else if (depth == 0)
            bare += character;
    }
    return bare;
}

std::string_view afterLast(std::string_view text, std::string_view separator)
{
    const std::size_t position = text.rfind(separator);
    if (position == std::string_view::npos || position + separator.size() == text.size())
        return text;
    return text.substr(position + separator.size());
}

/// Such as `<CUDAFunctor_add>`, which is all that tells apart the many uses of a generic kernel; or nothing.
std::string tellingTemplateArgument(std::string_view name)
{
    constexpr std::size_t kShortestTelling = 10;
    const auto isWordPart = [](char character) {
        return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_';
    };
    int depth = 0;
    for (std::size_t start = name.find('<'); start < name.size(); ++start) {
        if (name[start] == '<')
            ++depth;
        else if (name[start] == '>')
            --depth;
        if (depth == 0)
            break;
        std::size_t end = start;
        while (end < name.size() && isWordPart(name[end]))
            ++end;
        const std::string_view word = name.substr(start, end - start);
        if (word.size() >= kShortestTelling && !name.substr(end).starts_with("::") && !word.ends_with("_t"))
            return '<' + std::string(word) + '>';
        start = std::max(start + 1, end) - 1;
    }
    return {};
}

} // namespace

QString fromPath(const std::filesystem::path& path)
{
    return qs(pathText(path));
}

std::filesystem::path toPath(const QString& text)
{
    return text.toStdU16String();
}

QString durationText(TimeNs durationNs)
{
    return qs(formatDuration(durationNs));
}

QString countText(std::int64_t count)
{
    return qs(formatCount(count));
}

QString valueText(double value, CellKind unit)
{
    switch (unit) {
    case CellKind::Count:
    case CellKind::Number:
        return value == std::round(value) ? qs(displayText(roundToInteger(value), unit)) : QString::number(value);
    case CellKind::Duration:
    case CellKind::Instant:
        return durationText(roundToInteger(value));
    case CellKind::Bytes:
        return qs(formatBytes(roundToInteger(value)));
    default:
        return qs(displayText(value, unit));
    }
}

QString offsetText(TimeNs offsetNs, TimeNs resolutionNs)
{
    if (offsetNs == 0)
        return QStringLiteral("0");
    static constexpr std::array kUnits{"ns", "µs", "ms", "s"};
    const TimeNs magnitude = std::abs(offsetNs);
    std::size_t unit = 0;
    TimeNs scale = 1;
    for (; unit + 1 < kUnits.size() && magnitude >= scale * 1000; ++unit)
        scale *= 1000;
    QString text = (offsetNs < 0 ? QStringLiteral("−") : QString()) + QString::number(magnitude / scale);
    int digits = 0;
    for (TimeNs digitNs = scale / 10; digitNs > 0 && digitNs * 10 > resolutionNs; digitNs /= 10, ++digits) {
        if (digits % 3 == 0)
            text += digits == 0 ? u'.' : u' ';
        text += QString::number(magnitude / digitNs % 10);
    }
    return text + u' ' + qs(kUnits[unit]);
}

QString shortName(std::string_view name)
{
    constexpr std::size_t kLongestRead = 4096;
    constexpr qsizetype kLongestShown = 160;
    name = name.substr(0, kLongestRead);
    const bool isSignature =
        name.starts_with("void ") || (name.ends_with(')') && (contains(name, "::") || !contains(name, " (")));
    if (isSignature) {
        const std::string bare = withoutBrackets(name);
        if (const std::string_view last = afterLast(afterLast(trimmed(bare), " "), "::"); !last.empty())
            return qs(std::string(last) + tellingTemplateArgument(name)).left(kLongestShown);
    }
    const bool isPath = contains(name, "/") && !contains(name.substr(0, name.rfind('/')), " ");
    return qs(isPath ? afterLast(name, "/") : name).left(kLongestShown);
}

QString plainTip(const QString& text)
{
    constexpr qsizetype kLongest = 1500;
    constexpr qsizetype kLineLength = 110;
    if (text.isEmpty())
        return {};
    // Kernel names have no spaces at which Qt could wrap them.
    QStringList lines;
    for (const QString& line : (text.size() > kLongest ? text.left(kLongest) + u'…' : text).split(u'\n')) {
        for (qsizetype start = 0; start == 0 || start < line.size();) {
            qsizetype length = kLineLength;
            if (start + length < line.size()) {
                const qsizetype space = line.lastIndexOf(u' ', start + length);
                length = space > start + length / 2 ? space + 1 - start : length;
            }
            lines << line.mid(start, length).toHtmlEscaped();
            start += length;
        }
    }
    return QStringLiteral("<p style='white-space:pre'>") + lines.join(QStringLiteral("<br>")) + QStringLiteral("</p>");
}

QString plainMenuText(QString text)
{
    return text.replace(u'&', QStringLiteral("&&"));
}

QLabel* plainLabel(const QString& text, TextStyle style, QWidget* parent)
{
    return styled(new QLabel(parent), text, style);
}

QLabel* elidedLabel(const QString& text, TextStyle style)
{
    QLabel* label = styled(new ElidedLabel, text, style);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    label->setMinimumWidth(60);
    label->setToolTip(plainTip(text));
    return label;
}

} // namespace stepscope::views
