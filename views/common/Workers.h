#pragma once

#include <QThreadPool>

#include <atomic>
#include <functional>

namespace stepscope::views {

/// Carries work to the worker threads and back. Qt orders each hand-over with locks that ThreadSanitizer cannot see, so
/// each is also stated with an atomic. All of the window's work crosses threads here.
class Workers : public QObject {
public:
    Workers();

    /// From any thread. `work` is moved, never copied, and is destroyed on the worker.
    void start(std::function<void()> work);
    /// From any thread. The GUI thread's event loop calls `work`.
    void deliver(std::function<void()> work);
    /// Waits for all work that was started, and drops what waits for delivery.
    void finish();

protected:
    void customEvent(QEvent* event) override;

private:
    QThreadPool m_pool;
    std::atomic<std::int64_t> m_endedCount = 0;
};

/// The first call must be on the GUI thread.
[[nodiscard]] Workers& workers();

} // namespace stepscope::views
