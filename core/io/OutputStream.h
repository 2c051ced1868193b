#pragma once

#include "core/io/File.h"

namespace stepscope {

/// An AtomicFile that may compress what it is given. Pieces are compressed apart from each other, so that several
/// threads can do it, and still make one gzip member.
class OutputStream {
public:
    enum class Compression : std::uint8_t { None, FastGzip, SmallGzip };

    struct Piece {
        std::string bytes;
        // Of the text.
        std::size_t sizeBytes = 0;
        std::uint32_t checksum = 0;
    };

    OutputStream(std::unique_ptr<AtomicFile> file, Compression compression);

    /// Safe from any thread.
    [[nodiscard]] Piece pack(std::string text) const;
    void write(const Piece& piece);
    void write(std::string text) { write(pack(std::move(text))); }
    /// Whether there is no point in writing more; commit() gives the cause.
    [[nodiscard]] bool failed() const { return m_file->failed(); }
    [[nodiscard]] Result<> commit();

private:
    std::unique_ptr<AtomicFile> m_file;
    Compression m_compression;
    std::uint64_t m_sizeBytes = 0;
    std::uint32_t m_checksum = 0;
};

} // namespace stepscope
