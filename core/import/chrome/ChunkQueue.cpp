#include "core/import/chrome/ChunkQueue.h"

#include <condition_variable>
#include <deque>
#include <mutex>

namespace stepscope::chrome {
namespace {

/// Enough for a worker to go on while the joining one waits milliseconds for a virtual machine's fresh huge page.
constexpr std::size_t kSpareSlots = 12;

class ChunkQueue {
public:
    ChunkQueue(ByteSource& source, std::size_t chunkBytes, unsigned workers, const std::function<bool(Chunk&)>& join)
        : m_source(source), m_chunkBytes(chunkBytes), m_mostSlots(workers + kSpareSlots), m_join(join)
    {
    }

    void work()
    {
        Lock lock(m_mutex);
        try {
            while (!m_isDone) {
                // Inflating and joining are serial, so they come first.
                if (!m_source.isDirect() && mayRead())
                    inflateNext(lock);
                else if (!m_isJoining && !m_inOrder.empty() && m_inOrder.front()->isParsed)
                    joinFirst(lock);
                else if (!m_unparsed.empty())
                    parseInflated(lock);
                else if (mayRead())
                    readAndParseNext(lock);
                else
                    m_changed.wait(lock);
            }
        } catch (...) {
            if (!lock.owns_lock())
                lock.lock();
            m_isDone = true;
            m_changed.notify_all();
            throw;
        }
    }

private:
    using Lock = std::unique_lock<std::mutex>;
    struct Slot {
        Chunk chunk;
        std::string storage;
        bool isParsed = false;
    };

    [[nodiscard]] bool mayRead() const
    {
        constexpr std::size_t kMostUnparsed = 2;
        return !m_isInflating && !m_hasReadAll && m_inOrder.size() < m_mostSlots && m_unparsed.size() < kMostUnparsed;
    }

    /// The slot that was freed last, as its memory and tables are still in the processor's cache.
    Slot& takeSlot()
    {
        if (m_free.empty())
            m_free.push_back(&m_slots.emplace_back());
        Slot& slot = *m_inOrder.emplace_back(m_free.back());
        m_free.pop_back();
        slot.isParsed = false;
        slot.chunk.offset = std::exchange(m_nextOffset, m_nextOffset + static_cast<std::int64_t>(m_chunkBytes));
        return slot;
    }

    void read(Slot& slot)
    {
        // On AMD Zen 3 the kernel copies five times slower to where malloc puts a large block, 16 bytes into a page.
        constexpr std::size_t kAlignment = 64;
        slot.storage.resize(m_chunkBytes + kPaddingBytes + kAlignment);
        char* const buffer = &slot.storage[(0 - reinterpret_cast<std::uintptr_t>(slot.storage.data())) % kAlignment];

        Chunk& chunk = slot.chunk;
        std::size_t size = 0;
        if (m_source.isDirect()) {
            const auto count = m_source.file().readAt(chunk.offset, {buffer, m_chunkBytes});
            size = count.value_or(0);
            chunk.fault = count ? Message() : count.error().cause;
            chunk.fileOffset = chunk.offset + static_cast<std::int64_t>(size);
        } else {
            size = m_source.read({buffer, m_chunkBytes});
            chunk.fault = size < m_chunkBytes ? m_source.fault() : Message();
            chunk.fileOffset = m_source.fileOffset();
        }
        std::fill_n(&buffer[size], kPaddingBytes, '\0');
        chunk.text = {buffer, size};
        chunk.isLast = size < m_chunkBytes;
    }

    static void parse(Chunk& chunk)
    {
        const char* const end = chunk.text.data() + chunk.text.size();
        chunk.guess = findEventStart(chunk.text.data(), end);
        if (chunk.guess != nullptr) {
            const std::int64_t offset = chunk.offset + (chunk.guess - chunk.text.data());
            chunk.progress = chunk.parser.parse({chunk.guess, end, end, offset, chunk.isLast});
        }
    }

    void readAndParseNext(Lock& lock)
    {
        Slot& slot = takeSlot();
        lock.unlock();
        read(slot);
        parse(slot.chunk);
        lock.lock();
        m_hasReadAll = m_hasReadAll || slot.chunk.isLast;
        slot.isParsed = true;
    }

    void inflateNext(Lock& lock)
    {
        Slot& slot = takeSlot();
        m_isInflating = true;
        lock.unlock();
        m_changed.notify_one();
        read(slot);
        lock.lock();
        m_isInflating = false;
        m_hasReadAll = slot.chunk.isLast;
        m_unparsed.push_back(&slot);
    }

    void parseInflated(Lock& lock)
    {
        Slot& slot = *m_unparsed.front();
        m_unparsed.pop_front();
        lock.unlock();
        m_changed.notify_one();
        parse(slot.chunk);
        lock.lock();
        slot.isParsed = true;
    }

    void joinFirst(Lock& lock)
    {
        Slot& slot = *m_inOrder.front();
        m_isJoining = true;
        lock.unlock();
        const bool goesOn = m_join(slot.chunk) && !slot.chunk.isLast;
        lock.lock();
        m_isJoining = false;
        m_isDone = m_isDone || !goesOn;
        m_inOrder.pop_front();
        m_free.push_back(&slot);
        if (m_isDone)
            m_changed.notify_all();
        else
            m_changed.notify_one();
    }

    ByteSource& m_source;
    std::size_t m_chunkBytes;
    std::size_t m_mostSlots;
    const std::function<bool(Chunk&)>& m_join;

    std::mutex m_mutex;
    std::condition_variable m_changed;
    std::deque<Slot> m_slots;
    std::vector<Slot*> m_free;
    std::deque<Slot*> m_inOrder; ///< Taken, and not joined yet.
    std::deque<Slot*> m_unparsed;
    std::int64_t m_nextOffset = 0;
    bool m_isInflating = false;
    bool m_isJoining = false;
    bool m_hasReadAll = false;
    bool m_isDone = false;
};

} // namespace

void forEachChunk(ByteSource& source, std::size_t chunkBytes, unsigned workers, const std::function<bool(Chunk&)>& join)
{
    ChunkQueue queue(source, chunkBytes, workers, join);
    parallelFor(workers, [&](std::size_t) { queue.work(); }, workers);
}

} // namespace stepscope::chrome
