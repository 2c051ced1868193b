#include "views/common/Overlay.h"

namespace stepscope::views {
namespace {

std::vector<TimeRange> mergedBands(std::vector<TimeRange> ranges)
{
    std::ranges::sort(ranges, {}, &TimeRange::startNs);
    std::vector<TimeRange> bands;
    for (const TimeRange range : ranges) {
        if (!bands.empty() && range.startNs <= bands.back().endNs)
            bands.back() = bands.back().united(range);
        else
            bands.push_back(range);
    }
    return bands;
}

} // namespace

const SliceSet* Highlight::slicesOf(int rank) const
{
    const auto found = std::ranges::find(slices, rank, [](const SliceSet& set) { return set.rank().number; });
    return found == slices.end() ? nullptr : &*found;
}

Highlight highlightOf(QString title, const std::vector<Target>& targets, const std::vector<RankPtr>& ranks,
                      const Job& job)
{
    Highlight highlight{.title = std::move(title)};
    for (const RankPtr& rank : ranks) {
        FlatVector<SliceId> ids;
        std::vector<TimeRange> ranges;
        for (const Target& target : targets) {
            if (target.rank == rank->number && holdsSlice(*rank, target.slice))
                ids.push_back(target.slice);
            else if (target.rank == rank->number)
                ranges.push_back(target.range);
        }
        std::sort(ids.begin(), ids.end());
        ids.resize(std::unique(ids.begin(), ids.end()) - ids.begin());
        if (!ids.empty())
            highlight.slices.emplace_back(rank, std::move(ids), job);
        if (!ranges.empty())
            highlight.bands[rank->number] = mergedBands(std::move(ranges));
    }
    return highlight;
}

} // namespace stepscope::views
