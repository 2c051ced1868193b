#include "core/analysis/inspect/SliceFacts.h"

#include "core/analysis/shared/SourceLines.h"
#include "core/import/vocabulary/Vocabulary.h"

#include <array>

namespace stepscope {
namespace {

constexpr std::size_t kMostParents = 256;

std::vector<SliceId> parentsOf(const Rank& rank, SliceId id)
{
    std::vector<SliceId> parents;
    for (id = rank.parentOf(id); id != SliceId::None && parents.size() < kMostParents; id = rank.parentOf(id))
        parents.push_back(id);
    return parents;
}

TimeNs selfTimeOf(const Track& track, std::uint32_t index, const Job& job)
{
    const Slice& slice = track.slices[index];
    TimeNs selfNs = slice.durationNs;
    for (const Slice* next = &slice + 1; next != track.slices.end() && next->startNs < slice.endNs(); ++next) {
        if (next->parent == index) {
            selfNs = std::max<TimeNs>(0, selfNs - next->durationNs);
            job.check();
        }
    }
    return selfNs;
}

std::vector<std::string> stackOf(const Rank& rank, SliceId id, ArgsReader& reader)
{
    const SliceId hostOperator = rank.hostOperatorOf(id);
    const SliceId launcher = rank.slice(id).launcher;
    const SliceId origin = hostOperator != SliceId::None ? hostOperator : launcher != SliceId::None ? launcher : id;
    if (const auto arguments = reader.list(rank.slice(origin).args)) {
        if (std::vector<std::string> frames = recordedStackOf(*arguments); !frames.empty())
            return frames;
    }
    std::vector<std::string> frames;
    for (const SliceId parent : parentsOf(rank, origin)) {
        if (const Slice& slice = rank.slice(parent); rank.text(rank.label(slice).category) == "python_function")
            frames.emplace_back(rank.name(slice));
    }
    return frames;
}

} // namespace

SliceFacts factsOf(const Rank& rank, SliceId id, const Job& job)
{
    const Track& track = rank.trackOf(id);
    ArgsReader reader(rank);
    SliceFacts facts{.selfNs = selfTimeOf(track, track.indexOfSlice(id), job),
                     .parents = parentsOf(rank, id),
                     .stack = stackOf(rank, id, reader),
                     .arguments = reader.list(rank.slice(id).args)};
    if (const auto own = std::ranges::find_if(facts.stack, isUsersFrame); own != facts.stack.end())
        facts.sourceLine = *own;
    else
        facts.sourceLine = sourceLineOf(rank, id);
    return facts;
}

std::string sourceLineOf(const Rank& rank, SliceId id)
{
    return SourceLines(rank).of(Origins(rank).of(rank.trackOf(id), rank.slice(id)));
}

OtherCalls otherCallsOf(const Rank& rank, SliceId id, const Job& job)
{
    const Slice& own = rank.slice(id);
    const Label& label = rank.label(own);
    std::vector<char> isSame;
    for (const Label& other : rank.labels)
        isSame.push_back(static_cast<char>(other.name == label.name && other.role == label.role));

    using Place = std::pair<TimeNs, SliceId>;
    const Place here{own.startNs, id};
    Place previous{INT64_MIN, SliceId::None};
    Place next{INT64_MAX, SliceId::None};
    Place slowest{own.durationNs, id};
    OtherCalls calls;
    for (const Track& track : rank.tracks) {
        for (std::size_t index = 0; track.has(label.role) && index < track.slices.size(); ++index) {
            if (index % (1U << 16) == 0)
                job.check();
            const Slice& slice = track.slices[index];
            if (isSame[indexOf(slice.label)] == 0)
                continue;
            ++calls.count;
            calls.totalNs = saturatingAdd(calls.totalNs, slice.durationNs);
            calls.slowerCount += slice.durationNs > own.durationNs ? 1 : 0;
            if (slice.durationNs > slowest.first)
                slowest = {slice.durationNs, track.idAt(index)};
            if (const Place place{slice.startNs, track.idAt(index)}; place < here)
                previous = std::max(previous, place);
            else if (place > here)
                next = std::min(next, place);
        }
    }
    calls.slowest = slowest.second;
    calls.previous = previous.second;
    calls.next = next.second;
    return calls;
}

} // namespace stepscope
