#include "views/session/Overlays.h"

namespace stepscope::views {
namespace {

std::vector<TimeRange> mergedBands(std::vector<TimeRange> ranges)
{
    std::ranges::sort(ranges, {}, &TimeRange::startNs);
    std::vector<TimeRange> bands;
    for (const TimeRange range : ranges) {
        if (!bands.empty() && range.startNs <= bands.back().endNs)
            bands.back() = bands.back().united(range);
        else
            bands.push_back(range);
    }
    return bands;
}

} // namespace

void OverlayTrack::add(Range next)
{
    next.earlierNs = ranges.empty() ? 0 : saturatingAdd(ranges.back().earlierNs, ranges.back().range.durationNs());
    ranges.push_back(next);
}

TimeNs OverlayTrack::coveredUntilNs(TimeNs timeNs) const
{
    const auto next =
        std::ranges::partition_point(ranges, [&](const Range& each) { return each.range.startNs < timeNs; });
    if (next == ranges.begin())
        return 0;
    return saturatingAdd(next[-1].earlierNs, std::min(timeNs, next[-1].range.endNs) - next[-1].range.startNs);
}

const SliceSet* Highlight::slicesOf(int rank) const
{
    const auto match = std::ranges::find(slices, rank, [](const SliceSet& set) { return set.rank().number; });
    return match == slices.end() ? nullptr : &*match;
}

Highlight highlightOf(QString title, const std::vector<Target>& targets, const std::vector<RankPtr>& ranks,
                      const Job& job)
{
    Highlight highlight{.title = std::move(title)};
    for (const RankPtr& rank : ranks) {
        FlatVector<SliceId> ids;
        std::vector<TimeRange> ranges;
        for (const Target& target : targets) {
            if (target.rank == rank->number && holdsSlice(*rank, target.slice))
                ids.push_back(target.slice);
            else if (target.rank == rank->number)
                ranges.push_back(target.range);
        }
        std::sort(ids.begin(), ids.end());
        ids.resize(std::unique(ids.begin(), ids.end()) - ids.begin());
        if (!ids.empty())
            highlight.slices.emplace_back(rank, std::move(ids), job);
        if (!ranges.empty())
            highlight.bands[rank->number] = mergedBands(std::move(ranges));
    }
    return highlight;
}

void Overlays::setOverlayTracks(const QString& key, std::vector<OverlayTrack> tracks)
{
    auto& kept = m_overlays[key];
    kept.clear();
    for (OverlayTrack& track : tracks)
        kept.push_back(freedOnWorker(std::make_shared<const OverlayTrack>(std::move(track))));
    emit overlaysChanged();
}

std::vector<std::shared_ptr<const OverlayTrack>> Overlays::overlayTracks() const
{
    std::vector<std::shared_ptr<const OverlayTrack>> all;
    for (const auto& [key, tracks] : m_overlays)
        all.insert(all.end(), tracks.begin(), tracks.end());
    return all;
}

void Overlays::setHighlight(const QString& title, std::shared_ptr<const std::vector<Target>> targets)
{
    m_highlightTitle = title;
    m_highlightTargets = freedOnWorker(std::move(targets));
    rebuildHighlight();
}

void Overlays::setHighlight(std::shared_ptr<const Highlight> highlight)
{
    const auto isShown = [this](const SliceSet& set) {
        return m_selection.rank(set.rank().number).get() == &set.rank();
    };
    if (highlight && !std::ranges::all_of(highlight->slices, isShown)) {
        releaseOnWorker(std::move(highlight));
        return;
    }
    m_highlighting.cancel();
    m_highlightTargets.reset();
    m_highlight = highlight ? freedOnWorker(std::move(highlight)) : nullptr;
    emit highlightChanged();
}

void Overlays::restoreHighlight()
{
    emit highlightChanged();
    rebuildHighlight();
}

void Overlays::rebuildHighlight()
{
    if (!m_highlightTargets)
        return;
    const auto build = [title = m_highlightTitle, targets = m_highlightTargets,
                        ranks = m_selection.ranks()](const Job& job) {
        return freedOnWorker(std::make_shared<const Highlight>(highlightOf(title, *targets, ranks, job)));
    };
    m_highlighting.run(build, [this](std::shared_ptr<const Highlight> highlight) {
        m_highlight = std::move(highlight);
        emit highlightChanged();
    });
}

} // namespace stepscope::views
