#pragma once

#include "core/base/Job.h"
#include "core/base/Limits.h"
#include "core/io/ByteSource.h"

namespace stepscope {

/// Why a pickle is not read. It does not leave Pickle::read().
struct PickleRefusal : std::exception {
    explicit PickleRefusal(Message why) : cause(std::move(why)) {}
    Message cause;
};

/// The bytes of a pickle, through a buffer. Throws PickleRefusal where they end too soon.
class PickleInput {
public:
    static constexpr std::size_t kBlockBytes = 1 << 18;

    PickleInput(ByteSource& source, Job job) : m_source(source), m_job(std::move(job)) {}

    [[nodiscard]] std::int64_t position() const { return m_readBytes - std::ssize(m_rest); }
    /// What can be taken without reading.
    [[nodiscard]] std::string_view buffered() const { return m_rest; }

    /// The view lasts until the next call.
    std::string_view take(std::size_t count)
    {
        if (count > m_rest.size())
            refill(count);
        const std::string_view bytes(m_rest.data(), count);
        m_rest.remove_prefix(count);
        return bytes;
    }

    /// Little-endian, as are the processors that Stepscope runs on.
    template <typename Number>
    Number takeNumber()
    {
        Number number{};
        std::memcpy(&number, take(sizeof number).data(), sizeof number);
        return number;
    }

    /// Takes a length, and refuses one that the file cannot hold, before anything is allocated for it.
    template <typename Number>
    std::uint64_t takeLength()
    {
        const std::int64_t start = position();
        const auto length = takeNumber<Number>();
        const auto leftBytes = static_cast<std::uint64_t>(m_source.file().stamp().sizeBytes - position());
        if (m_source.isDirect() && length > leftBytes) {
            throw PickleRefusal(
                msg("The length %1 at byte %2 runs past the end of the file, which is cut short or damaged.", length,
                    start));
        }
        return length;
    }

    /// Takes a length and that many bytes.
    template <typename Number>
    std::string_view takeCounted()
    {
        const std::uint64_t length = takeLength<Number>();
        if (length > limits::kRecordBytes) {
            throw PickleRefusal(
                msg("The value at byte %1 is larger than the limit of %2 bytes.", position(), limits::kRecordBytes));
        }
        return take(length);
    }

private:
    [[gnu::noinline]] void refill(std::size_t count)
    {
        const std::size_t kept = m_rest.size();
        if (kept > 0)
            std::memmove(m_buffer.data(), m_rest.data(), kept);
        m_buffer.resize(kept);
        m_buffer.resize(std::max(count, kBlockBytes));
        const std::int64_t before = m_source.fileOffset();
        const std::size_t added = m_source.read(std::span(m_buffer).subspan(kept));
        m_job.advance(m_source.fileOffset() - before);
        m_readBytes += static_cast<std::int64_t>(added);
        m_rest = {m_buffer.data(), kept + added};
        if (m_rest.size() >= count)
            return;
        throw PickleRefusal(m_source.fault().empty() ? msg("The pickle is cut short at byte %1.", m_readBytes)
                                                     : m_source.fault());
    }

    ByteSource& m_source;
    Job m_job;
    FlatVector<char> m_buffer;
    std::string_view m_rest;
    std::int64_t m_readBytes = 0;
};

} // namespace stepscope
