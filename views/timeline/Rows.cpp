#include "views/timeline/Rows.h"

#include "core/model/LaunchQueue.h"
#include "views/session/StepText.h"
#include "views/timeline/HostRoom.h"
#include "views/widgets/QtText.h"

namespace stepscope::views {
namespace {

constexpr std::size_t kMostSummarized = 6;

struct RowGroup {
    Row heading;
    std::vector<Row> rows;
};

std::vector<Row> allRowsOf(const Rank& rank, const Rows::Request& request)
{
    std::vector<Row> rows;
    std::vector<Row> marks;
    rows.reserve(rank.tracks.size() + rank.counters.size());
    for (const Track& track : rank.tracks) {
        if (track.kind == TrackKind::Capture) // It was recorded long before the run.
            continue;
        Row row = rowOfTrack(rank, track);
        if (row.firstLane > 0 && request.showsFrames)
            rows.push_back(rowOfTrack(rank, track, 0));
        if (!row.ofFrames || request.showsFrames)
            (row.info == &marksInfo() ? marks : rows).push_back(std::move(row));
    }
    const auto addDerived = [&](Row row) {
        row.rank = &rank;
        row.info = &derivedInfo();
        rows.insert(std::ranges::find_if(rows, [](const Row& each) { return each.info != &derivedInfo(); }),
                    std::move(row));
    };
    for (const auto& overlay : request.overlays) {
        if (overlay->rank == rank.number)
            addDerived({.kind = Row::Kind::Overlay, .overlay = overlay});
    }
    const Counter* queue = launchQueueOf(rank);
    if (queue != nullptr)
        addDerived({.kind = Row::Kind::Counter, .counter = queue});
    if (std::ranges::any_of(rank.steps, runsBehind))
        rows.insert(rows.begin(), {.kind = Row::Kind::Markers, .rank = &rank, .info = &derivedInfo()});
    fitHostRows(rows, request.room / static_cast<int>(request.ranks.size()), request.laneHeight);
    const auto firstCounter = std::ssize(rows);
    for (const Counter& counter : rank.counters) {
        if (counter.samples.empty() || &counter == queue)
            continue;
        rows.push_back({.kind = Row::Kind::Counter,
                        .rank = &rank,
                        .counter = &counter,
                        .info = &counter.info,
                        .ofCounters = true,
                        .collapsed = counter.info.collapsed,
                        .aligned = rank.isAligned(counter.info)});
    }
    std::ranges::stable_sort(rows.begin() + firstCounter, rows.end(), {}, [](const Row& row) {
        return std::tie(row.info->processOrder, row.info->process, row.info->order);
    });
    std::ranges::move(marks, std::back_inserter(rows));
    return rows;
}

class RowArranger {
public:
    RowArranger(const Rows::Request& request, Rows& rows, const Job& job)
        : m_request(request), m_choices(request.choices), m_rows(rows), m_job(job)
    {
        for (const QString& part : request.filter.split(u',')) {
            if (!part.trimmed().isEmpty())
                m_filter << part.trimmed();
        }
    }

    void addRank(const Rank& rank)
    {
        std::vector<RowGroup> groups = groupsOf(rank);
        if (m_rows.ranks.size() > 1) {
            Row heading{.kind = Row::Kind::RankHeading, .rank = &rank, .info = &derivedInfo()};
            applyCollapse(heading);
            for (const TrackKind kind : {TrackKind::Compute, TrackKind::Communication}) {
                if (const Track* track = rank.derivedTrack(kind))
                    heading.summarized.push_back(track);
            }
            m_rows.scrolling.push_back(heading);
            if (heading.collapsed)
                return;
        }
        sortByPlace(groups, [](const RowGroup& group) { return group.heading.key(); });
        for (RowGroup& group : groups)
            addGroup(std::move(group));
    }

private:
    [[nodiscard]] bool passesFilter(const Row& row) const
    {
        return m_filter.isEmpty() || std::ranges::any_of(m_filter, [&](const QString& part) {
                   return row.title().contains(part, Qt::CaseInsensitive) ||
                          row.groupTitle().contains(part, Qt::CaseInsensitive);
               });
    }

    [[nodiscard]] bool isHidden(const Row& row) const
    {
        return !m_choices.hidden.empty() && m_choices.hidden.contains(row.key());
    }

    static void choose(Row& row, bool collapsed)
    {
        row.collapsed = collapsed;
        row.readableLanes = 0;
    }

    void applyCollapse(Row& row) const
    {
        if (row.isHeading() && !m_filter.isEmpty())
            row.collapsed = false;
        else if (m_choices.collapsed.empty())
            return;
        else if (const auto chosen = m_choices.collapsed.find(row.key()); chosen != m_choices.collapsed.end())
            choose(row, chosen->second);
    }

    template <typename Item, typename KeyOf>
    void sortByPlace(std::vector<Item>& items, KeyOf keyOf) const
    {
        const auto placeOf = [&](const Item& item) {
            const auto found = m_choices.places.find(keyOf(item));
            return found == m_choices.places.end() ? INT_MAX : found->second;
        };
        if (!m_choices.places.empty() && !std::ranges::is_sorted(items, {}, placeOf))
            std::ranges::stable_sort(items, {}, placeOf);
    }

    std::vector<RowGroup> groupsOf(const Rank& rank)
    {
        std::vector<RowGroup> groups;
        for (Row& row : allRowsOf(rank, m_request)) {
            m_job.check();
            applyCollapse(row);
            row.pinned = !m_choices.pinned.empty() && std::ranges::count(m_choices.pinned, row.key()) > 0;
            if (row.pinned) {
                m_rows.pinned.push_back(std::move(row));
            } else if (!isHidden(row) && passesFilter(row)) {
                if (groups.empty() || !row.inGroupOf(groups.back().heading)) {
                    groups.push_back({{.kind = Row::Kind::GroupHeading,
                                       .rank = &rank,
                                       .info = row.info,
                                       .ofCounters = row.ofCounters}});
                }
                groups.back().rows.push_back(std::move(row));
            }
        }
        return groups;
    }

    void addGroup(RowGroup group)
    {
        Row& heading = group.heading;
        if (isHidden(heading))
            return;
        // With several ranks the devices are what people compare.
        const bool isDevice = heading.info->side == Side::Device && !heading.ofCounters;
        const bool hasOverlay = std::ranges::count(group.rows, Row::Kind::Overlay, &Row::kind) > 0;
        const bool hasDevice = heading.rank->derivedTrack(TrackKind::Compute) != nullptr;
        heading.collapsed = std::ranges::all_of(group.rows, [](const Row& row) { return row.info->collapsed; }) ||
                            (m_rows.ranks.size() > 1 && hasDevice && !isDevice && !hasOverlay);
        heading.aligned = std::ranges::all_of(group.rows, &Row::aligned);
        applyCollapse(heading);
        for (const Row& row : group.rows) {
            const bool isTelling = row.track != nullptr && !row.ofFrames && row.info != &marksInfo();
            if (isTelling && heading.summarized.size() < kMostSummarized)
                heading.summarized.push_back(row.track);
        }
        m_rows.scrolling.push_back(heading);
        if (heading.collapsed)
            return;
        sortByPlace(group.rows, [](const Row& row) { return row.key(); });
        std::ranges::move(group.rows, std::back_inserter(m_rows.scrolling));
    }

    const Rows::Request& m_request;
    const TrackChoices& m_choices;
    Rows& m_rows;
    const Job& m_job;
    QStringList m_filter;
};

} // namespace

Rows Rows::arrange(const Request& request, const Job& job)
{
    Rows rows;
    rows.ranks = request.ranks;
    rows.laneHeight = request.laneHeight;
    RowArranger arranger(request, rows, job);
    for (const RankPtr& rank : rows.ranks)
        arranger.addRank(*rank);
    const std::vector<RowKey>& pins = request.choices.pinned;
    std::ranges::sort(rows.pinned, {}, [&](const Row& row) { return std::ranges::find(pins, row.key()); });
    for (std::vector<Row>* section : {&rows.pinned, &rows.scrolling}) {
        std::int64_t top = 0;
        for (Row& row : *section) {
            row.height = row.heightFor(request.laneHeight);
            row.top = std::exchange(top, top + row.height);
            if (row.track != nullptr)
                rows.m_byTrack.emplace_back(row.track, &row);
        }
    }
    std::ranges::sort(rows.m_byTrack);
    return rows;
}

const Row* Rows::find(const Rank& rank, SliceId id) const
{
    const auto trackOf = [](const auto& entry) { return entry.first; };
    for (const auto& [track, row] : std::ranges::equal_range(m_byTrack, &rank.trackOf(id), {}, trackOf)) {
        if (row->holdsLane(rank.slice(id).lane))
            return row;
    }
    return nullptr;
}

const Row* Rows::findOrHeading(const Rank& rank, SliceId id) const
{
    if (const Row* row = find(rank, id))
        return row;
    const Row member = rowOfSlice(rank, id);
    const auto found = std::ranges::find_if(scrolling, [&](const Row& row) {
        return row.isHeading() && row.collapsed && row.rank == &rank &&
               (row.kind == Row::Kind::RankHeading || row.inGroupOf(member));
    });
    return found == scrolling.end() ? nullptr : &*found;
}

TrackChoices withRowOpen(TrackChoices choices, const Row& row)
{
    const RowKey key = row.key();
    for (const RowKey& each : {key, RowKey{key.rank, key.group, {}}, RowKey{key.rank, {}, {}}}) {
        choices.collapsed[each] = false;
        choices.hidden.erase(each);
    }
    return choices;
}

TrackChoices withTrackOpen(TrackChoices choices, const Rank& rank, const Track& track)
{
    return withRowOpen(std::move(choices), rowOfTrack(rank, track));
}

TrackChoices withRowMoved(TrackChoices choices, const Rows& rows, const Row& row, int places)
{
    std::vector<const Row*> siblings;
    for (const Row& other : row.pinned ? rows.pinned : rows.scrolling) {
        const bool isSibling = other.rank == row.rank && other.isHeading() == row.isHeading() &&
                               (row.isHeading() ? other.kind == row.kind : other.inGroupOf(row));
        if (row.pinned || isSibling)
            siblings.push_back(&other);
    }
    const auto from = std::ranges::find(siblings, &row) - siblings.begin();
    siblings.erase(siblings.begin() + from);
    const auto to = std::clamp<std::ptrdiff_t>(from + places, 0, std::ssize(siblings));
    siblings.insert(siblings.begin() + to, &row);
    for (int place = 0; place < std::ssize(siblings); ++place) {
        RowKey key = siblings[place]->key();
        if (row.pinned) {
            // Pins of ranks that are not shown stay, behind these.
            std::erase(choices.pinned, key);
            choices.pinned.insert(choices.pinned.begin() + place, std::move(key));
        } else if (place <= std::max(from, to) || choices.places.contains(key)) {
            choices.places[std::move(key)] = place;
        } else {
            // Rows without a place come last in their own order, so a large group need not be stored whole.
            break;
        }
    }
    return choices;
}

} // namespace stepscope::views
