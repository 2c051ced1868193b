#include "views/jobs/Workers.h"

#include "core/base/System.h"

#include <QCoreApplication>

#include <atomic>
#include <utility>

namespace stepscope::views {
namespace {

/// A function that one thread puts in and another takes out. Qt orders the hand-over with locks that ThreadSanitizer
/// cannot see, so it is also stated with an atomic.
class Parcel {
public:
    /// The sender's last access.
    void put(std::function<void()> work)
    {
        m_work = std::move(work);
        m_isSent.store(true, std::memory_order_release);
    }
    /// The receiver's first access.
    std::function<void()> take()
    {
        return m_isSent.load(std::memory_order_acquire) ? std::exchange(m_work, nullptr) : nullptr;
    }

private:
    std::function<void()> m_work;
    std::atomic<bool> m_isSent = false;
};

struct GuiParcel final : QEvent {
    GuiParcel() : QEvent(QEvent::User) {}

    Parcel parcel;
};

} // namespace

Workers::Workers()
{
    keepLittleFreedMemory();
}

void Workers::start(std::function<void()> work)
{
    // More threads than cores, so that a click's short job never queues behind a load.
    constexpr std::size_t kMostThreads = 32;
    const std::scoped_lock lock(m_mutex);
    try {
        if (m_unfinished >= m_threadCount && m_threadCount < kMostThreads) {
            std::thread(&Workers::serve, this).detach();
            ++m_threadCount;
        }
    } catch (const std::system_error&) {
        if (m_threadCount == 0)
            throw std::bad_alloc();
    }
    m_waiting.push_back(std::move(work));
    ++m_unfinished;
    m_hasWork.notify_one();
}

void Workers::serve()
{
    for (std::unique_lock lock(m_mutex);;) {
        m_hasWork.wait(lock, [this] { return !m_waiting.empty(); });
        std::function<void()> work = std::move(m_waiting.front());
        m_waiting.pop_front();
        lock.unlock();
        std::exchange(work, nullptr)();
        lock.lock();
        if (--m_unfinished == 0)
            m_hasEnded.notify_all();
    }
}

void Workers::deliver(std::function<void()> work)
{
    auto* event = new GuiParcel;
    event->parcel.put(std::move(work));
    QCoreApplication::postEvent(this, event);
}

void Workers::customEvent(QEvent* event)
{
    static_cast<GuiParcel*>(event)->parcel.take()();
}

void Workers::finish()
{
    const auto wait = [this] {
        std::unique_lock lock(m_mutex);
        m_hasEnded.wait(lock, [this] { return m_unfinished == 0; });
    };
    wait();
    QCoreApplication::removePostedEvents(this);
    wait(); // What was dropped may be freed on a worker.
}

Workers& workers()
{
    static auto* const kWorkers = new Workers;
    return *kWorkers;
}

} // namespace stepscope::views
