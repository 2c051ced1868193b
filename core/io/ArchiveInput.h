#pragma once

#include "core/base/Job.h"
#include "core/io/ByteSource.h"

struct archive;

namespace stepscope {

/// libarchive's reader on a zip or a tar. A tar is decompressed by ByteSource, since libarchive checks no gzip
/// checksum.
class ArchiveInput {
public:
    [[nodiscard]] static Result<std::unique_ptr<ArchiveInput>> open(const std::filesystem::path& path);
    explicit ArchiveInput(std::unique_ptr<ByteSource> source);

    [[nodiscard]] archive* reader() const { return m_reader.get(); }
    /// Of the file itself, for progress.
    [[nodiscard]] std::int64_t fileOffset() const;
    /// Why the last call of libarchive failed.
    [[nodiscard]] Message damage() const;
    /// Reads on to the checksum after the last member. Empty where the compressed data is sound.
    [[nodiscard]] Message finish(const Job& job);

private:
    std::unique_ptr<ByteSource> m_source;
    std::string m_block;
    std::unique_ptr<archive, int (*)(archive*)> m_reader;
};

} // namespace stepscope
