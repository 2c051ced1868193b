#pragma once

#include "core/base/Job.h"
#include "core/model/Rank.h"

namespace stepscope {

/// Some slices of one rank, such as the matches of a search, indexed so that drawing them follows pixels.
class SliceSet {
public:
    /// `ids` are ascending and unique. O(slices of the tracks that they lie on).
    SliceSet(RankPtr rank, FlatVector<SliceId> ids, const Job& job = {});

    [[nodiscard]] const Rank& rank() const { return *m_rank; }
    [[nodiscard]] std::span<const SliceId> ids() const { return {m_ids.data(), m_ids.size()}; }
    /// By start. O(log n).
    [[nodiscard]] std::span<const SliceId> idsOn(const Track& track) const;
    /// Whether it holds any of the `count` slices of a lane from the `first` on, counted as in laneSlices(). O(1).
    [[nodiscard]] bool anyIn(const Track& track, std::size_t lane, std::size_t first, std::size_t count) const;

private:
    [[nodiscard]] std::size_t countBefore(std::size_t slot) const;

    RankPtr m_rank;
    FlatVector<SliceId> m_ids;
    std::vector<std::uint64_t> m_slotBits;     ///< One for each lane slot, track after track.
    std::vector<std::uint32_t> m_countsBefore; ///< Of the bits before each word.
};

/// One set for each rank that has members, in rank order.
using SliceSets = std::vector<SliceSet>;

[[nodiscard]] std::size_t sliceCountOf(const SliceSets& sets);

} // namespace stepscope
