#pragma once

#include "core/base/Diagnostics.h"

#include <QLabel>

namespace stepscope::views {

/// What must be said beside a page's figures, a line each. It stands out where one is a warning, and hides when empty.
class Remarks : public QLabel {
    Q_OBJECT

public:
    Remarks();

    void setRemarks(const std::vector<Diagnostic>& diagnostics);
};

/// A remark in words that are translated already.
[[nodiscard]] Diagnostic remarkOf(const QString& text, Severity severity = Severity::Info);
/// Its message, with the window's controls in place of the options of the command line.
[[nodiscard]] QString textOf(const Diagnostic& diagnostic);
/// A line each, warnings first.
[[nodiscard]] QString textOf(const std::vector<Diagnostic>& diagnostics);

} // namespace stepscope::views
