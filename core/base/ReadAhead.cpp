#include "core/base/ReadAhead.h"

#include "core/base/Job.h"

#include <condition_variable>
#include <mutex>

namespace stepscope {
namespace {

/// Two stages over a ring of slots. A thread takes whichever stage is free and has work, so one thread alone also gets
/// to the end.
class ReadAheadRing {
public:
    ReadAheadRing(const std::function<bool(std::size_t)>& fill, const std::function<void(std::size_t)>& use)
        : m_fill(fill), m_use(use)
    {
    }

    void work()
    {
        std::unique_lock lock(m_mutex);
        try {
            while (!isDone()) {
                m_changed.wait(lock, [this] { return isDone() || canFill() || canUse(); });
                if (canFill())
                    run(m_filling, lock, m_fill);
                else if (canUse())
                    run(m_using, lock, [this](std::size_t slot) {
                        m_use(slot);
                        return true;
                    });
            }
        } catch (...) {
            lock.lock();
            m_hasFailed = true;
            m_changed.notify_all();
            throw;
        }
    }

private:
    struct Stage {
        std::size_t batches = 0;
        bool isBusy = false;
        bool hasMore = true;
    };

    [[nodiscard]] bool isDone() const
    {
        return m_hasFailed || (!m_filling.hasMore && m_using.batches == m_filling.batches);
    }
    [[nodiscard]] bool canFill() const
    {
        return !m_hasFailed && !m_filling.isBusy && m_filling.hasMore &&
               m_filling.batches < m_using.batches + kReadAheadSlots;
    }
    [[nodiscard]] bool canUse() const { return !m_hasFailed && !m_using.isBusy && m_using.batches < m_filling.batches; }

    template <typename Step>
    void run(Stage& stage, std::unique_lock<std::mutex>& lock, const Step& step)
    {
        const std::size_t slot = stage.batches % kReadAheadSlots;
        stage.isBusy = true;
        lock.unlock();
        const bool hasMore = step(slot);
        lock.lock();
        stage = {.batches = stage.batches + 1, .hasMore = hasMore};
        m_changed.notify_all();
    }

    const std::function<bool(std::size_t)>& m_fill;
    const std::function<void(std::size_t)>& m_use;
    std::mutex m_mutex;
    std::condition_variable m_changed;
    Stage m_filling{.batches = 1}; // The caller has filled the first.
    Stage m_using;
    bool m_hasFailed = false;
};

} // namespace

void readAheadInSlots(const std::function<bool(std::size_t)>& fill, const std::function<void(std::size_t)>& use)
{
    if (!fill(0)) {
        use(0);
        return;
    }
    ReadAheadRing ring(fill, use);
    parallelFor(2, [&](std::size_t /*worker*/) { ring.work(); });
}

} // namespace stepscope
