#include "core/analysis/shared/Statistics.h"

namespace stepscope {

void Percentiles::add(TimeNs value)
{
    constexpr std::size_t kLeastBatch = 4096;
    m_recent.push_back(value);
    ++m_count;
    if (m_recent.size() >= std::max(kLeastBatch, m_counts.size()))
        compact();
}

void Percentiles::compact()
{
    std::ranges::sort(m_recent);
    std::vector<std::pair<TimeNs, std::int64_t>> merged;
    auto old = m_counts.begin();
    for (const TimeNs value : m_recent) {
        for (; old != m_counts.end() && old->first <= value; ++old)
            merged.push_back(*old);
        if (merged.empty() || merged.back().first != value)
            merged.emplace_back(value, 0);
        ++merged.back().second;
    }
    merged.insert(merged.end(), old, m_counts.end());
    m_counts = std::move(merged);
    m_recent.clear();
}

TimeNs Percentiles::at(int percent)
{
    compact();
    std::int64_t place = (m_count * percent + 99) / 100;
    for (const auto& [value, count] : m_counts) {
        place -= count;
        if (place <= 0)
            return value;
    }
    return m_counts.back().first;
}

FlatVector<TimeNs> selfTimes(const Track& track)
{
    FlatVector<TimeNs> self;
    self.reserve(track.slices.size());
    // Children may overlap each other, so each open parent remembers how far they reach. A lane has one open slice.
    std::vector<TimeNs> reachNs(track.lanes.size());
    for (const Slice& slice : track.slices) {
        self.push_back(slice.durationNs);
        reachNs[slice.lane] = slice.startNs;
        if (slice.parent != kNoParent) {
            TimeNs& reach = reachNs[track.slices[slice.parent].lane];
            self[slice.parent] -= std::max<TimeNs>(0, slice.endNs() - std::max(reach, slice.startNs));
            reach = std::max(reach, slice.endNs());
        }
    }
    return self;
}

std::span<const Slice> slicesTouching(const Track* track, TimeRange window)
{
    if (track == nullptr || window.empty())
        return {};
    return {std::ranges::upper_bound(track->slices, window.startNs, {}, &Slice::endNs),
            std::ranges::lower_bound(track->slices, window.endNs, {}, &Slice::startNs)};
}

TimeNs coveredNs(const Track* track, TimeRange range)
{
    TimeNs total = 0;
    for (const Slice& slice : slicesTouching(track, range))
        total += range.intersected(slice.range()).durationNs();
    return total;
}

} // namespace stepscope
