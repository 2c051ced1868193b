#include "views/common/Selection.h"

#include "views/common/QtText.h"

namespace stepscope::views {

struct Selection::Loaded {
    std::vector<RankPtr> ranks;
    Skews skews;
    QStringList failures;
};

Selection::Selection(std::shared_ptr<Profile> profile, QObject* parent)
    : QObject(parent), m_profile(freedOnWorker(std::move(profile))), m_loading(tr("Loading the profile"))
{
    connect(&m_loading, &Task::failed, this, &Selection::loadFailed);
    connect(&m_loading, &Task::interrupted, this, &Selection::loadCancelled);
}

void Selection::showRanks(std::vector<int> numbers)
{
    std::ranges::sort(numbers);
    numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
    if (isLoading() && numbers == m_wantedRanks)
        return;
    m_pendingTarget.reset();
    m_wantedRanks = numbers;
    if (numbers == rankNumbers()) {
        m_loading.cancel();
        return;
    }
    const auto load = [profile = m_profile, numbers](const Job& job) {
        Loaded loaded;
        profile->ranks().only(numbers).forEach(
            job, [&](const RankPtr& rank) { loaded.ranks.push_back(freedOnWorker(rank)); });
        if (loaded.ranks.size() > 1)
            loaded.skews = estimateSkews(RankSet(loaded.ranks), job);
        for (const auto& [number, error] : profile->failures()) {
            if (std::ranges::binary_search(numbers, number))
                loaded.failures << qs(error.text());
        }
        return loaded;
    };
    m_loading.run(load, [this](Loaded loaded) { adopt(std::move(loaded)); });
}

void Selection::adopt(Loaded loaded)
{
    const std::optional<Target> target = std::exchange(m_pendingTarget, {});
    if (!loaded.ranks.empty()) {
        m_ranks = std::move(loaded.ranks);
        const int first = m_ranks.front()->number;
        const TimeNs earlierShiftNs = shiftNs(first);
        m_skews = std::move(loaded.skews);
        // What was selected keeps its place on the new first rank, whose clock the timeline now has.
        for (std::optional<TimeRange>* range : {&m_timeRange, &m_lastView}) {
            if (*range)
                *range = (*range)->shifted(-earlierShiftNs);
        }
        const bool losesSlice = m_slice && !rank(m_slice->rank);
        if (losesSlice)
            m_slice.reset();
        m_highlight.reset();
        std::erase_if(m_areaTracks, [this](const auto& track) { return !rank(track.first); });
        emit ranksChanged();
        emit highlightChanged();
        if (losesSlice)
            emit sliceChanged();
        rebuildHighlight();
    }
    if (target && rank(target->rank))
        showOnTimeline(*target);
    if (!loaded.failures.empty())
        emit loadFailed(loaded.failures.mid(0, 10).join(u'\n'));
}

std::vector<int> Selection::rankNumbers() const
{
    std::vector<int> numbers;
    numbers.reserve(m_ranks.size());
    for (const RankPtr& shown : m_ranks)
        numbers.push_back(shown->number);
    return numbers;
}

RankPtr Selection::rank(int number) const
{
    const auto found = std::ranges::find(m_ranks, number, &Rank::number);
    return found == m_ranks.end() ? nullptr : *found;
}

const Rank* Selection::steppedRank() const
{
    const auto found = std::ranges::find_if(m_ranks, [](const RankPtr& shown) { return !shown->steps.empty(); });
    return found == m_ranks.end() ? nullptr : found->get();
}

QString Selection::leftOutRanksText() const
{
    const std::map<int, Error> failures = m_profile->failures();
    if (failures.empty())
        return {};
    const auto& [number, error] = *failures.begin();
    return tr("Ranks that cannot be loaded and are left out: %1. The first is rank %2: %3")
        .arg(countText(std::ssize(failures)), QString::number(number), qs(error.text()));
}

Scope Selection::scope() const
{
    Scope scope{.steps = m_steps, .time = m_timeRange};
    for (const auto& [number, skew] : m_skews)
        scope.shiftsNs[number] = shiftNs(number);
    return scope;
}

void Selection::setSteps(std::optional<StepRange> steps)
{
    if (std::exchange(m_steps, steps) != steps)
        emit scopeChanged();
}

void Selection::setTimeRange(std::optional<TimeRange> range, TrackSet tracks)
{
    if (m_timeRange == range && m_areaTracks == tracks)
        return;
    m_timeRange = range;
    m_areaTracks = std::move(tracks);
    emit scopeChanged();
}

void Selection::coverEverything()
{
    setSteps({});
    setTimeRange({});
}

void Selection::setSlice(std::optional<SliceRef> slice)
{
    if (const RankPtr owner = slice ? rank(slice->rank) : nullptr; !owner || !holdsSlice(*owner, slice->id))
        slice.reset();
    if (std::exchange(m_slice, slice) != slice)
        emit sliceChanged();
}

void Selection::setCorrectsSkew(bool corrects)
{
    if (std::exchange(m_correctsSkew, corrects) != corrects) {
        emit shiftsChanged();
        emit scopeChanged();
    }
}

TimeNs Selection::shiftNs(int rank) const
{
    const auto found = m_skews.find(rank);
    return found == m_skews.end() ? 0 : m_correctsSkew ? found->second.shiftNs() : found->second.baseShiftNs;
}

std::optional<TimeNs> Selection::skewNs(int rank) const
{
    const auto found = m_skews.find(rank);
    return found == m_skews.end() || found->second.matchCount == 0 ? std::nullopt : std::optional(found->second.skewNs);
}

TimeRange Selection::span() const
{
    std::optional<TimeRange> hull;
    for (const RankPtr& shown : m_ranks) {
        if (shown->span) {
            const TimeRange range = shown->span->shifted(shiftNs(shown->number));
            hull = hull ? hull->united(range) : range;
        }
    }
    return hull.value_or(TimeRange());
}

void Selection::showOnTimeline(Target target)
{
    if (isLoading() || !rank(target.rank)) {
        std::vector<int> numbers = isLoading() ? m_wantedRanks : rankNumbers();
        numbers.push_back(target.rank);
        showRanks(std::move(numbers));
        if (isLoading()) {
            m_pendingTarget = target;
            return;
        }
    }
    openPage(QStringLiteral("timeline"));
    setSlice(SliceRef{target.rank, target.slice});
    emit targetRequested({target.rank, target.range, m_slice ? m_slice->id : SliceId::None});
}

std::vector<Selection*> Selection::neighbours() const
{
    std::vector<Selection*> others = m_neighbourSource ? m_neighbourSource() : std::vector<Selection*>();
    std::erase(others, this);
    return others;
}

Selection* Selection::nearestWhere(bool (*test)(const Rank&))
{
    std::vector<Selection*> all = neighbours();
    all.insert(all.begin(), this);
    const auto found = std::ranges::find_if(all, [&](const Selection* one) {
        return std::ranges::any_of(one->ranks(), [&](const RankPtr& shown) { return test(*shown); });
    });
    return found == all.end() ? nullptr : *found;
}

void Selection::setOverlayTracks(const QString& key, std::vector<OverlayTrack> tracks)
{
    auto& kept = m_overlays[key];
    kept.clear();
    for (OverlayTrack& track : tracks)
        kept.push_back(freedOnWorker(std::make_shared<const OverlayTrack>(std::move(track))));
    emit overlaysChanged();
}

std::vector<std::shared_ptr<const OverlayTrack>> Selection::overlayTracks() const
{
    std::vector<std::shared_ptr<const OverlayTrack>> found;
    for (const auto& [key, tracks] : m_overlays)
        found.insert(found.end(), tracks.begin(), tracks.end());
    return found;
}

void Selection::setHighlight(const QString& title, std::shared_ptr<const std::vector<Target>> targets)
{
    m_highlightTitle = title;
    m_highlightTargets = freedOnWorker(std::move(targets));
    rebuildHighlight();
}

void Selection::setHighlight(std::shared_ptr<const Highlight> highlight)
{
    const auto isShown = [this](const SliceSet& set) { return rank(set.rank().number).get() == &set.rank(); };
    if (highlight && !std::ranges::all_of(highlight->slices, isShown)) {
        releaseOnWorker(std::move(highlight));
        return;
    }
    m_highlighting.cancel();
    m_highlightTargets.reset();
    m_highlight = highlight ? freedOnWorker(std::move(highlight)) : nullptr;
    emit highlightChanged();
}

void Selection::rebuildHighlight()
{
    if (!m_highlightTargets)
        return;
    const auto build = [title = m_highlightTitle, targets = m_highlightTargets, ranks = m_ranks](const Job& job) {
        return freedOnWorker(std::make_shared<const Highlight>(highlightOf(title, *targets, ranks, job)));
    };
    m_highlighting.run(build, [this](std::shared_ptr<const Highlight> highlight) {
        m_highlight = std::move(highlight);
        emit highlightChanged();
    });
}

void Selection::setNotes(std::vector<Note> notes)
{
    m_notes = std::move(notes);
    emit notesChanged();
}

void Selection::setTrackChoices(TrackChoices choices)
{
    m_trackChoices = std::move(choices);
    emit trackChoicesChanged();
}

} // namespace stepscope::views
