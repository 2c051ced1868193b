#pragma once

#include "core/base/Job.h"

#include <array>

namespace stepscope {

/// Calls `use` with each batch that `fill` makes, in order, while `fill` makes the next on another thread. `fill`
/// replaces what its batch held, and returns whether more may follow. One batch alone starts no thread.
template <typename Batch, typename Fill, typename Use>
void readAhead(Fill fill, Use use)
{
    struct alignas(128) OnOwnCacheLines {
        Batch batch;
    };
    std::array<OnOwnCacheLines, 2> both;
    std::size_t current = 0;
    bool hasMore = fill(both[0].batch);
    while (hasMore) {
        runTogether({[&] { use(both[current].batch); }, [&] { hasMore = fill(both[1 - current].batch); }});
        current = 1 - current;
    }
    use(both[current].batch);
}

} // namespace stepscope
