#include "views/steps/StepFigures.h"

#include "core/base/Units.h"
#include "views/steps/StepBars.h"
#include "views/widgets/QtText.h"
#include "views/widgets/Theme.h"

namespace stepscope::views {

std::vector<Figure> stepFigures(const StepStats& stats, Session& session)
{
    const MeanStep mean = meanStep(stats);
    if (mean.count == 0)
        return {};
    const auto opens = [&session](const char* key) {
        return [&session, key] { session.navigator().openPage(qs(key)); };
    };
    std::vector<Figure> figures;
    if (mean.isOfSteps) {
        figures.push_back({qs(msg("Step time")), durationText(mean.durationNs),
                           qs(mean.count == 1 ? msg("one step") : msg("mean of %1 steps", formatCount(mean.count))),
                           opens("steps")});
    } else {
        figures.push_back({qs(msg("Device span")), durationText(mean.durationNs), qs(msg("no steps were recorded")),
                           opens("timeline")});
    }
    const auto addPart = [&](const Message& title, std::optional<TimeNs> partNs, const char* page,
                             const QColor& color) {
        if (!partNs)
            return;
        const double percent =
            100 * static_cast<double>(*partNs) / static_cast<double>(std::max<TimeNs>(1, mean.durationNs));
        const Message note = mean.isOfSteps ? msg("%1 of the step", formatPercent(percent))
                                            : msg("%1 of the span", formatPercent(percent));
        figures.push_back({qs(title), durationText(*partNs), qs(note), opens(page), color});
    };
    addPart(msg("Compute"), mean.parts.computeNs, "ops", colors::kCompute);
    addPart(msg("Exposed communication"), mean.parts.exposedCommunicationNs, "comm", colors::kCommunication);
    addPart(msg("Idle"), mean.parts.idleNs, "gaps", colors::kIdle);
    if (stats.rows.size() > 1) {
        const StepRow& slowest = slowestOf(stats.rows);
        const Message note = session.selection().ranks().size() > 1
                                 ? msg("step %1 of rank %2", slowest.step.number, slowest.rank)
                                 : msg("step %1; click to zoom", slowest.step.number);
        figures.push_back(
            {qs(msg("Slowest step")), durationText(slowest.step.range.durationNs()), qs(note), opens("steps")});
        if (slowest.hasStart)
            figures.back().opened = [&session, target = targetOf(slowest)] {
                session.navigator().showOnTimeline(target);
            };
    }
    return figures;
}

} // namespace stepscope::views
