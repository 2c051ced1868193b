#pragma once

#include <array>
#include <cstddef>
#include <functional>

namespace stepscope {

/// How many batches readAhead() keeps.
inline constexpr std::size_t kReadAheadSlots = 4;

/// readAhead(), with the batches named by their slots.
void readAheadInSlots(const std::function<bool(std::size_t)>& fill, const std::function<void(std::size_t)>& use);

/// Calls `use` with each batch that `fill` makes, in order, while `fill` makes the next ones on another thread. `fill`
/// replaces what its batch held, and returns whether more may follow. One batch alone starts no thread. What either
/// throws stops both, and is thrown here.
template <typename Batch, typename Fill, typename Use>
void readAhead(Fill fill, Use use)
{
    struct alignas(128) OnOwnCacheLines {
        Batch batch;
    };
    std::array<OnOwnCacheLines, kReadAheadSlots> slots;
    readAheadInSlots([&](std::size_t slot) { return fill(slots[slot].batch); },
                     [&](std::size_t slot) { use(slots[slot].batch); });
}

} // namespace stepscope
