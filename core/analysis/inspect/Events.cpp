#include "core/analysis/inspect/Events.h"

#include "core/args/ArgsReader.h"
#include "core/base/AdaptiveSort.h"
#include "core/base/Text.h"

#include <array>
#include <mutex>

namespace stepscope {
namespace {

struct EventPlace {
    TimeNs startNs = 0;
    std::uint32_t rank = 0; ///< A place in the list of ranks.
    std::uint32_t item = 0; ///< First a SliceId, and then a place among the rank's events.
};

bool startsEarlier(const EventPlace& a, const EventPlace& b)
{
    return a.startNs < b.startNs;
}

std::vector<Column> eventColumns()
{
    return {{"rank", msg("Rank"), CellKind::Number},
            {"step", msg("Step"), CellKind::Number},
            {"start_ns", msg("Start (ns)"), CellKind::Instant},
            {"duration_ns", msg("Duration"), CellKind::Duration},
            {"process", msg("Process"), CellKind::Text},
            {"track", msg("Track"), CellKind::Text},
            {"depth", msg("Depth"), CellKind::Number},
            {"category", msg("Category"), CellKind::Text},
            {"role", msg("Role"), CellKind::Text, Audience::Scripts},
            {"name", msg("Name"), CellKind::Text},
            {"args", msg("Arguments"), CellKind::Json, Audience::Scripts}};
}

/// One rank's selected slices, made into rows a page at a time. The rank is let go where all its rows take less room.
class RankEvents {
public:
    RankEvents(RankPtr rank, std::vector<SliceId> ids, std::size_t rankCount, Job job, Diagnostics& diagnostics)
        : m_rank(std::move(rank)), m_ids(std::move(ids)), m_job(std::move(job))
    {
        // The ranks' rows interleave, so each keeps a page. Each page costs a gzip file a seek.
        constexpr std::size_t kMostRows = 1 << 16;
        constexpr std::size_t kLeastRows = 1 << 10;
        constexpr std::size_t kRowBytes = 800;
        m_pageRows = std::max(kLeastRows, kMostRows / rankCount);
        if (m_ids.size() <= std::min(kMostRows, m_rank->memoryBytes() / kRowBytes))
            m_pageRows = kMostRows;
        if (const auto loaded = loadPage(0); !loaded)
            diagnostics.warn("arguments-lost", loaded.error().file, loaded.error().cause);
        if (m_ids.size() <= m_pageRows) {
            m_depths.clear();
            m_rank.reset();
        }
    }

    const Cell& cell(std::size_t item, std::size_t column)
    {
        if (item / m_pageRows != m_page)
            static_cast<void>(loadPage(item / m_pageRows)); // Arguments that cannot be read are null.
        return m_rows[item % m_pageRows][column];
    }

private:
    Result<> loadPage(std::size_t page)
    {
        const Rank& rank = *m_rank;
        const auto ids =
            std::span(m_ids).subspan(page * m_pageRows, std::min(m_pageRows, m_ids.size() - page * m_pageRows));
        std::vector<ArgsRef> refs;
        std::ranges::transform(ids, std::back_inserter(refs), [&](SliceId id) { return rank.slice(id).args; });
        auto args = ArgsReader(rank).jsonOfAll(refs, m_job);
        m_page = page;
        m_rows.clear();
        for (const SliceId id : ids) {
            const Track& track = rank.trackOf(id);
            const Slice& slice = rank.slice(id);
            const Label& label = rank.label(slice);
            const Step* step = rank.stepOf(track, slice);
            std::vector<std::uint32_t>& depths = m_depths[&track];
            if (depths.empty())
                depths = depthsOf(track);
            m_rows.push_back({toCell(rank.number), step != nullptr ? step->number : Cell(), slice.startNs,
                              slice.durationNs, track.info.process, track.info.name,
                              toCell(depths[track.indexOfSlice(id)]),
                              label.category == StringId::Empty ? Cell() : toCell(rank.text(label.category)),
                              toCell(roleKey(label.role)), toCell(rank.text(label.name)),
                              args ? std::move((*args)[m_rows.size()]) : Cell()});
        }
        return args ? Result<>() : failure(args.error());
    }

    RankPtr m_rank;
    std::vector<SliceId> m_ids;
    Job m_job;
    std::size_t m_pageRows = 0;
    std::size_t m_page = 0;
    std::vector<std::array<Cell, 11>> m_rows;
    std::map<const Track*, std::vector<std::uint32_t>> m_depths;
};

struct EventListing {
    std::mutex mutex;
    std::vector<RankEvents> ranks;
    FlatVector<EventPlace> order;
};

/// Adds the number of matches to `count`, and returns the first of them up to the limit.
FlatVector<EventPlace> selectEvents(const Rank& rank, const Scope& scope, const EventFilter& filter,
                                    std::int64_t& count, const Job& job)
{
    std::vector<bool> isNamed;
    for (const Label& label : rank.labels)
        isNamed.push_back(label.role != Role::Instant && contains(rank.text(label.name), filter.name));
    const std::size_t limit = filter.limit.value_or(SIZE_MAX);
    FlatVector<EventPlace> places;
    for (const Track& track : rank.tracks) {
        if ((track.isDerived() && !filter.withDerived) || !contains(track.info.name, filter.track) ||
            !contains(track.info.process, filter.process))
            continue;
        std::size_t found = 0;
        for (const Slice& slice : track.slices) {
            job.check();
            if (isNamed[indexOf(slice.label)] && scope.hasSlice(rank, track, slice) && found++ < limit)
                places.push_back({slice.startNs, 0, static_cast<std::uint32_t>(track.idOf(slice))});
        }
        count += static_cast<std::int64_t>(found);
    }
    adaptiveSort<EventPlace>(places, startsEarlier, job);
    places.resize(std::min(places.size(), limit));
    return places;
}

} // namespace

std::vector<std::uint32_t> depthsOf(const Track& track)
{
    std::vector<std::uint32_t> depths;
    depths.reserve(track.slices.size());
    for (const Slice& slice : track.slices)
        depths.push_back(slice.parent == kNoParent ? 0 : depths[slice.parent] + 1);
    return depths;
}

Report eventsReport(const RankSet& ranks, const Scope& scope, const EventFilter& filter, const Job& job)
{
    const auto listing = std::make_shared<EventListing>();
    std::int64_t count = 0;
    Diagnostics diagnostics;
    ranks.forEach(job, [&](const RankPtr& rank) {
        std::vector<SliceId> ids;
        for (const EventPlace place : selectEvents(*rank, scope, filter, count, job)) {
            listing->order.push_back({place.startNs, static_cast<std::uint32_t>(listing->ranks.size()),
                                      static_cast<std::uint32_t>(ids.size())});
            ids.push_back(static_cast<SliceId>(place.item));
        }
        listing->ranks.emplace_back(rank, std::move(ids), ranks.numbers().size(), job, diagnostics);
    });
    adaptiveSort<EventPlace>(listing->order, startsEarlier, job);

    const auto cell = [listing](std::size_t row, std::size_t column) {
        const std::scoped_lock lock(listing->mutex);
        return listing->ranks[listing->order[row].rank].cell(listing->order[row].item, column);
    };
    const Table table{eventColumns(), std::min(listing->order.size(), filter.limit.value_or(SIZE_MAX)), cell};
    return {{{{"count", msg("Slices"), CellKind::Count}, count}}, {{"rows", msg("Slices"), table}}, diagnostics.all()};
}

} // namespace stepscope
