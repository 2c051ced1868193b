#include "core/model/Intervals.h"

#include "core/base/AdaptiveSort.h"

namespace stepscope {

void unite(Intervals& ranges)
{
    adaptiveSort<TimeRange>(ranges, [](TimeRange a, TimeRange b) { return a.startNs < b.startNs; });
    std::size_t kept = 0;
    for (const TimeRange range : ranges) {
        if (kept > 0 && range.startNs <= ranges[kept - 1].endNs)
            ranges[kept - 1].endNs = std::max(ranges[kept - 1].endNs, range.endNs);
        else if (!range.empty())
            ranges[kept++] = range;
    }
    ranges.resize(kept);
}

Intervals subtracted(std::span<const TimeRange> from, std::span<const TimeRange> holes)
{
    Intervals result;
    auto hole = holes.begin();
    for (TimeRange rest : from) {
        for (; hole != holes.end() && hole->startNs < rest.endNs; ++hole) {
            if (hole->startNs > rest.startNs)
                result.push_back({rest.startNs, hole->startNs});
            rest.startNs = std::max(rest.startNs, hole->endNs);
            if (rest.empty())
                break; // The hole may reach into the next range.
        }
        if (!rest.empty())
            result.push_back(rest);
    }
    return result;
}

} // namespace stepscope
