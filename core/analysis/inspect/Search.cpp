#include "core/analysis/inspect/Search.h"

#include "core/args/ArgsReader.h"
#include "core/base/AdaptiveSort.h"
#include "core/base/ReadableNames.h"
#include "core/base/Text.h"

#include <mutex>

namespace stepscope {
namespace {

using SliceFlags = std::vector<bool>;

struct ArgsOfSlice {
    ArgsRef args;
    SliceId slice;
};

template <typename Visit>
void forRecordedSlices(const Rank& rank, const Job& job, Visit visit)
{
    for (const Track& track : rank.tracks) {
        for (std::size_t index = 0; !track.isDerived() && index < track.slices.size(); ++index) {
            if (index % (1U << 16) == 0)
                job.check();
            visit(track.slices[index], track.idAt(index));
        }
    }
}

SliceFlags matchNames(const Rank& rank, const TextMatcher& matches, const Job& job)
{
    std::vector<char> labelMatches;
    for (const Label& label : rank.labels) {
        job.check();
        const std::string_view name = rank.text(label.name);
        const bool matched = matches(name) || (label.type != label.name && matches(rank.text(label.type))) ||
                             (isMangled(name) && matches(demangled(name)));
        labelMatches.push_back(static_cast<char>(matched));
    }
    SliceFlags found(rank.sliceIdCount());
    forRecordedSlices(rank, job, [&](const Slice& slice, SliceId id) {
        if (labelMatches[indexOf(slice.label)] != 0)
            found[indexOf(id)] = true;
    });
    return found;
}

/// Cuts the arguments into batches of a few million, so that ordering them needs little memory. Gives their ends.
std::vector<ArgsRef> argumentBatchEnds(const Rank& rank, const Job& job)
{
    constexpr std::size_t kSampleStride = 4096;
    constexpr std::size_t kSamplesInBatch = 2048;
    std::vector<ArgsRef> samples;
    forRecordedSlices(rank, job, [&](const Slice& slice, SliceId id) {
        if (indexOf(id) % kSampleStride == 0)
            samples.push_back(slice.args);
    });
    std::ranges::sort(samples);
    std::vector<ArgsRef> ends;
    for (std::size_t index = kSamplesInBatch; index < samples.size(); index += kSamplesInBatch)
        ends.push_back(samples[index]);
    ends.push_back(static_cast<ArgsRef>(UINT64_MAX));
    return ends;
}

/// Each worker reads its part in the order of the source, which costs one pass.
std::optional<Error> matchArgumentBatch(const Rank& rank, std::span<const ArgsOfSlice> batch,
                                        const TextMatcher& matches, SliceFlags& found, const Job& job)
{
    std::mutex mutex;
    std::optional<Error> error;
    const std::size_t parts = workerCount();
    parallelFor(parts, [&](std::size_t part) {
        ArgsReader reader(rank);
        for (std::size_t index = batch.size() * part / parts; index < batch.size() * (part + 1) / parts; ++index) {
            if (constexpr std::size_t kReportStride = 256; index % kReportStride == 0)
                job.advance(kReportStride);
            const Result<std::string> json = reader.json(batch[index].args);
            if (json && !matches(*json))
                continue;
            const std::scoped_lock lock(mutex);
            if (!json) {
                error = json.error();
                return;
            }
            found[indexOf(batch[index].slice)] = true;
        }
    });
    return error;
}

std::optional<Error> matchArguments(const Rank& rank, const TextMatcher& matches, SliceFlags& found, const Job& job)
{
    FlatVector<ArgsOfSlice> batch;
    ArgsRef after = ArgsRef::None;
    for (const ArgsRef end : argumentBatchEnds(rank, job)) {
        batch.clear();
        forRecordedSlices(rank, job, [&](const Slice& slice, SliceId id) {
            if (slice.args > after && slice.args <= end && !found[indexOf(id)])
                batch.push_back({slice.args, id});
        });
        adaptiveSort<ArgsOfSlice>(batch, [](ArgsOfSlice a, ArgsOfSlice b) { return a.args < b.args; }, job);
        if (auto error = matchArgumentBatch(rank, {batch.data(), batch.size()}, matches, found, job))
            return error;
        after = end;
    }
    return {};
}

struct MemberRow {
    const Rank& rank;
    const Track& track;
    const Slice& slice;
};

MemberRow memberAt(const SliceSets& sets, std::size_t row)
{
    const SliceSet* set = sets.data();
    for (; row >= set->ids().size(); ++set)
        row -= set->ids().size();
    const Track& track = set->rank().trackOf(set->ids()[row]);
    return {set->rank(), track, track.slices[track.indexOfSlice(set->ids()[row])]};
}

} // namespace

TextMatcher partMatcher(std::string_view part)
{
    return [part = lowered(part)](std::string_view text) { return contains(lowered(text), part); };
}

SearchResult searchSlices(const std::vector<RankPtr>& ranks, const TextMatcher& matches, bool inArguments,
                          const Job& job)
{
    SearchResult result;
    for (const RankPtr& rank : ranks)
        job.expect(inArguments ? rank->sliceCount() : 0);
    for (const RankPtr& rank : ranks) {
        SliceFlags found = matchNames(*rank, matches, job);
        if (auto error = inArguments ? matchArguments(*rank, matches, found, job) : std::nullopt)
            result.unreadArguments = std::move(error);
        FlatVector<SliceId> ids;
        forRecordedSlices(*rank, job, [&](const Slice& /*slice*/, SliceId id) {
            if (found[indexOf(id)])
                ids.push_back(id);
        });
        if (!ids.empty())
            result.matches.emplace_back(rank, std::move(ids), job);
    }
    return result;
}

std::optional<NeighbourInSets> neighbourIn(const SliceSets& sets, const std::map<int, TimeNs>& shiftsNs,
                                           SlicePlace from, bool forwards)
{
    const std::size_t total = sliceCountOf(sets);
    if (total == 0)
        return {};
    std::optional<SlicePlace> best;
    std::size_t before = 0;
    for (const SliceSet& set : sets) {
        const Rank& rank = set.rank();
        const TimeNs shiftNs = shiftsNs.contains(rank.number) ? shiftsNs.at(rank.number) : 0;
        for (const Track& track : rank.tracks) {
            const auto placeOf = [&](SliceId id) {
                return SlicePlace{track.slices[track.indexOfSlice(id)].startNs + shiftNs, {rank.number, id}};
            };
            const std::span<const SliceId> ids = set.idsOn(track);
            const auto split = std::ranges::partition_point(
                ids, [&](SliceId id) { return forwards ? placeOf(id) <= from : placeOf(id) < from; });
            before += split - ids.begin();
            if (split == (forwards ? ids.end() : ids.begin()))
                continue;
            if (const SlicePlace place = placeOf(split[forwards ? 0 : -1]); !best || (place < *best) == forwards)
                best = place;
        }
    }
    if (best)
        return NeighbourInSets{best->slice, forwards ? before : before - 1};
    return neighbourIn(sets, shiftsNs, {forwards ? INT64_MIN : INT64_MAX, {}}, forwards);
}

Table sliceSetTable(const std::shared_ptr<const SliceSets>& sets)
{
    Table table{.rowCount = sliceCountOf(*sets)};
    std::vector<Cell (*)(const MemberRow&)> getters;
    const auto add = [&](const char* key, Message title, CellKind kind, Cell (*get)(const MemberRow&)) {
        table.columns.push_back({key, std::move(title), kind});
        getters.push_back(get);
    };
    add("name", msg("Name"), CellKind::Text, [](const MemberRow& row) { return toCell(row.rank.name(row.slice)); });
    add("rank", msg("Rank"), CellKind::Number, [](const MemberRow& row) { return toCell(row.rank.number); });
    add("track", msg("Track"), CellKind::Text, [](const MemberRow& row) { return toCell(row.track.title()); });
    add("step", msg("Step"), CellKind::Number, [](const MemberRow& row) {
        const Step* step = row.rank.stepOf(row.track, row.slice);
        return step != nullptr ? toCell(step->number) : Cell();
    });
    add("start_ns", msg("Start"), CellKind::Instant, [](const MemberRow& row) { return toCell(row.slice.startNs); });
    add("duration_ns", msg("Duration"), CellKind::Duration,
        [](const MemberRow& row) { return toCell(row.slice.durationNs); });
    table.cell = [sets, getters](std::size_t row, std::size_t column) { return getters[column](memberAt(*sets, row)); };
    table.target = [sets](std::size_t row) {
        const MemberRow member = memberAt(*sets, row);
        return Target{member.rank.number, member.slice.range(), member.track.idOf(member.slice)};
    };
    return table;
}

} // namespace stepscope
