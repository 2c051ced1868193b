#include "core/import/chrome/TraceReader.h"

#include "core/base/Limits.h"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace stepscope::chrome {
namespace {

/// Lets workers through one at a time, in the order of their chunks.
class Turnstile {
public:
    /// False once it is closed.
    bool await(std::size_t turn)
    {
        // Turns last microseconds, and waking a sleeping thread takes longer.
        constexpr int kSpins = 400;
        for (int spin = 0; spin < kSpins && m_turn.load(std::memory_order_acquire) < turn; ++spin)
            std::this_thread::yield();
        std::unique_lock lock(m_mutex);
        m_changed.wait(lock, [&] { return m_turn >= turn; });
        return m_turn == turn;
    }
    void pass(std::size_t turn) { raiseTo(turn + 1); }
    void close() { raiseTo(SIZE_MAX); }

private:
    void raiseTo(std::size_t turn)
    {
        {
            const std::scoped_lock lock(m_mutex);
            m_turn = std::max(m_turn.load(), turn);
        }
        m_changed.notify_all();
    }

    std::atomic<std::size_t> m_turn = 0;
    std::mutex m_mutex;
    std::condition_variable m_changed;
};

struct Chunk {
    std::string_view text; ///< Padding follows.
    std::int64_t offset = 0;
    std::int64_t fileOffset = 0; ///< How much of the file is read with it.
    bool isLast = false;
    Message fault;
    const char* guess = nullptr; ///< Where the worker began to parse.
    ChunkParser::Progress progress;
};

class ParallelReader {
public:
    ParallelReader(ByteSource& source, TraceCollector& collector, const ChromeOptions& options, const Job& job)
        : m_source(source), m_collector(collector), m_chunkBytes(std::max<std::size_t>(1, options.chunkBytes)),
          m_job(job)
    {
    }

    void work()
    {
        try {
            ChunkParser parser;
            // On AMD Zen 3 the kernel copies five times slower to where malloc puts a large block, 16 bytes into a
            // page.
            constexpr std::size_t kAlignment = 64;
            std::string storage(m_chunkBytes + kPaddingBytes + kAlignment, '\0');
            char* const buffer = &storage[(0 - reinterpret_cast<std::uintptr_t>(storage.data())) % kAlignment];
            while (handleChunk(m_nextChunk++, parser, buffer)) {
            }
        } catch (...) {
            closeAll();
            throw;
        }
    }

    Envelope envelope;
    Message fault;

private:
    void closeAll()
    {
        m_reading.close();
        m_joining.close();
    }

    bool handleChunk(std::size_t index, ChunkParser& parser, char* buffer)
    {
        Chunk chunk{.offset = static_cast<std::int64_t>(index * m_chunkBytes)};
        if (!read(index, chunk, buffer))
            return false;
        const char* const end = chunk.text.data() + chunk.text.size();
        chunk.guess = findEventStart(chunk.text.data(), end);
        if (chunk.guess != nullptr) {
            chunk.progress =
                parser.parse({chunk.guess, end, end, chunk.offset + (chunk.guess - chunk.text.data()), chunk.isLast});
        }
        if (!m_joining.await(index))
            return false;
        join(chunk, parser);
        m_job.advance(chunk.fileOffset - std::exchange(m_fileOffset, chunk.fileOffset));
        if (fault.empty())
            fault = chunk.fault;
        if (chunk.isLast || !fault.empty() || envelope.place() == Envelope::Place::Wrong) {
            closeAll();
            return false;
        }
        m_joining.pass(index);
        return true;
    }

    bool read(std::size_t index, Chunk& chunk, char* buffer)
    {
        const std::span<char> room(buffer, m_chunkBytes);
        std::size_t size = 0;
        if (m_source.isDirect()) {
            const auto count = m_source.file().readAt(chunk.offset, room);
            size = count.value_or(0);
            chunk.fault = count ? Message() : count.error().cause;
            chunk.fileOffset = chunk.offset + static_cast<std::int64_t>(size);
        } else {
            if (!m_reading.await(index))
                return false;
            size = m_source.read(room);
            chunk.fault = size < m_chunkBytes ? m_source.fault() : Message();
            chunk.fileOffset = m_source.fileOffset();
            m_reading.pass(index);
        }
        std::fill_n(&buffer[size], kPaddingBytes, '\0');
        chunk.text = {buffer, size};
        chunk.isLast = size < m_chunkBytes;
        return true;
    }

    /// Parses the events in the carried text that start before `stop`.
    ChunkParser::Progress parseCarried(std::size_t stop, bool isEndOfFile)
    {
        const std::size_t size = m_carried.size();
        m_carried.append(kPaddingBytes, '\0');
        const char* const start = m_carried.data();
        const auto progress = m_seamParser.parse({start, start + stop, start + size, m_carriedOffset, isEndOfFile});
        m_carried.resize(size);
        return progress;
    }

    /// Whether the events before the worker's guess end exactly there. If so, they are collected.
    bool closesSeam(const Chunk& chunk)
    {
        if (chunk.guess == nullptr || envelope.place() != Envelope::Place::InEvents || m_carried.size() < m_retryBytes)
            return false;
        constexpr std::size_t kLookAhead = 256;
        const auto head = static_cast<std::size_t>(chunk.guess - chunk.text.data());
        const std::size_t carried = m_carried.size();
        m_carried += chunk.text.substr(0, head + kLookAhead);
        const auto progress = parseCarried(carried + head, false);
        const bool isClosed = !progress.arrayEnded && progress.position == &m_carried[carried + head];
        m_carried.resize(carried);
        if (isClosed)
            m_collector.collect(m_seamParser);
        return isClosed;
    }

    void join(const Chunk& chunk, ChunkParser& parser)
    {
        if (closesSeam(chunk)) {
            m_collector.collect(parser);
            m_carried.assign(chunk.progress.position, chunk.text.data() + chunk.text.size());
            m_carriedOffset = chunk.offset + (chunk.progress.position - chunk.text.data());
            m_retryBytes = 0;
            if (!chunk.progress.arrayEnded)
                return;
            envelope.endEvents();
        } else {
            m_carried += chunk.text;
        }
        if (m_carried.size() >= m_retryBytes || chunk.isLast)
            consumeCarried(chunk.isLast);
    }

    void consumeCarried(bool isEndOfFile)
    {
        std::size_t used = 0;
        do {
            if (envelope.place() == Envelope::Place::InEvents) {
                const auto progress = parseCarried(m_carried.size(), isEndOfFile);
                m_collector.collect(m_seamParser);
                used = static_cast<std::size_t>(progress.position - m_carried.data());
                if (progress.arrayEnded)
                    envelope.endEvents();
            } else {
                used = envelope.feed(m_carried);
            }
            m_carried.erase(0, used);
            m_carriedOffset += static_cast<std::int64_t>(used);
        } while (used != 0 && !m_carried.empty());

        // An event that spans many chunks is tried again only when twice as much of it is there.
        m_retryBytes = m_carried.size() > m_chunkBytes ? std::min(2 * m_carried.size(), limits::kRecordBytes + 1) : 0;
        if (m_carried.size() > limits::kRecordBytes) {
            fault = msg("No event ends within %1 MiB of byte %2, which is the limit.", limits::kRecordBytes >> 20,
                        m_carriedOffset);
        }
    }

    ByteSource& m_source;
    TraceCollector& m_collector;
    std::size_t m_chunkBytes;
    const Job& m_job;
    std::atomic<std::size_t> m_nextChunk = 0;
    Turnstile m_reading;
    Turnstile m_joining;

    // These belong to the worker whose turn it is to join.
    ChunkParser m_seamParser;
    std::string m_carried; ///< The text before the next chunk that is not consumed yet.
    std::int64_t m_carriedOffset = 0;
    std::size_t m_retryBytes = 0;
    std::int64_t m_fileOffset = 0;
};

} // namespace

Envelope readTrace(ByteSource& source, TraceCollector& collector, const ChromeOptions& options, const Job& job,
                   Message& fault)
{
    ParallelReader reader(source, collector, options, job);
    const bool isOneChunk = source.isDirect() && std::cmp_less(source.file().stamp().sizeBytes, options.chunkBytes);
    const unsigned workers = isOneChunk ? 1 : std::max(1U, options.workers);
    parallelFor(workers, [&](std::size_t) { reader.work(); }, workers);
    fault = reader.fault;
    return std::move(reader.envelope);
}

} // namespace stepscope::chrome
