#include "core/io/Inflater.h"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <new>

#ifdef STEPSCOPE_HAS_ISAL
#include <isa-l.h>
#else
#include <zlib.h>
#endif

namespace stepscope {
namespace {

template <typename Stream>
void lendBuffers(Stream& stream, std::span<const char> in, std::span<char> out)
{
    constexpr std::size_t kMostAtOnce = 1U << 30;
    stream.next_in = reinterpret_cast<std::uint8_t*>(const_cast<char*>(in.data()));
    stream.avail_in = static_cast<std::uint32_t>(std::min(in.size(), kMostAtOnce));
    stream.next_out = reinterpret_cast<std::uint8_t*>(out.data());
    stream.avail_out = static_cast<std::uint32_t>(std::min(out.size(), kMostAtOnce));
}

template <typename Stream>
void takeBuffersBack(const Stream& stream, std::span<const char>& in, std::span<char>& out)
{
    in = in.subspan(static_cast<std::size_t>(reinterpret_cast<const char*>(stream.next_in) - in.data()));
    out = out.subspan(static_cast<std::size_t>(reinterpret_cast<char*>(stream.next_out) - out.data()));
}

#ifdef STEPSCOPE_HAS_ISAL

constexpr std::string_view kInflaterName = "isa-l";

class LibraryInflater final : public Inflater {
public:
    void reset() override
    {
        isal_inflate_init(&m_state);
        m_state.crc_flag = ISAL_GZIP_NO_HDR;
        m_isDamaged = false;
    }

    Status inflate(std::span<const char>& in, std::span<char>& out) override
    {
        if (!m_isDamaged) {
            lendBuffers(m_state, in, out);
            m_isDamaged = isal_inflate(&m_state) < 0;
            takeBuffersBack(m_state, in, out);
        }
        if (m_isDamaged)
            return drain(out);
        return m_state.block_state == ISAL_BLOCK_FINISH ? Status::Ended : Status::Going;
    }

    [[nodiscard]] std::size_t overread() const override { return static_cast<std::size_t>(m_state.read_in_length) / 8; }
    [[nodiscard]] unsigned checksum() const override { return m_state.crc; }

    // The state holds the window and the code tables, and no pointers but those that each call sets.
    [[nodiscard]] std::string save() override
    {
        lendBuffers(m_state, {}, {});
        return {reinterpret_cast<const char*>(&m_state), m_isDamaged ? 0 : sizeof m_state};
    }
    void restore(std::string_view state) override
    {
        std::memcpy(&m_state, state.data(), std::min(state.size(), sizeof m_state));
        m_isDamaged = false;
    }

private:
    /// ISA-L decodes ahead, and reports damage before it has handed over all that came before it.
    Status drain(std::span<char>& out)
    {
        const auto held = static_cast<std::size_t>(std::max(0, m_state.tmp_out_valid - m_state.tmp_out_processed));
        const std::size_t count = std::min(held, out.size());
        std::copy_n(&m_state.tmp_out_buffer[m_state.tmp_out_processed], count, out.begin());
        m_state.tmp_out_processed += static_cast<std::int32_t>(count);
        out = out.subspan(count);
        return count == held ? Status::Damaged : Status::Going;
    }

    inflate_state m_state{};
    bool m_isDamaged = false;
};

#else

constexpr std::string_view kInflaterName = "zlib";

class LibraryInflater final : public Inflater {
public:
    LibraryInflater()
    {
        if (inflateInit2(&m_stream, -MAX_WBITS) != Z_OK)
            throw std::bad_alloc();
    }
    ~LibraryInflater() override { inflateEnd(&m_stream); }

    void reset() override
    {
        inflateReset(&m_stream);
        m_position = {};
    }

    Status inflate(std::span<const char>& in, std::span<char>& out) override
    {
        const char* const inStart = in.data();
        const char* const outStart = out.data();
        lendBuffers(m_stream, in, out);
        const int result = ::inflate(&m_stream, Z_BLOCK);
        takeBuffersBack(m_stream, in, out);
        if (in.data() != inStart)
            m_position.lastByte = static_cast<unsigned char>(in.data()[-1]);
        m_position.crc = crc32(m_position.crc, reinterpret_cast<const Bytef*>(outStart), out.data() - outStart);
        if (result == Z_STREAM_END)
            return Status::Ended;
        return result == Z_OK || result == Z_BUF_ERROR ? Status::Going : Status::Damaged;
    }

    [[nodiscard]] std::size_t overread() const override { return 0; }
    [[nodiscard]] unsigned checksum() const override { return m_position.crc; }

    // zlib resumes only between blocks, from the window and the unused bits of the last byte.
    [[nodiscard]] std::string save() override
    {
        constexpr int kBetweenBlocks = 128;
        constexpr int kInLastBlock = 64;
        if ((m_stream.data_type & (kBetweenBlocks | kInLastBlock)) != kBetweenBlocks)
            return {};
        m_position.bits = m_stream.data_type & 7;
        std::string state(sizeof m_position + (1U << MAX_WBITS), '\0');
        std::memcpy(state.data(), &m_position, sizeof m_position);
        uInt size = 0;
        inflateGetDictionary(&m_stream, reinterpret_cast<Bytef*>(&state[sizeof m_position]), &size);
        state.resize(sizeof m_position + size);
        return state;
    }
    void restore(std::string_view state) override
    {
        inflateReset(&m_stream);
        std::memcpy(&m_position, state.data(), sizeof m_position);
        state.remove_prefix(sizeof m_position);
        inflatePrime(&m_stream, m_position.bits, m_position.lastByte >> (8 - m_position.bits));
        inflateSetDictionary(&m_stream, reinterpret_cast<const Bytef*>(state.data()), state.size());
    }

private:
    struct Position {
        unsigned crc = 0;
        int bits = 0;
        int lastByte = 0;
    };
    z_stream m_stream{};
    Position m_position;
};

#endif

} // namespace

std::unique_ptr<Inflater> Inflater::create()
{
    auto inflater = std::make_unique<LibraryInflater>();
    inflater->reset();
    return inflater;
}

std::string_view Inflater::libraryName()
{
    return kInflaterName;
}

} // namespace stepscope
