#pragma once

#include "core/base/Message.h"
#include "core/table/Table.h"

#include <QString>

class QLabel;
class QWidget;

namespace stepscope::views {

[[nodiscard]] inline QString qs(std::string_view text)
{
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}
[[nodiscard]] inline QString qs(const Message& message)
{
    return qs(message.text());
}
[[nodiscard]] QString fromPath(const std::filesystem::path& path);
/// For people only: a part whose name is not UTF-8, as those from a Chinese Windows are not, is decoded.
[[nodiscard]] QString readablePath(const std::filesystem::path& path);
[[nodiscard]] std::filesystem::path toPath(const QString& text);

/// `1.24 ms`.
[[nodiscard]] QString durationText(TimeNs durationNs);
/// `12,345`.
[[nodiscard]] QString countText(std::int64_t count);
/// A value of a chart, with its unit.
[[nodiscard]] QString valueText(double value, CellKind unit);
/// An offset with the digits that tell apart instants `resolutionNs` from each other: `1.240 5 s`.
[[nodiscard]] QString offsetText(TimeNs offsetNs, TimeNs resolutionNs);
/// A name as it is, unless it stands in for a missing one, such as `(no module)`: those are translated.
[[nodiscard]] QString nameText(std::string_view name);
/// An operator's name for a label: without return type, namespaces, parameters, scopes or most template arguments.
[[nodiscard]] QString shortName(std::string_view name);

/// Qt reads tooltips as HTML; this one shows `text` as it is, wrapped, and cut where it is very long.
[[nodiscard]] QString plainTip(const QString& text);
/// For menus, tabs and buttons, which read `&` as a mnemonic.
[[nodiscard]] QString plainMenuText(QString text);

enum class TextStyle { Body, Muted, Heading, Title };
/// A label that never reads its text as HTML.
[[nodiscard]] QLabel* plainLabel(const QString& text, TextStyle style = TextStyle::Body, QWidget* parent = nullptr);
/// The same, which ends in an ellipsis where room is short, and so never widens a page.
[[nodiscard]] QLabel* elidedLabel(const QString& text, TextStyle style);

} // namespace stepscope::views
