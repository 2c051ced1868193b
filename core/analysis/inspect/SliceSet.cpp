#include "core/analysis/inspect/SliceSet.h"

#include <bit>

namespace stepscope {

SliceSet::SliceSet(RankPtr rank, FlatVector<SliceId> ids, const Job& job)
    : m_rank(std::move(rank)), m_ids(std::move(ids))
{
    m_slotBits.resize(m_rank->sliceIdCount() / 64 + 1);
    std::vector<bool> isMember;
    for (const Track& track : m_rank->tracks) {
        const std::span<const SliceId> members = idsOn(track);
        if (members.empty())
            continue;
        isMember.assign(track.slices.size(), false);
        for (const SliceId id : members)
            isMember[track.indexOfSlice(id)] = true;
        job.check();
        std::size_t slot = indexOf(track.firstSlice);
        for (const std::uint32_t index : track.laneSlots) {
            m_slotBits[slot / 64] |= static_cast<std::uint64_t>(isMember[index]) << (slot % 64);
            ++slot;
        }
    }
    m_countsBefore.reserve(m_slotBits.size());
    std::uint32_t count = 0;
    for (const std::uint64_t word : m_slotBits) {
        m_countsBefore.push_back(count);
        count += std::popcount(word);
    }
}

std::span<const SliceId> SliceSet::idsOn(const Track& track) const
{
    const SliceId* first = std::lower_bound(m_ids.begin(), m_ids.end(), track.firstSlice);
    return {first, std::lower_bound(first, m_ids.end(), track.idAt(track.slices.size()))};
}

bool SliceSet::anyIn(const Track& track, std::size_t lane, std::size_t first, std::size_t count) const
{
    const std::size_t slot = indexOf(track.firstSlice) + track.lanes[lane].firstSlot + first;
    return countBefore(slot + count) > countBefore(slot);
}

std::size_t SliceSet::countBefore(std::size_t slot) const
{
    return m_countsBefore[slot / 64] + std::popcount(m_slotBits[slot / 64] & ((std::uint64_t{1} << (slot % 64)) - 1));
}

std::size_t sliceCountOf(const SliceSets& sets)
{
    std::size_t count = 0;
    for (const SliceSet& set : sets)
        count += set.ids().size();
    return count;
}

} // namespace stepscope
