#include "views/steps/StepFigures.h"

#include "core/base/Units.h"
#include "views/steps/StepBars.h"
#include "views/widgets/QtText.h"
#include "views/widgets/Remarks.h"
#include "views/widgets/Theme.h"

namespace stepscope::views {
namespace {

std::function<void()> opensPage(Session& session, const char* key)
{
    return [&session, key] { session.navigator().openPage(qs(key)); };
}

QString titleOfKindsTime(StepKind kind)
{
    switch (kind) {
    case StepKind::Prefill:
        return StepFigures::tr("Prefill step");
    case StepKind::Decode:
        return StepFigures::tr("Decode step");
    case StepKind::Mixed:
        return StepFigures::tr("Mixed step");
    default:
        return StepFigures::tr("Other step");
    }
}

} // namespace

std::vector<StepRow> rowsOfLeadingKind(std::vector<StepRow> rows)
{
    const StepKind leading = mainKindOf(soundSteps(rows));
    std::erase_if(rows, [&](const StepRow& row) { return row.step.iteration.kind != leading; });
    return rows;
}

StepFigures::StepFigures(const StepStats& stats) : m_inferred(areInferred(stats.rows)), m_diagnostics(stats.diagnostics)
{
    if (stats.rows.empty()) {
        m_mean = meanStep(stats);
        return;
    }
    std::map<StepKind, StepStats> byKind;
    for (const StepRow& row : stats.rows)
        byKind[row.step.iteration.kind].rows.push_back(row);
    for (const auto& [kind, ofKind] : byKind) {
        m_kinds[kind] = meanStep(ofKind);
        StepCount& count = m_counts[kind];
        for (const StepRow& row : soundSteps(ofKind.rows))
            count.add(row.rank, row.step.number);
    }
    m_kind = mainKindOf(soundSteps(stats.rows));
    m_mean = m_kinds[m_kind];
    m_lags = m_mean.hostDurationNs && m_mean.lagNs > m_mean.durationNs / 20; // Less is the last kernels running out.
    if (stats.rows.size() > 1)
        m_slowest = slowestOf(stats.rows);
}

void StepFigures::addTimes(std::vector<Figure>& figures, Session& session) const
{
    if (!m_mean.isOfSteps) {
        figures.push_back({qs(msg("Device span")), durationText(m_mean.durationNs), qs(msg("no steps were recorded")),
                           opensPage(session, "steps")});
    }
    for (const auto& [kind, mean] : m_kinds) {
        const bool isPlain = kind == StepKind::None && !mixesKinds();
        figures.push_back({isPlain ? qs(msg("Step time")) : titleOfKindsTime(kind), durationText(mean.durationNs),
                           qs(m_counts.at(kind).note(m_inferred)), opensPage(session, "steps"),
                           isPlain ? QColor() : colorOfStepKind(kind)});
    }
    // Beside several kinds there is no room, and the remarks give both.
    if (m_lags && !mixesKinds()) {
        figures.push_back({tr("On the host"), durationText(*m_mean.hostDurationNs), tr("the step's marker"),
                           opensPage(session, "steps"), colors::kMarker});
        figures.push_back(
            {tr("Device lag"), durationText(*m_mean.lagNs), tr("behind the host"), opensPage(session, "timeline")});
    }
}

void StepFigures::addParts(std::vector<Figure>& figures, Session& session) const
{
    const auto add = [&](const Message& title, std::optional<TimeNs> partNs, const char* page, const QColor& color) {
        if (!partNs)
            return;
        const std::string share = formatPercent(100 * static_cast<double>(*partNs) /
                                                static_cast<double>(std::max<TimeNs>(1, m_mean.durationNs)));
        QString note = qs(m_mean.isOfSteps ? msg("%1 of the step", share) : msg("%1 of the span", share));
        if (mixesKinds())
            note = tr("%1 of a %2 step").arg(qs(share), qs(kindTitle(m_kind)));
        figures.push_back({qs(title), durationText(*partNs), note, opensPage(session, page), color});
    };
    const Breakdown& parts = m_mean.parts;
    add(msg("Compute"), parts.computeNs, "ops", colors::kCompute);
    add(msg("Exposed communication"), parts.exposedCommunicationNs, "comm", colors::kCommunication);
    add(msg("Idle"), parts.idleNs, "gaps", colors::kIdle);
    if (parts.idleNs && parts.unrecordedNs > 0) {
        Figure& idle = figures.back();
        idle.title = tr("Idle or unrecorded");
        idle.note = tr("%1 unrecorded").arg(durationText(*parts.unrecordedNs));
        if (*parts.unrecordedNs > *parts.idleNs / 2)
            idle.color = colors::kUnrecorded;
    }
}

Figure StepFigures::slowestFigure(Session& session) const
{
    const Step& step = m_slowest->step;
    QString note = qs(session.selection().ranks().size() > 1 ? msg("step %1 of rank %2", step.number, m_slowest->rank)
                                                             : msg("step %1; click to zoom", step.number));
    if (m_slowest->caveat != StepCaveat::None)
        note = tr("step %1; %2").arg(step.number).arg(qs(caveatTitle(m_slowest->caveat)));
    else if (mixesKinds())
        note = tr("step %1; %2").arg(step.number).arg(qs(kindTitle(step.iteration.kind)));
    Figure figure{qs(msg("Slowest step")), durationText(step.range.durationNs()), note, opensPage(session, "steps")};
    if (m_slowest->hasStart)
        figure.opened = [&session, target = targetOf(*m_slowest)] { session.navigator().showOnTimeline(target); };
    return figure;
}

std::vector<Figure> StepFigures::figures(Session& session) const
{
    std::vector<Figure> all;
    if (m_mean.count == 0)
        return all;
    addTimes(all, session);
    addParts(all, session);
    if (m_slowest)
        all.push_back(slowestFigure(session));
    return all;
}

std::vector<Diagnostic> StepFigures::remarks(const Selection& selection) const
{
    Diagnostics ofImport;
    for (const RankPtr& rank : selection.ranks()) {
        for (const Diagnostic& diagnostic : rank->diagnostics) {
            if (diagnostic.code == "no-such-marker" || diagnostic.code == "request-wait")
                ofImport.add({diagnostic.severity, diagnostic.code, {}, diagnostic.message, diagnostic.count});
        }
    }
    std::vector<Diagnostic> all = ofImport.all();
    all.insert(all.end(), m_diagnostics.begin(), m_diagnostics.end());
    if (m_lags) {
        const QString text =
            mixesKinds() ? tr("The device ends a %4 step %1 after the host does. The step's time of %2 follows the "
                              "device; its marker on the host takes %3.")
                         : tr("The device runs behind the host, and ends a step %1 later. The step's time of %2 "
                              "follows the device; its marker on the host takes %3.");
        const QString filled = text.arg(durationText(*m_mean.lagNs), durationText(m_mean.durationNs),
                                        durationText(*m_mean.hostDurationNs));
        all.push_back(remarkOf(mixesKinds() ? filled.arg(qs(kindTitle(m_kind))) : filled));
    }
    return all;
}

} // namespace stepscope::views
