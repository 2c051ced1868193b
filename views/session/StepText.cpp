#include "views/session/StepText.h"

#include "core/analysis/shared/Caveats.h"
#include "views/widgets/QtText.h"

namespace stepscope::views {

QString StepText::title(const Step& step)
{
    if (step.source == StepSource::Inferred)
        return tr("Step %1 (inferred)").arg(step.number);
    if (step.iteration.kind != StepKind::None)
        return tr("Step %1 (%2)").arg(step.number).arg(qs(kindTitle(step.iteration.kind)));
    return qs(msg("Step %1", step.number));
}

std::vector<std::pair<QString, QString>> StepText::facts(const Rank& rank, const Step& step)
{
    std::vector<std::pair<QString, QString>> known;
    if (runsBehind(step)) {
        known.emplace_back(tr("On the host"), durationText(step.marker.durationNs()));
        known.emplace_back(tr("Device lag"), durationText(step.lagNs()));
    }
    if (step.iteration.requests)
        known.emplace_back(tr("Requests"), countText(*step.iteration.requests));
    if (step.iteration.tokens)
        known.emplace_back(tr("Tokens"), countText(*step.iteration.tokens));
    if (step.source == StepSource::Inferred && !rank.inferredFrom.empty())
        known.emplace_back(tr("Inferred from"), qs(rank.inferredFrom).left(200));
    if (const StepCaveat caveat = caveatOf(rank, step); caveat != StepCaveat::None)
        known.emplace_back(tr("Remark"), qs(caveatTitle(caveat)));
    return known;
}

QStringList StepText::lines(const Rank& rank, const Step& step)
{
    QStringList all;
    for (const auto& [name, value] : facts(rank, step))
        all << tr("%1: %2").arg(name, value);
    return all;
}

bool runsBehind(const Step& step)
{
    const TimeNs apartNs = std::max(step.lagNs(), step.range.startNs - step.marker.startNs);
    return step.source != StepSource::Trace && apartNs > step.range.durationNs() / 100;
}

const Step* stepShownBy(const Rank& rank, SliceId id)
{
    if (rank.trackOf(id).kind != TrackKind::Steps)
        return nullptr;
    const TimeRange range = rank.slice(id).range();
    const auto starting =
        std::ranges::equal_range(rank.steps, range.startNs, {}, [](const Step& step) { return step.range.startNs; });
    const auto match = std::ranges::find(starting, range, &Step::range);
    return match == starting.end() ? nullptr : &*match;
}

} // namespace stepscope::views
