#pragma once

#include "core/io/File.h"

namespace stepscope {

/// An AtomicFile that may compress what it is given.
class OutputStream {
public:
    enum class Compression : std::uint8_t { None, FastGzip, SmallGzip };

    OutputStream(std::unique_ptr<AtomicFile> file, Compression compression);
    ~OutputStream();

    void write(std::string_view bytes);
    /// Whether there is no point in writing more; commit() gives the cause.
    [[nodiscard]] bool failed() const { return m_file->failed(); }
    [[nodiscard]] Result<> commit();

private:
    struct Deflater;

    std::unique_ptr<AtomicFile> m_file;
    std::unique_ptr<Deflater> m_deflater;
};

} // namespace stepscope
