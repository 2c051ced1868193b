#include "core/import/chrome/TraceReader.h"

#include "core/base/Limits.h"
#include "core/import/chrome/ChunkQueue.h"

namespace stepscope::chrome {
namespace {

/// Takes chunks in file order, and reads what lies between and around the events that workers found in them.
class ChunkJoiner {
public:
    ChunkJoiner(TraceCollector& collector, std::size_t chunkBytes, const Job& job)
        : m_collector(collector), m_chunkBytes(chunkBytes), m_job(job)
    {
    }

    /// Whether to go on.
    bool take(Chunk& chunk)
    {
        join(chunk);
        m_job.advance(chunk.fileOffset - std::exchange(m_fileOffset, chunk.fileOffset));
        if (fault.empty())
            fault = chunk.fault;
        return fault.empty() && envelope.stage() != Envelope::Stage::Wrong;
    }

    Envelope envelope;
    Message fault;

private:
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
        if (chunk.guess == nullptr || envelope.stage() != Envelope::Stage::InEvents || m_carried.size() < m_retryBytes)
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

    void join(Chunk& chunk)
    {
        if (closesSeam(chunk)) {
            m_collector.collect(chunk.parser);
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
            if (envelope.stage() == Envelope::Stage::InEvents) {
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

    TraceCollector& m_collector;
    std::size_t m_chunkBytes;
    const Job& m_job;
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
    const std::size_t chunkBytes = std::max<std::size_t>(1, options.chunkBytes);
    const bool isOneChunk = source.isDirect() && std::cmp_less(source.file().stamp().sizeBytes, chunkBytes);
    ChunkJoiner joiner(collector, chunkBytes, job);
    forEachChunk(source, chunkBytes, isOneChunk ? 1 : std::max(1U, options.workers),
                 [&](Chunk& chunk) { return joiner.take(chunk); });
    fault = joiner.fault;
    return std::move(joiner.envelope);
}

} // namespace stepscope::chrome
