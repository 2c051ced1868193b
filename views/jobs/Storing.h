#pragma once

#include "core/base/Result.h"

#include <functional>
#include <future>

// Settings and notes are synced to the disk, which takes long while it is busy, as it is with a new cache entry.
// Call these from the GUI thread; any thread may wait for a future.
namespace stepscope::views {

using StoreFuture = std::shared_future<Result<>>;

/// Calls `write` on another thread, after all earlier ones. Unlike a Task's work, it is never cancelled.
StoreFuture storeInOrder(std::function<Result<>()> write);
/// Ready once all that was begun so far is stored. Wait for it before reading, and before the program ends.
[[nodiscard]] StoreFuture pendingStores();

} // namespace stepscope::views
