#pragma once

#include "core/base/Job.h"

#include <condition_variable>
#include <mutex>

namespace stepscope {

/// Calls `make(index, worker)` for each index below `count` on up to `workers` threads, and hands each result to `use`,
/// one at a time and in the order of the indexes. So the outcome is the same on any number of threads, and no more
/// results exist at once than workers. Calls with one `worker`, which is below `workers`, never overlap.
template <typename Make, typename Use>
void parallelInOrder(std::size_t count, const Make& make, const Use& use, unsigned workers = workerCount())
{
    std::atomic<std::size_t> next = 0;
    std::mutex mutex;
    std::condition_variable turnChanged;
    std::size_t turn = 0;
    bool hasFailed = false;
    const auto work = [&](std::size_t worker) {
        for (std::size_t index = next++; index < count; index = next++) {
            auto result = make(index, worker);
            std::unique_lock lock(mutex);
            turnChanged.wait(lock, [&] { return turn == index || hasFailed; });
            if (hasFailed)
                return;
            lock.unlock();
            use(std::move(result));
            lock.lock();
            ++turn;
            turnChanged.notify_all();
        }
    };
    const auto workOrRelease = [&](std::size_t worker) {
        try {
            work(worker);
        } catch (...) {
            const std::scoped_lock lock(mutex);
            hasFailed = true;
            turnChanged.notify_all();
            throw;
        }
    };
    parallelFor(std::min<std::size_t>(workers, count), workOrRelease, workers);
}

} // namespace stepscope
