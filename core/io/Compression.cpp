#include "core/io/Compression.h"

#include "core/base/Limits.h"

#include <archive.h>

namespace stepscope {
namespace {

class FilteredSource final : public ByteSource {
public:
    FilteredSource(std::shared_ptr<const InputFile> file, int filter)
        : ByteSource(std::move(file)), m_filter(filter), m_input(kInputBytes, '\0')
    {
    }

    std::size_t read(std::span<char> out) override
    {
        std::size_t count = 0;
        while (count < out.size() && hasOutput()) {
            const std::size_t taken = m_output.copy(out.data() + count, out.size() - count);
            m_output.remove_prefix(taken);
            m_offset += static_cast<std::int64_t>(taken);
            count += taken;
        }
        return count;
    }

    void seek(std::int64_t offset, const Checkpoints& /*checkpoints*/) override
    {
        if (offset < m_offset) {
            setFault({});
            m_reader.reset();
            m_output = {};
            m_offset = m_fileOffset = 0;
            m_hasEnded = false;
        }
        while (m_offset < offset && hasOutput()) {
            const std::int64_t skipped = std::min(offset - m_offset, std::ssize(m_output));
            m_output.remove_prefix(static_cast<std::size_t>(skipped));
            m_offset += skipped;
        }
    }

    [[nodiscard]] std::int64_t fileOffset() const override { return m_fileOffset; }

private:
    static constexpr std::size_t kInputBytes = 1 << 16;

    static la_ssize_t readInput(archive* /*reader*/, void* source, const void** bytes)
    {
        auto& self = *static_cast<FilteredSource*>(source);
        const auto count = self.file().readAt(self.m_fileOffset, self.m_input);
        if (!count) {
            self.setFault(count.error().cause);
            return ARCHIVE_FATAL;
        }
        self.m_fileOffset += static_cast<std::int64_t>(*count);
        *bytes = self.m_input.data();
        return static_cast<la_ssize_t>(*count);
    }

    int start()
    {
        m_reader.reset(archive_read_new());
        archive_read_support_filter_by_code(m_reader.get(), m_filter);
        archive_read_support_format_raw(m_reader.get());
        archive_read_support_format_empty(m_reader.get());
        archive_entry* entry = nullptr;
        const int status = archive_read_open(m_reader.get(), this, nullptr, readInput, nullptr);
        return status == ARCHIVE_OK ? archive_read_next_header(m_reader.get(), &entry) : status;
    }

    bool hasOutput()
    {
        while (m_output.empty() && !m_hasEnded)
            decompressBlock();
        return !m_output.empty();
    }

    void decompressBlock()
    {
        const std::string_view format = m_filter == ARCHIVE_FILTER_XZ ? "xz" : "zstd";
        if (m_offset > limits::kInflatedGraceBytes && m_offset / limits::kInflationRatio > m_fileOffset) {
            setFault(
                msg("The %1 data expands more than %2 times, which no profile does.", format, limits::kInflationRatio));
            m_hasEnded = true;
            return;
        }
        int status = m_reader ? ARCHIVE_OK : start();
        const void* bytes = nullptr;
        std::size_t size = 0;
        la_int64_t offset = 0;
        if (status == ARCHIVE_OK)
            status = archive_read_data_block(m_reader.get(), &bytes, &size, &offset);
        if (status == ARCHIVE_OK) {
            m_output = {static_cast<const char*>(bytes), size};
            return;
        }
        m_hasEnded = true;
        if (status != ARCHIVE_EOF && fault().empty()) {
            const char* cause = archive_error_string(m_reader.get());
            setFault(msg("The %1 data is damaged or cut short: %2.", format, cause != nullptr ? cause : "?"));
        }
    }

    int m_filter;
    std::string m_input;
    std::unique_ptr<archive, int (*)(archive*)> m_reader{nullptr, archive_read_free};
    std::string_view m_output; ///< Decompressed and not yet read; it belongs to the reader.
    std::int64_t m_offset = 0;
    std::int64_t m_fileOffset = 0;
    bool m_hasEnded = false;
};

} // namespace

std::string_view withoutCompressedEnding(std::string_view name)
{
    for (const std::string_view ending : kCompressedEndings) {
        if (name.ends_with(ending))
            return name.substr(0, name.size() - ending.size());
    }
    return name;
}

std::unique_ptr<ByteSource> zstdOrXzSource(std::shared_ptr<const InputFile> file, std::string_view start)
{
    // pzstd starts with a frame that decoders skip.
    if (start.starts_with("\x28\xb5\x2f\xfd") || start.starts_with("\x50\x2a\x4d\x18"))
        return std::make_unique<FilteredSource>(std::move(file), ARCHIVE_FILTER_ZSTD);
    if (start.starts_with("\xfd\x37\x7a\x58\x5a"))
        return std::make_unique<FilteredSource>(std::move(file), ARCHIVE_FILTER_XZ);
    return nullptr;
}

} // namespace stepscope
