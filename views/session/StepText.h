#pragma once

#include "core/model/Rank.h"

#include <QCoreApplication>

namespace stepscope::views {

/// How every view names and describes a step.
struct StepText {
    Q_DECLARE_TR_FUNCTIONS(stepscope::views::StepText)

public:
    /// `Step 3`, `Step 3 (inferred)` or `Step 3 (decode)`.
    [[nodiscard]] static QString title(const Step& step);
    /// Titles and values of what is known beside its duration: its marker and lag, its load and its caveat.
    [[nodiscard]] static std::vector<std::pair<QString, QString>> facts(const Rank& rank, const Step& step);
    /// The same, a line each.
    [[nodiscard]] static QStringList lines(const Rank& rank, const Step& step);
};

/// Whether a step's window lies visibly apart from its marker.
[[nodiscard]] bool runsBehind(const Step& step);
/// Its marker and its window together.
[[nodiscard]] inline TimeRange extentOf(const Step& step)
{
    return runsBehind(step) ? step.range.united(step.marker) : step.range;
}
/// The step that a slice of the track of steps stands for; null for any other slice.
[[nodiscard]] const Step* stepShownBy(const Rank& rank, SliceId id);

} // namespace stepscope::views
