#pragma once

#include <QObject>

#include <condition_variable>
#include <deque>
#include <functional>
#include <thread>

namespace stepscope::views {

/// Carries work to the worker threads and back. All of the window's work crosses threads here. It is no QThreadPool,
/// which waits for ever where a thread cannot be started.
class Workers : public QObject {
public:
    Workers();

    /// From any thread. `work` is moved, never copied, and is destroyed on the worker. Throws std::bad_alloc where
    /// there is no worker and none can be started.
    void start(std::function<void()> work);
    /// From any thread. The GUI thread's event loop calls `work`.
    void deliver(std::function<void()> work);
    /// Waits for all work that was started, and drops what waits for delivery.
    void finish();

protected:
    void customEvent(QEvent* event) override;

private:
    void serve();

    std::mutex m_mutex;
    std::condition_variable m_hasWork;
    std::condition_variable m_hasEnded;
    std::deque<std::function<void()>> m_waiting;
    std::size_t m_threadCount = 0;
    std::size_t m_unfinished = 0; ///< Waiting or running.
};

/// The first call must be on the GUI thread.
[[nodiscard]] Workers& workers();

} // namespace stepscope::views
