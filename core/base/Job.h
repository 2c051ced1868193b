#pragma once

#include <atomic>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <string>

namespace stepscope {

/// Thrown by Job::check(), and caught by whoever started the job.
struct Cancelled : std::exception {
    [[nodiscard]] const char* what() const noexcept override { return "cancelled"; }
};

/// Progress and cancellation of long work. Copies share one state, and every member is safe from any thread.
/// The worker reports and checks; the starter polls fraction() and may cancel().
class Job {
public:
    void cancel() const { m_state->cancelled = true; }
    [[nodiscard]] bool isCancelled() const { return m_state->cancelled.load(std::memory_order_relaxed); }
    /// Throws Cancelled after cancel(). Call it at least every 100 ms of work.
    void check() const
    {
        if (isCancelled())
            throw Cancelled();
    }

    /// Announces work, in bytes of input for imports.
    void expect(std::int64_t amount) const { m_state->expected += amount; }
    /// Reports announced work as done, and checks for cancellation.
    void advance(std::int64_t amount) const
    {
        m_state->done += amount;
        check();
    }
    /// From 0 to 1; negative where no work was announced.
    [[nodiscard]] double fraction() const;

    /// The same job, under which text files are read in `encoding`. It travels here since every reader gets the job.
    [[nodiscard]] Job withEncoding(std::string encoding) const
    {
        Job job = *this;
        job.m_encoding = std::move(encoding);
        return job;
    }
    /// Empty where each file's is to be detected.
    [[nodiscard]] const std::string& encoding() const { return m_encoding; }

private:
    struct State {
        std::atomic<bool> cancelled = false;
        std::atomic<std::int64_t> expected = 0;
        std::atomic<std::int64_t> done = 0;
    };
    std::shared_ptr<State> m_state = std::make_shared<State>();
    std::string m_encoding;
};

/// The number of cores that this process may use, or `STEPSCOPE_THREADS`.
[[nodiscard]] unsigned workerCount();

/// Calls `task(0)` to `task(count - 1)`, started in that order, on up to `workers` threads, the caller's among them.
/// The first exception stops further tasks and is thrown again here.
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& task, unsigned workers = workerCount());
/// The same for a few different tasks.
void runTogether(std::initializer_list<std::function<void()>> tasks);

} // namespace stepscope
