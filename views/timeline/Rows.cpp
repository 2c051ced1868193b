#include "views/timeline/Rows.h"

#include "core/model/LaunchQueue.h"
#include "views/session/StepText.h"
#include "views/widgets/QtText.h"

namespace stepscope::views {
namespace {

/// Deeper tracks start collapsed, or a Python stack would push the device off the screen.
constexpr std::size_t kMostOpenLanes = 10;
constexpr std::size_t kMostSummarized = 6;

struct RowGroup {
    Row heading;
    std::vector<Row> rows;
};

const TrackInfo& derivedInfo()
{
    static const TrackInfo kInfo{.process = std::string(kDerivedProcess)};
    return kInfo;
}

bool inOneGroup(const Row& a, const Row& b)
{
    return a.ofCounters == b.ofCounters && a.info->process == b.info->process &&
           (a.info->side == b.info->side || a.ofCounters || a.info == &derivedInfo());
}

/// The device should be in sight at first, so a host with many lanes starts with its deeper tracks collapsed.
void collapseCrowdedHost(const Rank& rank, std::vector<Row>& rows)
{
    constexpr std::size_t kMostHostLanes = 16;
    constexpr std::size_t kShallowLanes = 3;
    const auto openLanes = [](const Row& row) {
        const bool isHost = !row.track->isDerived() && row.track->info.side == Side::Host;
        return !isHost ? 0 : row.collapsed ? 1 : row.track->lanes.size();
    };
    std::size_t lanes = 0;
    for (const Row& row : rows)
        lanes += openLanes(row);
    if (lanes <= kMostHostLanes || rank.derivedTrack(TrackKind::Compute) == nullptr)
        return;
    for (Row& row : rows)
        row.collapsed = row.collapsed || openLanes(row) > kShallowLanes;
}

std::vector<Row> allRowsOf(const Rank& rank, const std::vector<std::shared_ptr<const OverlayTrack>>& overlays)
{
    std::vector<Row> rows;
    rows.reserve(rank.tracks.size() + rank.counters.size());
    for (const Track& track : rank.tracks) {
        if (track.kind != TrackKind::Capture) // It was recorded long before the run.
            rows.push_back(rowOfTrack(rank, track));
    }
    collapseCrowdedHost(rank, rows);
    const auto addDerived = [&](Row row) {
        row.rank = &rank;
        row.info = &derivedInfo();
        rows.insert(std::ranges::find_if(rows, [](const Row& each) { return each.info != &derivedInfo(); }),
                    std::move(row));
    };
    for (const auto& overlay : overlays) {
        if (overlay->rank == rank.number)
            addDerived({.kind = Row::Kind::Overlay, .overlay = overlay});
    }
    const Counter* queue = launchQueueOf(rank);
    if (queue != nullptr)
        addDerived({.kind = Row::Kind::Counter, .counter = queue});
    if (std::ranges::any_of(rank.steps, runsBehind))
        rows.insert(rows.begin(), {.kind = Row::Kind::Markers, .rank = &rank, .info = &derivedInfo()});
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

    void applyCollapse(Row& row) const
    {
        if (row.isHeading() && !m_filter.isEmpty())
            row.collapsed = false;
        else if (m_choices.collapsed.empty())
            return;
        else if (const auto chosen = m_choices.collapsed.find(row.key()); chosen != m_choices.collapsed.end())
            row.collapsed = chosen->second;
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
        for (Row& row : allRowsOf(rank, m_request.overlays)) {
            m_job.check();
            applyCollapse(row);
            row.pinned = !m_choices.pinned.empty() && std::ranges::count(m_choices.pinned, row.key()) > 0;
            if (row.pinned) {
                m_rows.pinned.push_back(std::move(row));
            } else if (!isHidden(row) && passesFilter(row)) {
                if (groups.empty() || !inOneGroup(groups.back().heading, row)) {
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
            if (row.track != nullptr && heading.summarized.size() < kMostSummarized)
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

int heightOfRow(const Row& row, int laneHeight)
{
    if (row.isHeading())
        return laneHeight + (row.kind == Row::Kind::RankHeading ? 10 : 4);
    if (row.counter != nullptr)
        return (row.collapsed ? 1 : 2) * laneHeight + 2 * Rows::kPadding;
    const int lanes = row.track == nullptr ? 1 : static_cast<int>(row.track->lanes.size());
    if (row.collapsed && row.info->collapsed)
        return laneHeight - Rows::kPadding;
    const bool isDeep = lanes > laneHeight / 3;
    return (row.collapsed ? (isDeep ? 2 : 1) : lanes) * laneHeight + 2 * Rows::kPadding;
}

} // namespace

Row rowOfTrack(const Rank& rank, const Track& track)
{
    const std::size_t lanes = track.lanes.size();
    return {.rank = &rank,
            .track = &track,
            .info = track.isDerived() ? &derivedInfo() : &track.info,
            .collapsed = track.info.collapsed || lanes > kMostOpenLanes,
            .aligned = rank.isAligned(track.info)};
}

bool Row::canCollapse() const
{
    return isHeading() || counter != nullptr ||
           (track != nullptr && (track->lanes.size() > 1 || track->info.collapsed));
}

RowKey Row::key() const
{
    if (kind == Kind::RankHeading)
        return {rank->number, {}, {}};
    std::string group = "derived";
    if (info != &derivedInfo())
        group = std::string(ofCounters ? "counters" : sideKey(info->side)) + ':' + info->process;
    if (kind == Kind::GroupHeading)
        return {rank->number, std::move(group), {}};
    if (kind == Kind::Markers)
        return {rank->number, std::move(group), "Steps on the host"};
    std::string name = overlay ? overlay->title.toStdString() : (track != nullptr ? track->info : counter->info).name;
    return {rank->number, std::move(group), name.empty() ? " " : std::move(name)};
}

bool Row::hasKey(const RowKey& other) const
{
    if (rank->number != other.rank || isHeading() != other.track.empty())
        return false;
    const TrackInfo* own = track != nullptr ? &track->info : counter != nullptr ? &counter->info : nullptr;
    return (own == nullptr || own->name.empty() || own->name == other.track) && key() == other;
}

QString Row::groupTitle() const
{
    if (info == &derivedInfo())
        return qs(msg("Summary"));
    if (ofCounters)
        return qs(msg("Counters · %1", info->process));
    return qs(info->side == Side::Host ? msg("Host · %1", info->process) : msg("Device · %1", info->process));
}

QString Row::title() const
{
    if (kind == Kind::RankHeading)
        return qs(msg("Rank %1", rank->number));
    if (kind == Kind::GroupHeading)
        return groupTitle();
    if (kind == Kind::Markers)
        return StepText::tr("Steps on the host");
    if (counter != nullptr && counter == launchQueueOf(*rank))
        return qs(Message{.pattern = counter->info.name});
    return overlay ? overlay->title : track != nullptr ? qs(track->title()) : qs(info->name);
}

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
            row.height = heightOfRow(row, request.laneHeight);
            row.top = std::exchange(top, top + row.height);
            if (row.track != nullptr)
                rows.m_byTrack.emplace_back(row.track, &row);
        }
    }
    std::ranges::sort(rows.m_byTrack);
    return rows;
}

const Row* Rows::find(const Track& track) const
{
    const auto found = std::ranges::lower_bound(m_byTrack, &track, {}, [](const auto& entry) { return entry.first; });
    return found != m_byTrack.end() && found->first == &track ? found->second : nullptr;
}

const Row* Rows::findOrHeading(const Rank& rank, const Track& track) const
{
    if (const Row* row = find(track))
        return row;
    const Row member = rowOfTrack(rank, track);
    const auto found = std::ranges::find_if(scrolling, [&](const Row& row) {
        return row.isHeading() && row.collapsed && row.rank == &rank &&
               (row.kind == Row::Kind::RankHeading || inOneGroup(row, member));
    });
    return found == scrolling.end() ? nullptr : &*found;
}

TrackChoices withTrackOpen(TrackChoices choices, const Rank& rank, const Track& track)
{
    const RowKey key = rowOfTrack(rank, track).key();
    for (const RowKey& each : {key, RowKey{key.rank, key.group, {}}, RowKey{key.rank, {}, {}}}) {
        choices.collapsed[each] = false;
        choices.hidden.erase(each);
    }
    return choices;
}

TrackChoices withRowMoved(TrackChoices choices, const Rows& rows, const Row& row, int places)
{
    std::vector<const Row*> siblings;
    for (const Row& other : row.pinned ? rows.pinned : rows.scrolling) {
        const bool isSibling = other.rank == row.rank && other.isHeading() == row.isHeading() &&
                               (row.isHeading() ? other.kind == row.kind : inOneGroup(other, row));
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
