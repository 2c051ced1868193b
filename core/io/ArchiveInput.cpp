#include "core/io/ArchiveInput.h"

#include <archive.h>

namespace stepscope {

ArchiveInput::ArchiveInput(std::unique_ptr<ByteSource> source)
    : m_source(std::move(source)), m_block(256 << 10, '\0'), m_reader(archive_read_new(), archive_read_free)
{
}

Result<std::unique_ptr<ArchiveInput>> ArchiveInput::open(const std::filesystem::path& path)
{
    auto source = ByteSource::open(path);
    if (!source)
        return failure(source.error());
    auto input = std::make_unique<ArchiveInput>(std::move(*source));
    archive* reader = input->reader();
    archive_read_support_format_tar(reader);
    archive_read_support_format_zip(reader);
    // After a damaged header, zeros in that member's data would pass for the end.
    archive_read_set_format_option(reader, "tar", "read_concatenated_archives", "1");
    const auto readBlock = [](archive* /*reader*/, void* data, const void** bytes) {
        auto& self = *static_cast<ArchiveInput*>(data);
        *bytes = self.m_block.data();
        return static_cast<la_ssize_t>(self.m_source->read(self.m_block));
    };
    const int status = input->m_source->isDirect()
                           ? archive_read_open_filename(reader, path.c_str(), input->m_block.size())
                           : archive_read_open(reader, input.get(), nullptr, readBlock, nullptr);
    if (status != ARCHIVE_OK)
        return failure(path, input->damage());
    return input;
}

std::int64_t ArchiveInput::fileOffset() const
{
    return m_source->isDirect() ? archive_filter_bytes(reader(), -1) : m_source->fileOffset();
}

Message ArchiveInput::damage() const
{
    if (!m_source->fault().empty())
        return m_source->fault();
    const char* cause = archive_error_string(reader());
    return msg("The archive is damaged, cut short or encrypted: %1.", cause != nullptr ? cause : "?");
}

Message ArchiveInput::finish(const Job& job)
{
    while (!m_source->isDirect() && m_source->read(m_block) > 0)
        job.check();
    return m_source->fault();
}

} // namespace stepscope
