#include "core/model/Counter.h"

#include "core/base/AdaptiveSort.h"

namespace stepscope {
namespace {

// `extremes` holds levels of whole blocks, lowest first.
constexpr std::size_t kCounterFanOut = 8;

ValueRange joined(ValueRange a, ValueRange b)
{
    return {std::min(a.minimum, b.minimum), std::max(a.maximum, b.maximum)};
}

} // namespace

void Counter::finish()
{
    adaptiveSort<Sample>(samples, [](const Sample& a, const Sample& b) { return a.timeNs < b.timeNs; });
    extremes.clear();
    extremes.reserve(samples.size() / (kCounterFanOut - 1));
    for (std::size_t first = 0; first + kCounterFanOut <= samples.size(); first += kCounterFanOut) {
        ValueRange range{samples[first].value, samples[first].value};
        for (std::size_t i = first + 1; i < first + kCounterFanOut; ++i)
            range = joined(range, {samples[i].value, samples[i].value});
        extremes.push_back(range);
    }
    for (std::size_t level = 0, end = extremes.size(); level != end; level = std::exchange(end, extremes.size())) {
        for (std::size_t first = level; first + kCounterFanOut <= end; first += kCounterFanOut) {
            ValueRange range = extremes[first];
            for (std::size_t i = first + 1; i < first + kCounterFanOut; ++i)
                range = joined(range, extremes[i]);
            extremes.push_back(range);
        }
    }
}

std::size_t Counter::firstFrom(TimeNs timeNs) const
{
    return static_cast<std::size_t>(std::ranges::lower_bound(samples, timeNs, {}, &Sample::timeNs) - samples.begin());
}

ValueRange Counter::extremesOf(std::size_t first, std::size_t last) const
{
    ValueRange range{samples[first].value, samples[first].value};
    const auto takeEdges = [&](auto at) {
        for (; first < last && first % kCounterFanOut != 0; ++first)
            range = joined(range, at(first));
        while (first < last && last % kCounterFanOut != 0)
            range = joined(range, at(--last));
        first /= kCounterFanOut;
        last /= kCounterFanOut;
    };
    takeEdges([&](std::size_t i) { return ValueRange{samples[i].value, samples[i].value}; });
    std::size_t level = 0;
    std::size_t size = samples.size() / kCounterFanOut;
    while (first < last) {
        takeEdges([&](std::size_t i) { return extremes[level + i]; });
        level += size;
        size /= kCounterFanOut;
    }
    return range;
}

} // namespace stepscope
