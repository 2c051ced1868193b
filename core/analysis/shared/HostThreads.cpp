#include "core/analysis/shared/HostThreads.h"

#include "core/analysis/shared/HostStacks.h"
#include "core/base/Gallop.h"
#include "core/model/Lanes.h"

namespace stepscope {
namespace {

void keepOutermost(std::vector<HostSpan>& spans)
{
    std::ranges::stable_sort(spans, {}, [](const HostSpan& span) { return span.range.startNs; });
    std::size_t kept = 0;
    for (HostSpan span : spans) {
        if (kept > 0)
            span.range.startNs = std::max(span.range.startNs, spans[kept - 1].range.endNs);
        if (!span.range.empty())
            spans[kept++] = span;
    }
    spans.resize(kept);
}

/// A producer may keep the collector on a track of its own, though it stops the threads that run the interpreter.
void shareCollections(std::vector<HostThread>& threads)
{
    constexpr std::size_t kCollection = indexOf(HostActivity::GarbageCollection);
    std::vector<HostSpan> shared;
    for (const HostThread& thread : threads) {
        if (!thread.hasOperators())
            shared.insert(shared.end(), thread.activities[kCollection].begin(), thread.activities[kCollection].end());
    }
    int threadsLeft = 64; // More would only make the cost quadratic.
    for (HostThread& thread : threads) {
        if (thread.hasOperators() && threadsLeft-- > 0)
            thread.activities[kCollection].insert(thread.activities[kCollection].end(), shared.begin(), shared.end());
    }
}

} // namespace

std::span<const HostSpan> HostThread::spansOf(HostActivity activity, TimeRange window) const
{
    const std::vector<HostSpan>& spans = activities[indexOf(activity)];
    const std::size_t first =
        partitionNearLast(spans, [&](const HostSpan& span) { return span.range.endNs <= window.startNs; });
    const std::size_t last =
        partitionNear(spans, first, [&](const HostSpan& span) { return span.range.startNs < window.endNs; });
    return std::span(spans).subspan(first, std::max(first, last) - first);
}

HostThreads::HostThreads(const Rank& rank, const Job& job) : m_rank(rank)
{
    std::map<std::string_view, std::size_t> withOperators;
    for (const bool hasOperators : {true, false}) {
        for (const Track& track : rank.tracks) {
            if (track.isDerived() || track.info.side != Side::Host || !rank.isAligned(track.info) ||
                track.info.collapsed || track.has(Role::HostOperator) != hasOperators)
                continue;
            // Ascend has a thread's runtime calls in another process, under the same name.
            const auto twin = hasOperators || !track.has(Role::RuntimeCall) ? withOperators.end()
                                                                            : withOperators.find(track.info.name);
            const std::size_t index = twin != withOperators.end() ? twin->second : m_threads.size();
            m_threads.resize(std::max(m_threads.size(), index + 1));
            m_threads[index].tracks.push_back(&track);
            m_threadOfTrack[&track] = index;
            if (hasOperators)
                withOperators.try_emplace(track.info.name, index);
        }
    }
    for (HostThread& thread : m_threads) {
        for (const Track* track : thread.tracks) {
            job.check();
            for (const Slice& slice : track->slices) {
                if (const HostActivity kind = rank.traits(slice).activity; kind != HostActivity::None)
                    thread.activities[indexOf(kind)].push_back({slice.range(), track->idOf(slice)});
            }
        }
    }
    shareCollections(m_threads);
    for (HostThread& thread : m_threads)
        std::ranges::for_each(thread.activities, keepOutermost);
}

const HostThread* HostThreads::markerThreadOf(const Step& step) const
{
    if (step.source == StepSource::Trace)
        return nullptr;
    const HostThread* beginsThere = nullptr;
    for (const HostThread& thread : m_threads) {
        for (const Track* track : thread.tracks) {
            for (const Slice& slice : slicesStartingIn(*track, {step.marker.startNs, step.marker.startNs + 1})) {
                if (m_rank.traits(slice).marker != Marker::None || slice.range() == step.marker)
                    return &thread;
                if (beginsThere == nullptr || thread.hasOperators())
                    beginsThere = &thread;
            }
        }
    }
    return beginsThere;
}

const HostThread* HostThreads::of(const Track& track) const
{
    const auto entry = m_threadOfTrack.find(&track);
    return entry == m_threadOfTrack.end() ? nullptr : &m_threads[entry->second];
}

SliceId HostThreads::sliceOver(const HostThread& thread, TimeRange window) const
{
    constexpr int kMostLevels = 256;
    const Track& track = *thread.tracks.front();
    std::uint32_t index =
        innermostSliceAt(track, m_rank.labels, window.startNs + window.durationNs() / 2).value_or(kNoParent);
    for (int level = 0; index != kNoParent && level < kMostLevels; index = track.slices[index].parent, ++level) {
        const Slice& slice = track.slices[index];
        if (marksStep(m_rank, slice))
            break;
        if (window.intersected(slice.range()).durationNs() >= window.durationNs() - window.durationNs() / 2)
            return track.idAt(index);
    }
    return SliceId::None;
}

} // namespace stepscope
