#include "core/base/Job.h"

#include "core/base/System.h"

#include <algorithm>
#include <cstdlib>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace stepscope {

double Job::fraction() const
{
    const std::int64_t expected = m_state->expected;
    return expected <= 0 ? -1 : std::min(1.0, static_cast<double>(m_state->done) / static_cast<double>(expected));
}

unsigned workerCount()
{
    constexpr long kMostWorkers = 32;
    long count = usableCores();
    if (const char* wanted = std::getenv("STEPSCOPE_THREADS"))
        count = std::strtol(wanted, nullptr, 10);
    return static_cast<unsigned>(std::clamp(count, 1L, kMostWorkers));
}

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& task, unsigned workers)
{
    std::atomic<std::size_t> next = 0;
    std::mutex mutex;
    std::exception_ptr firstError;
    const auto work = [&] {
        try {
            for (std::size_t index = next++; index < count; index = next++)
                task(index);
        } catch (...) {
            next = count;
            const std::scoped_lock lock(mutex);
            if (!firstError)
                firstError = std::current_exception();
        }
    };
    {
        std::vector<std::jthread> threads;
        for (std::size_t i = 1; i < std::min<std::size_t>(workers, count); ++i) {
            try {
                threads.emplace_back(work);
            } catch (const std::system_error&) {
                break; // The threads that did start share the work.
            }
        }
        work();
    }
    if (firstError)
        std::rethrow_exception(firstError);
}

void runTogether(std::initializer_list<std::function<void()>> tasks)
{
    parallelFor(tasks.size(), [&](std::size_t index) { tasks.begin()[index](); });
}

} // namespace stepscope
