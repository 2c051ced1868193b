#include "views/widgets/Remarks.h"

#include "views/widgets/QtText.h"

#include <QStyle>

#include <algorithm>

namespace stepscope::views {
namespace {

bool isWarning(const Diagnostic& diagnostic)
{
    return diagnostic.severity != Severity::Info;
}

QString wordsForTheWindow(const Diagnostic& diagnostic)
{
    const Message& message = diagnostic.message;
    QString text = qs(message);
    if (diagnostic.code == "inferred-steps" && !message.values.empty()) {
        return Remarks::tr("The profile marks no steps, so they are inferred: each runs from one %1 to the next. To "
                           "choose another marker, right-click a slice on the timeline.")
            .arg(qs(message.values.front()).left(200));
    }
    if (diagnostic.code == "no-steps" && text.contains(u"--step-marker")) {
        return Remarks::tr("The profile has no steps, so all of its work is taken as one, warm-up included. Choose a "
                           "step marker on the Steps page.");
    }
    if (diagnostic.code == "one-kind" && !message.values.empty()) {
        return Remarks::tr("The findings are for the iterations of the kind “%1”, which take most of the time. Select "
                           "others on the Steps page.")
            .arg(qs(message.values.front()));
    }
    return text;
}

} // namespace

Remarks::Remarks()
{
    setAccessibleName(tr("Remarks"));
    setTextFormat(Qt::PlainText);
    setTextInteractionFlags(Qt::TextSelectableByMouse);
    setWordWrap(true);
    setMinimumWidth(200);
    setIndent(0);
    setProperty("look", QStringLiteral("remark"));
}

void Remarks::setRemarks(const std::vector<Diagnostic>& diagnostics)
{
    const QString look = qs(std::ranges::any_of(diagnostics, isWarning) ? "caveat" : "remark");
    if (property("look") != look) {
        setProperty("look", look);
        style()->unpolish(this);
        style()->polish(this);
    }
    setText(textOf(diagnostics));
    setVisible(!diagnostics.empty());
}

Diagnostic remarkOf(const QString& text, Severity severity)
{
    return {.severity = severity, .message = verbatim(text.toStdString())};
}

QString textOf(const Diagnostic& diagnostic)
{
    QString text = wordsForTheWindow(diagnostic);
    // A message with values is about the first occurrence alone.
    if (diagnostic.count <= 1 || diagnostic.message.values.empty() || text != qs(diagnostic.message))
        return text;
    return Remarks::tr("%1 (Cases like this: %2)").arg(text, countText(diagnostic.count));
}

QString textOf(const std::vector<Diagnostic>& diagnostics)
{
    std::vector<Diagnostic> ordered = diagnostics;
    std::ranges::stable_partition(ordered, isWarning);
    QStringList lines;
    for (const Diagnostic& diagnostic : ordered)
        lines << textOf(diagnostic);
    lines.removeDuplicates();
    return lines.join(u'\n');
}

} // namespace stepscope::views
