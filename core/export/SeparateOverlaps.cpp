#include "core/export/SeparateOverlaps.h"

#include <queue>

namespace stepscope {

std::vector<std::uint32_t> threadsWithoutOverlap(const Track& track)
{
    constexpr std::size_t kMostTried = 8;
    std::vector<std::uint32_t> result;
    std::vector<std::vector<TimeNs>> openEnds;
    // Threads past the first few are reused only when they are empty, which keeps the cost linear.
    std::priority_queue<std::pair<TimeNs, std::size_t>, std::vector<std::pair<TimeNs, std::size_t>>, std::greater<>>
        later;
    for (const Slice& slice : track.slices) {
        std::size_t thread = 0;
        for (; thread < kMostTried; ++thread) {
            openEnds.resize(std::max(openEnds.size(), thread + 1));
            std::vector<TimeNs>& ends = openEnds[thread];
            while (!ends.empty() && ends.back() <= slice.startNs)
                ends.pop_back();
            if (ends.empty() || ends.back() >= slice.endNs()) {
                ends.push_back(slice.endNs());
                break;
            }
        }
        if (thread == kMostTried) {
            thread += later.size();
            if (!later.empty() && later.top().first <= slice.startNs) {
                thread = later.top().second;
                later.pop();
            }
            later.emplace(slice.endNs(), thread);
        }
        result.push_back(static_cast<std::uint32_t>(thread));
    }
    return result;
}

} // namespace stepscope
