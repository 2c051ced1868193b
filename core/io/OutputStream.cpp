#include "core/io/OutputStream.h"

#include <zlib.h>

#include <array>

namespace stepscope {

struct OutputStream::Deflater {
    explicit Deflater(int level)
    {
        constexpr int kGzipWindowBits = MAX_WBITS + 16;
        if (deflateInit2(&stream, level, Z_DEFLATED, kGzipWindowBits, MAX_MEM_LEVEL - 1, Z_DEFAULT_STRATEGY) != Z_OK)
            throw std::bad_alloc();
    }
    ~Deflater() { deflateEnd(&stream); }

    void pass(std::string_view bytes, int flush, AtomicFile& file)
    {
        stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(bytes.data()));
        stream.avail_in = static_cast<uInt>(bytes.size());
        do {
            stream.next_out = reinterpret_cast<Bytef*>(buffer.data());
            stream.avail_out = static_cast<uInt>(buffer.size());
            deflate(&stream, flush);
            file.write({buffer.data(), buffer.size() - stream.avail_out});
        } while (stream.avail_out == 0);
    }

    z_stream stream{};
    std::array<char, 1 << 16> buffer{};
};

OutputStream::OutputStream(std::unique_ptr<AtomicFile> file, Compression compression) : m_file(std::move(file))
{
    if (compression != Compression::None)
        m_deflater = std::make_unique<Deflater>(compression == Compression::FastGzip ? 3 : 6);
}

OutputStream::~OutputStream() = default;

void OutputStream::write(std::string_view bytes)
{
    if (!m_deflater) {
        m_file->write(bytes);
        return;
    }
    constexpr std::size_t kPieceBytes = 1 << 24;
    for (std::size_t start = 0; start < bytes.size(); start += kPieceBytes)
        m_deflater->pass(bytes.substr(start, kPieceBytes), Z_NO_FLUSH, *m_file);
}

Result<> OutputStream::commit()
{
    if (m_deflater)
        m_deflater->pass({}, Z_FINISH, *m_file);
    return m_file->commit();
}

} // namespace stepscope
