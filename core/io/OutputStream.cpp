#include "core/io/OutputStream.h"

#include <zlib.h>

#ifdef STEPSCOPE_HAS_ISAL
#include <isa-l.h>
#endif

#include <array>
#include <vector>

namespace stepscope {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kGzipHeader = "\x1f\x8b\x08\0\0\0\0\0\0\x03"sv;
constexpr std::string_view kLastDeflateBlock = "\x03\0"sv;

/// Calls `deflateSome` until `stream` has taken all of the text and has no more to give.
template <typename Stream, typename DeflateSome>
std::string deflatedBy(Stream& stream, std::string& text, const DeflateSome& deflateSome)
{
    constexpr std::size_t kMostAtOnce = 1 << 30;
    std::string out;
    std::array<std::uint8_t, 1 << 16> buffer{};
    for (std::size_t start = 0; start < text.size(); start += kMostAtOnce) {
        stream.next_in = reinterpret_cast<std::uint8_t*>(text.data() + start);
        stream.avail_in = static_cast<std::uint32_t>(std::min(kMostAtOnce, text.size() - start));
        do {
            stream.next_out = buffer.data();
            stream.avail_out = static_cast<std::uint32_t>(buffer.size());
            deflateSome();
            out.append(reinterpret_cast<const char*>(buffer.data()), buffer.size() - stream.avail_out);
        } while (stream.avail_out == 0 || stream.avail_in > 0);
    }
    return out;
}

/// Blocks that end on a byte and refer to nothing before them.
std::string deflated(std::string& text, int level)
{
    z_stream stream{};
    if (deflateInit2(&stream, level, Z_DEFLATED, -MAX_WBITS, MAX_MEM_LEVEL - 1, Z_DEFAULT_STRATEGY) != Z_OK)
        throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_stream*)> owner(&stream, deflateEnd);
    return deflatedBy(stream, text, [&] { deflate(&stream, Z_SYNC_FLUSH); });
}

std::string quicklyDeflated(std::string& text)
{
#ifdef STEPSCOPE_HAS_ISAL
    const auto stream = std::make_unique<isal_zstream>();
    std::vector<std::uint8_t> memory(ISAL_DEF_LVL2_DEFAULT);
    isal_deflate_init(stream.get());
    stream->level = 2;
    stream->level_buf = memory.data();
    stream->level_buf_size = static_cast<std::uint32_t>(memory.size());
    stream->flush = SYNC_FLUSH;
    return deflatedBy(*stream, text, [&] { isal_deflate(stream.get()); });
#else
    return deflated(text, 3);
#endif
}

std::uint32_t gzipChecksum(std::string_view text)
{
    const auto* bytes = reinterpret_cast<const unsigned char*>(text.data());
#ifdef STEPSCOPE_HAS_ISAL
    return crc32_gzip_refl(0, bytes, text.size());
#else
    return static_cast<std::uint32_t>(crc32_z(0, bytes, text.size()));
#endif
}

} // namespace

OutputStream::OutputStream(std::unique_ptr<AtomicFile> file, Compression compression)
    : m_file(std::move(file)), m_compression(compression)
{
    if (compression != Compression::None)
        m_file->write(kGzipHeader);
}

OutputStream::Piece OutputStream::pack(std::string text) const
{
    if (m_compression == Compression::None)
        return {std::move(text)};
    return {m_compression == Compression::FastGzip ? quicklyDeflated(text) : deflated(text, 6), text.size(),
            gzipChecksum(text)};
}

void OutputStream::write(const Piece& piece)
{
    m_file->write(piece.bytes);
    m_sizeBytes += piece.sizeBytes;
    m_checksum =
        static_cast<std::uint32_t>(crc32_combine(m_checksum, piece.checksum, static_cast<z_off_t>(piece.sizeBytes)));
}

Result<> OutputStream::commit()
{
    if (m_compression != Compression::None) {
        std::string trailer(kLastDeflateBlock);
        for (const std::uint64_t value : {std::uint64_t{m_checksum}, m_sizeBytes}) {
            for (unsigned shift = 0; shift < 32; shift += 8)
                trailer += static_cast<char>(value >> shift);
        }
        m_file->write(trailer);
    }
    return m_file->commit();
}

} // namespace stepscope
