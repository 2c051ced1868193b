#pragma once

#include "core/analysis/steps/StepCount.h"
#include "core/analysis/steps/Steps.h"
#include "views/session/Session.h"
#include "views/widgets/FigureRow.h"

namespace stepscope::views {

/// The headline figures of some steps. A serving engine's kinds of iteration never share a mean.
class StepFigures {
    Q_DECLARE_TR_FUNCTIONS(stepscope::views::StepFigures)

public:
    /// Call it on a worker.
    explicit StepFigures(const StepStats& stats);

    /// The mean step, its marker and lag, its parts and the slowest step, each leading to its page. Empty where nothing
    /// is known.
    [[nodiscard]] std::vector<Figure> figures(Session& session) const;
    /// What must be said beside them.
    [[nodiscard]] std::vector<Diagnostic> remarks(const Selection& selection) const;

private:
    [[nodiscard]] bool mixesKinds() const { return m_kinds.size() > 1; }
    void addTimes(std::vector<Figure>& figures, Session& session) const;
    void addParts(std::vector<Figure>& figures, Session& session) const;
    [[nodiscard]] Figure slowestFigure(Session& session) const;

    std::map<StepKind, MeanStep> m_kinds;
    std::map<StepKind, StepCount> m_counts;
    StepKind m_kind = StepKind::None; ///< The one that takes most of the time; the next two are of it.
    MeanStep m_mean;
    bool m_lags = false;
    bool m_inferred = false;
    std::optional<StepRow> m_slowest;
    std::vector<Diagnostic> m_diagnostics;
};

/// The rows of the kind of iteration whose sound steps take most of the time; all, where steps have no kinds.
[[nodiscard]] std::vector<StepRow> rowsOfLeadingKind(std::vector<StepRow> rows);

} // namespace stepscope::views
