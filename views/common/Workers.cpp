#include "views/common/Workers.h"

#include <QCoreApplication>

#include <utility>

namespace stepscope::views {
namespace {

/// A function that one thread puts in and another takes out.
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

struct WorkerParcel final : QRunnable {
    explicit WorkerParcel(std::atomic<std::int64_t>& count) : endedCount(count) {}
    void run() override
    {
        parcel.take()();
        endedCount.fetch_add(1, std::memory_order_release);
    }

    std::atomic<std::int64_t>& endedCount;
    Parcel parcel;
};

struct GuiParcel final : QEvent {
    GuiParcel() : QEvent(QEvent::User) {}

    Parcel parcel;
};

} // namespace

Workers::Workers()
{
    // More threads than cores, so that a click's short job never queues behind a load.
    m_pool.setMaxThreadCount(32);
}

void Workers::start(std::function<void()> work)
{
    auto* runnable = new WorkerParcel(m_endedCount);
    runnable->parcel.put(std::move(work));
    m_pool.start(runnable);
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
        m_pool.waitForDone();
        static_cast<void>(m_endedCount.load(std::memory_order_acquire));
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
