#include "views/widgets/QtText.h"

#include "core/base/ReadableNames.h"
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
    constexpr qsizetype kLongestShown = 160;
    const std::string readable = readableName(name);
    const std::size_t slash = readable.rfind('/');
    const bool isPath = slash != std::string::npos && slash + 1 < readable.size() && readable.find(' ') > slash;
    return qs(isPath ? readable.substr(slash + 1) : readable).left(kLongestShown);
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
