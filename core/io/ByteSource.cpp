#include "core/io/ByteSource.h"

#include "core/base/Limits.h"
#include "core/io/Compression.h"
#include "core/io/Inflater.h"

#include <array>

namespace stepscope {
namespace {

class PlainSource final : public ByteSource {
public:
    explicit PlainSource(std::shared_ptr<const InputFile> file) : ByteSource(std::move(file)) {}

    std::size_t read(std::span<char> out) override
    {
        const auto count = file().readAt(m_offset, out);
        if (!count)
            setFault(count.error().cause);
        m_offset += static_cast<std::int64_t>(count.value_or(0));
        return count.value_or(0);
    }
    void seek(std::int64_t offset, const Checkpoints& /*checkpoints*/) override { m_offset = offset; }
    [[nodiscard]] std::int64_t fileOffset() const override { return m_offset; }
    [[nodiscard]] bool isDirect() const override { return true; }

private:
    std::int64_t m_offset = 0;
};

class GzipSource final : public ByteSource {
public:
    GzipSource(std::shared_ptr<const InputFile> file, Checkpoints* record)
        : ByteSource(std::move(file)), m_record(record)
    {
        m_buffer.resize(kInputBytes);
    }

    std::size_t read(std::span<char> out) override
    {
        const std::size_t wanted = out.size();
        while (!out.empty() && m_stage != Stage::End) {
            if (m_stage == Stage::BeforeMember)
                readHeader();
            else
                inflateSome(out);
        }
        return wanted - out.size();
    }

    void seek(std::int64_t offset, const Checkpoints& checkpoints) override
    {
        const auto* next = std::ranges::upper_bound(checkpoints.entries, offset, {}, &Checkpoints::Entry::offset);
        const Checkpoints::Entry entry = next == checkpoints.entries.begin() ? Checkpoints::Entry{} : next[-1];
        if (offset < m_offset || entry.offset > m_offset) {
            setFault({});
            m_offset = entry.offset;
            moveInputTo(entry.fileOffset);
            m_stage = entry.stateSize == 0 ? Stage::BeforeMember : Stage::InMember;
            if (entry.stateSize != 0)
                m_inflater->restore({checkpoints.states.data() + entry.stateStart, entry.stateSize});
        }
        std::string skipped(static_cast<std::size_t>(std::min<std::int64_t>(offset - m_offset, 1 << 18)), '\0');
        while (m_offset < offset && m_stage != Stage::End)
            read(std::span(skipped).first(std::min(skipped.size(), static_cast<std::size_t>(offset - m_offset))));
    }

    [[nodiscard]] std::int64_t fileOffset() const override { return m_inputEnd - std::ssize(m_input); }

private:
    enum class Stage : std::uint8_t { BeforeMember, InMember, End };

    static constexpr std::size_t kInputBytes = 1 << 16;
    /// A checkpoint takes about 85 KB, and inflating from one to the next takes a few milliseconds.
    static constexpr std::int64_t kCheckpointBytes = 16 << 20;

    void stop(Message cause)
    {
        if (fault().empty())
            setFault(std::move(cause));
        m_stage = Stage::End;
    }
    void stopAtCut() { stop(msg("The gzip data is cut short.")); }

    void moveInputTo(std::int64_t offset)
    {
        const std::int64_t left = m_inputEnd - offset;
        if (left >= 0 && static_cast<std::size_t>(left) <= m_filled) {
            m_input = std::span<const char>(m_buffer.data(), m_filled).last(static_cast<std::size_t>(left));
            return;
        }
        m_input = {};
        m_filled = 0;
        m_inputEnd = offset;
    }

    bool hasInput()
    {
        if (m_input.empty()) {
            const auto count = file().readAt(m_inputEnd, m_buffer);
            if (!count)
                stop(count.error().cause);
            m_filled = count.value_or(0);
            m_input = {m_buffer.data(), m_filled};
            m_inputEnd += std::ssize(m_input);
        }
        return !m_input.empty();
    }

    /// Little-endian. At the end of the file it stops the source and gives zeros.
    std::uint32_t takeNumber(unsigned bytes)
    {
        std::uint32_t value = 0;
        for (unsigned i = 0; i < bytes; ++i) {
            if (!hasInput()) {
                stopAtCut();
                return 0;
            }
            value |= std::uint32_t{static_cast<unsigned char>(m_input[0])} << (8 * i);
            m_input = m_input.subspan(1);
        }
        return value;
    }

    void readHeader()
    {
        // Tapes and some writers pad the file, and a shell's echo adds a newline.
        while (hasInput() && (m_input[0] == 0 || m_input[0] == '\n' || m_input[0] == '\r'))
            m_input = m_input.subspan(1);
        if (!hasInput()) {
            m_stage = Stage::End;
            return;
        }
        constexpr std::uint32_t kMagicAndMethod = 0x088b1f;
        if (takeNumber(3) != kMagicAndMethod) {
            stop(msg("The data at byte %1 is not gzip.", fileOffset() - 3));
            return;
        }
        enum Flag : std::uint8_t { HeaderCrc = 2, Extra = 4, Name = 8, Comment = 16 };
        m_stage = Stage::InMember;
        const std::uint32_t flags = takeNumber(1);
        takeNumber(4); // The time.
        takeNumber(2); // The level and the system.
        for (std::uint32_t left = (flags & Extra) != 0 ? takeNumber(2) : 0; left > 0; --left)
            takeNumber(1);
        for (const Flag text : {Name, Comment}) {
            while ((flags & text) != 0 && takeNumber(1) != 0) {
            }
        }
        takeNumber((flags & HeaderCrc) != 0 ? 2 : 0);
        m_inflater->reset();
    }

    void inflateSome(std::span<char>& out)
    {
        const bool hadInput = hasInput();
        const std::size_t room = out.size();
        const Inflater::Status status = m_inflater->inflate(m_input, out);
        m_offset += static_cast<std::int64_t>(room - out.size());
        if (status == Inflater::Status::Damaged) {
            stop(msg("The gzip data is damaged."));
        } else if (m_offset > limits::kInflatedGraceBytes && m_offset / limits::kInflationRatio > fileOffset()) {
            stop(msg("The gzip data expands more than %1 times, which no profile does.", limits::kInflationRatio));
        } else if (status == Inflater::Status::Ended) {
            readTrailer();
        } else if (!hadInput && out.size() == room) {
            stopAtCut();
        } else {
            recordCheckpoint();
        }
    }

    void readTrailer()
    {
        moveInputTo(fileOffset() - static_cast<std::int64_t>(m_inflater->overread()));
        m_stage = Stage::BeforeMember;
        if (takeNumber(4) != m_inflater->checksum())
            stop(msg("The gzip checksum is wrong, so some of the data may be too."));
        takeNumber(4); // The length, which the checksum covers.
    }

    void recordCheckpoint()
    {
        if (m_record == nullptr ||
            m_offset - (m_record->entries.empty() ? 0 : m_record->entries.back().offset) < kCheckpointBytes)
            return;
        if (const std::string state = m_inflater->save(); !state.empty()) {
            m_record->entries.push_back({m_offset, fileOffset(), m_record->states.size(), state.size()});
            m_record->states.append(state);
        }
    }

    Checkpoints* m_record;
    std::unique_ptr<Inflater> m_inflater = Inflater::create();
    FlatVector<char> m_buffer;
    std::size_t m_filled = 0;
    std::span<const char> m_input; ///< The unread end of the buffer.
    std::int64_t m_inputEnd = 0;
    std::int64_t m_offset = 0;
    Stage m_stage = Stage::BeforeMember;
};

} // namespace

Result<std::unique_ptr<ByteSource>> ByteSource::open(const std::filesystem::path& path, Checkpoints* record)
{
    auto file = InputFile::open(path);
    if (!file)
        return failure(file.error());
    std::array<char, 6> magic{};
    if (const auto count = (*file)->readAt(0, magic); !count)
        return failure(count.error());
    const std::string_view start(magic.data(), magic.size());
    if (start.starts_with("\x1f\x8b"))
        return std::make_unique<GzipSource>(std::move(*file), record);
    if (auto source = zstdOrXzSource(*file, start))
        return source;
    return std::make_unique<PlainSource>(std::move(*file));
}

} // namespace stepscope
