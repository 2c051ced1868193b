#include "core/io/Encoding.h"

#include "core/base/Text.h"

#include <iconv.h>

#include <array>
#include <cerrno>

namespace stepscope {
namespace {

constexpr char32_t kReplacementCharacter = 0xfffd;

class Utf16Source final : public ByteSource {
public:
    Utf16Source(std::unique_ptr<ByteSource> inner, bool bigEndian, std::int64_t markBytes)
        : ByteSource(std::shared_ptr<const InputFile>(std::shared_ptr<void>(), &inner->file())),
          m_inner(std::move(inner)), m_bigEndian(bigEndian), m_blocks{{0, markBytes, 0}}
    {
        m_inner->seek(markBytes, {});
        m_next = m_blocks.front();
    }

    std::size_t read(std::span<char> out) override
    {
        std::size_t done = 0;
        while (done < out.size() && (m_taken < m_text.size() || decodeBlock())) {
            const std::size_t count = m_text.copy(&out[done], out.size() - done, m_taken);
            m_taken += count;
            done += count;
        }
        return done;
    }

    void seek(std::int64_t offset, const Checkpoints& checkpoints) override
    {
        const BlockStart known =
            *std::prev(std::ranges::upper_bound(m_blocks, std::max<std::int64_t>(offset, 0), {}, &BlockStart::offset));
        if (offset < m_next.offset - std::ssize(m_text) || known.offset > m_next.offset) {
            m_inner->seek(known.innerOffset, checkpoints);
            m_next = known;
            m_text.clear();
        }
        while (m_next.offset < offset && decodeBlock()) {
        }
        m_taken = m_text.size() - std::clamp<std::int64_t>(m_next.offset - offset, 0, std::ssize(m_text));
    }

    [[nodiscard]] std::int64_t fileOffset() const override { return m_inner->fileOffset(); }

private:
    struct BlockStart {
        std::int64_t offset;
        std::int64_t innerOffset;
        char32_t highSurrogate; ///< The first half of a pair that the block before ended in, or 0.
    };

    bool decodeBlock()
    {
        if (m_next.offset > m_blocks.back().offset)
            m_blocks.push_back(m_next);
        const std::size_t count = m_inner->read(m_units);
        setFault(m_inner->fault());
        m_text.clear();
        m_taken = 0;
        for (std::size_t at = 0; at + 1 < count; at += 2) {
            const auto first = static_cast<unsigned char>(m_units[at]);
            const auto second = static_cast<unsigned char>(m_units[at + 1]);
            decodeUnit(m_bigEndian ? first << 8 | second : second << 8 | first);
        }
        m_next.offset += std::ssize(m_text);
        m_next.innerOffset += static_cast<std::int64_t>(count);
        return !m_text.empty();
    }

    void decodeUnit(char32_t unit)
    {
        const char32_t high = std::exchange(m_next.highSurrogate, 0);
        const bool isLow = (unit & 0xfc00) == 0xdc00;
        if (high != 0 && !isLow)
            appendUtf8(m_text, kReplacementCharacter);
        if (isLow)
            appendUtf8(m_text, high != 0 ? 0x10000 + ((high & 0x3ff) << 10 | (unit & 0x3ff)) : kReplacementCharacter);
        else if ((unit & 0xfc00) == 0xd800)
            m_next.highSurrogate = unit;
        else
            appendUtf8(m_text, unit);
    }

    std::unique_ptr<ByteSource> m_inner;
    bool m_bigEndian;
    std::vector<BlockStart> m_blocks; ///< Those met so far, so that a seek decodes only one.
    BlockStart m_next{};
    std::array<char, 1 << 16> m_units{};
    std::string m_text;
    std::size_t m_taken = 0;
};

std::optional<std::string> convertedFrom(const char* encoding, std::string_view text)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (reinterpret_cast<std::intptr_t>(converter) == -1)
        return {};
    std::string out(text.size() * 3, '\0');
    char* from = const_cast<char*>(text.data());
    char* to = out.data();
    std::size_t fromLeft = text.size();
    std::size_t toLeft = out.size();
    // EINVAL is a character that the end of a cut file divides.
    const bool converted = iconv(converter, &from, &fromLeft, &to, &toLeft) != SIZE_MAX || errno == EINVAL;
    iconv_close(converter);
    out.resize(out.size() - toLeft);
    return converted ? std::optional(std::move(out)) : std::nullopt;
}

} // namespace

Result<std::unique_ptr<ByteSource>> openUtf8(const std::filesystem::path& path, Checkpoints* record)
{
    auto source = ByteSource::open(path);
    if (!source)
        return source;
    std::array<char, 4> start{};
    const std::string_view head(start.data(), (*source)->read(start));
    source = ByteSource::open(path, record);
    if (!source)
        return source;

    const bool marked = head.starts_with("\xff\xfe") || head.starts_with("\xfe\xff");
    // Without a mark, two ASCII characters show it.
    const auto zeroAt = [&](std::size_t at) { return head[at] == 0 && head[at + 2] == 0; };
    const auto textAt = [&](std::size_t at) { return head[at] != 0 && head[at + 2] != 0; };
    const bool alternates = head.size() == 4 && ((zeroAt(0) && textAt(1)) || (textAt(0) && zeroAt(1)));
    if (!marked && !alternates)
        return source;
    return std::make_unique<Utf16Source>(std::move(*source), head[0] == '\xfe' || head[0] == 0, marked ? 2 : 0);
}

std::optional<std::string> fromLegacyEncoding(std::string_view text)
{
    if (isUtf8(text))
        return {};
    std::size_t wellFormed = 0;
    std::size_t stray = 0;
    std::size_t paired = 0; // Chinese characters are two high bytes; a Western letter stands among ASCII.
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto isHigh = [&](std::size_t place) { return place < text.size() && (text[place] & 0x80) != 0; };
        if (!isHigh(at))
            continue;
        if (const std::size_t length = utf8SequenceLength(text.substr(at)); length > 0) {
            wellFormed += length;
            at += length - 1;
        } else {
            ++stray;
            paired += isHigh(at + 1) || isHigh(at - 1) ? 1 : 0;
        }
    }
    if (stray * 4 <= wellFormed)
        return {};
    if (auto chinese = paired * 2 > stray ? convertedFrom("GB18030", text) : std::nullopt)
        return chinese;
    return wellFormed == 0 ? convertedFrom("WINDOWS-1252", text) : std::nullopt;
}

} // namespace stepscope
