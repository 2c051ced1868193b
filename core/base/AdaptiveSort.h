#pragma once

#include "core/base/FlatVector.h"
#include "core/base/Job.h"

#include <vector>

namespace stepscope {

/// A stable merge sort whose cost follows the disorder of its input. Profilers write long ordered runs that overlap
/// only in part; it merges just the overlaps, and needs room only for the smaller side of one.
template <typename T, typename Less>
void adaptiveSort(std::span<T> values, Less less, const Job& job = {})
{
    FlatVector<T> spare;
    const auto merge = [&](T* first, T* middle, T* last) {
        if (!less(*middle, middle[-1]))
            return;
        job.check();
        first = std::upper_bound(first, middle, *middle, less);
        last = std::lower_bound(middle, last, middle[-1], less);
        spare.clear();
        if (middle - first <= last - middle) {
            spare.append({first, middle});
            const T* left = spare.begin();
            while (left != spare.end() && middle != last)
                *first++ = less(*middle, *left) ? *middle++ : *left++;
            std::copy(left, static_cast<const T*>(spare.end()), first);
        } else {
            spare.append({middle, last});
            const T* right = spare.end();
            while (right != spare.begin() && middle != first)
                *--last = less(right[-1], middle[-1]) ? *--middle : *--right;
            std::copy_backward(static_cast<const T*>(spare.begin()), right, last);
        }
    };

    constexpr std::ptrdiff_t kShortestRun = 24;
    T* const end = values.data() + values.size();
    std::vector<T*> runStarts;
    for (T* start = values.data(); start != end;) {
        T* stop = std::is_sorted_until(start, end, less);
        for (; stop != end && stop - start < kShortestRun; ++stop) {
            const T value = *stop;
            T* slot = stop;
            for (; slot != start && less(value, slot[-1]); --slot)
                *slot = slot[-1];
            *slot = value;
        }
        // Runs wait on a stack of halving lengths, which bounds the cost at n log n.
        while (!runStarts.empty() && (stop == end || start - runStarts.back() <= 2 * (stop - start))) {
            merge(runStarts.back(), start, stop);
            start = runStarts.back();
            runStarts.pop_back();
        }
        runStarts.push_back(start);
        start = stop;
    }
}

} // namespace stepscope
