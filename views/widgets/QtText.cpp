#include "views/widgets/QtText.h"

#include "core/base/ReadableNames.h"
#include "core/base/Text.h"
#include "core/base/Units.h"
#include "core/io/Encoding.h"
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

} // namespace

QString fromPath(const std::filesystem::path& path)
{
    return qs(pathText(path));
}

QString readablePath(const std::filesystem::path& path)
{
    std::filesystem::path decoded;
    for (const std::filesystem::path& part : path) {
        std::string name = pathText(part);
        if (!isUtf8(name))
            TextDecoder({}, "GB18030").decode(name);
        decoded /= name;
    }
    return fromPath(decoded);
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
    return qs(rulerText(offsetNs, resolutionNs));
}

QString nameText(std::string_view name)
{
    return qs(translatedStandIn(name));
}

QString shortName(std::string_view name)
{
    constexpr qsizetype kLongestShown = 160;
    const std::string readable = readableName(name);
    const std::size_t slash = readable.rfind('/');
    const bool isPath = slash != std::string::npos && slash + 1 < readable.size() && readable.find(' ') > slash;
    return nameText(isPath ? readable.substr(slash + 1) : readable).left(kLongestShown);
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
