#include "core/import/ascend/TimelineTasks.h"

#include "core/base/AdaptiveSort.h"
#include "core/base/Gallop.h"
#include "core/import/vocabulary/TaskTypes.h"

namespace stepscope {

TimelineTasks::TimelineTasks(RankBuilder& builder) : m_builder(builder), m_rank(builder.rank())
{
    const Rank& rank = m_rank;
    m_lastEndsNs.fill(-kMaxTimeNs);
    for (std::uint32_t track = 0; track < rank.tracks.size(); ++track) {
        if (rank.tracks[track].info.side != Side::Device)
            continue;
        const FlatVector<Slice>& slices = rank.tracks[track].slices;
        for (std::uint32_t index = 0; index < slices.size(); ++index) {
            const Role role = rank.role(slices[index]);
            if (role == Role::Summary || role == Role::Annotation || role == Role::Instant)
                continue;
            m_entries.push_back({slices[index].startNs, track, index});
            m_lastEndsNs[indexOf(role)] = std::max(m_lastEndsNs[indexOf(role)], slices[index].endNs());
        }
    }
    adaptiveSort<Entry>(m_entries, [](const Entry& a, const Entry& b) { return a.startNs < b.startNs; });
}

Slice* TimelineTasks::take(TimeNs startNs, const Label& label, ArgsRef rowArgs)
{
    // Starts differ by a nanosecond as written, and by microseconds after a spreadsheet.
    constexpr TimeNs kSameStartNs = 20;
    constexpr TimeNs kNearStartNs = 10'000;
    constexpr std::ptrdiff_t kMostNeighbours = 64;
    Entry* const at = m_entries.begin() +
                      partitionNearLast(m_entries, [startNs](const Entry& entry) { return entry.startNs < startNs; });
    Entry* const last = at + std::min(kMostNeighbours, m_entries.end() - at);
    Entry* const first = at - std::min(kMostNeighbours, at - m_entries.begin());
    Entry* best = nullptr;
    std::pair bestMiss{true, kNearStartNs};
    for (Entry* entry = std::ranges::lower_bound(first, at, startNs - kNearStartNs, {}, &Entry::startNs);
         entry != last && entry->startNs <= startNs + kNearStartNs; ++entry) {
        const Label& own = m_rank.label(sliceOf(*entry));
        const std::pair miss{own.name != label.name, std::abs(entry->startNs - startNs)};
        const bool fits = !miss.first || (own.role == label.role && miss.second <= kSameStartNs);
        if (fits && !entry->taken && miss < bestMiss) {
            best = entry;
            bestMiss = miss;
        }
    }
    if (best == nullptr)
        return nullptr;
    best->taken = true;
    m_rowArgs.emplace_back(best, rowArgs);
    m_taken = m_taken.value_or(TimeRange{startNs, startNs}).united({startNs, startNs});
    return &sliceOf(*best);
}

void TimelineTasks::mergeArguments()
{
    for (const auto& [entry, rowArgs] : std::exchange(m_rowArgs, {}))
        sliceOf(*entry).args = m_builder.args().merged(sliceOf(*entry).args, rowArgs);
}

bool TimelineTasks::lacks(TimeNs startNs, Role role) const
{
    const bool hasKernels = m_lastEndsNs[indexOf(Role::Kernel)] != -kMaxTimeNs;
    return (!hasKernels || m_taken) && startNs >= m_lastEndsNs[indexOf(role)];
}

std::int64_t TimelineTasks::demoteUnlisted()
{
    std::int64_t count = 0;
    for (const Entry& entry : m_entries) {
        Label label = m_rank.label(sliceOf(entry));
        if (!entry.taken && label.role == Role::Kernel && m_taken && m_taken->contains(entry.startNs) &&
            !drivesCollective(m_rank.text(label.name))) {
            label.role = Role::Other;
            sliceOf(entry).label = m_builder.label(label);
            ++count;
        }
    }
    return count;
}

} // namespace stepscope
