#include "core/io/Encoding.h"

#include "core/base/Text.h"

#include <iconv.h>

#include <array>
#include <cerrno>

namespace stepscope {
namespace {

/// Converts one encoding to UTF-8.
class Converter {
public:
    explicit Converter(const char* encoding) : m_handle(iconv_open("UTF-8", encoding)) {}
    Converter(const Converter&) = delete;
    Converter& operator=(const Converter&) = delete;
    ~Converter()
    {
        if (isKnown())
            iconv_close(m_handle);
    }

    /// Moves characters from `bytes` to `text`, up to a bad one, for which it returns false, or one that is cut off.
    bool convert(std::string_view& bytes, std::string& text)
    {
        std::array<char, 1 << 12> piece; // NOLINT(cppcoreguidelines-pro-type-member-init)
        for (int fault = E2BIG; isKnown();) {
            if (fault != E2BIG)
                return fault != EILSEQ;
            char* from = const_cast<char*>(bytes.data());
            char* to = piece.data();
            std::size_t fromLeft = bytes.size();
            std::size_t toLeft = piece.size();
            fault = iconv(m_handle, &from, &fromLeft, &to, &toLeft) == SIZE_MAX ? errno : 0;
            text.append(piece.data(), to);
            bytes.remove_prefix(bytes.size() - fromLeft);
        }
        return false;
    }

private:
    [[nodiscard]] bool isKnown() const { return reinterpret_cast<std::intptr_t>(m_handle) != -1; }

    iconv_t m_handle;
};

struct FileEncoding {
    const char* name;
    std::size_t unitBytes; ///< What is skipped of a bad character.
    std::int64_t markBytes;
};

class ConvertedSource final : public ByteSource {
public:
    ConvertedSource(std::unique_ptr<ByteSource> inner, const FileEncoding& encoding)
        : ByteSource(std::shared_ptr<const InputFile>(std::shared_ptr<void>(), &inner->file())),
          m_inner(std::move(inner)), m_converter(encoding.name), m_unitBytes(encoding.unitBytes),
          m_blocks{{0, encoding.markBytes, {}}}
    {
        m_inner->seek(encoding.markBytes, {});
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
    [[nodiscard]] bool isFromGbk() const override { return m_unitBytes == 1; }

private:
    struct BlockStart {
        std::int64_t offset;
        std::int64_t innerOffset;
        std::string unfinished; ///< The start of a character that the block before ended in.
    };

    bool decodeBlock()
    {
        if (m_next.offset > m_blocks.back().offset)
            m_blocks.push_back(m_next);
        const std::size_t count = m_inner->read(m_units);
        setFault(m_inner->fault());
        m_text.clear();
        m_taken = 0;
        const std::string bytes = m_next.unfinished + std::string(m_units.data(), count);
        std::string_view rest = bytes;
        while (!m_converter.convert(rest, m_text) && !rest.empty()) {
            appendUtf8(m_text, U'\uFFFD');
            rest.remove_prefix(std::min(m_unitBytes, rest.size()));
        }
        m_next.unfinished = rest;
        m_next.offset += std::ssize(m_text);
        m_next.innerOffset += static_cast<std::int64_t>(count);
        return !m_text.empty();
    }

    std::unique_ptr<ByteSource> m_inner;
    Converter m_converter;
    std::size_t m_unitBytes;
    std::vector<BlockStart> m_blocks; ///< Those met so far, so that a seek decodes only one.
    BlockStart m_next{};
    std::array<char, 1 << 16> m_units{};
    std::string m_text;
    std::size_t m_taken = 0;
};

constexpr const char* kChinese = "GB18030";

std::optional<std::string> convertedFrom(const char* encoding, std::string_view bytes)
{
    std::string text;
    return Converter(encoding).convert(bytes, text) ? std::optional(std::move(text)) : std::nullopt;
}

/// The bytes above ASCII in a text.
struct HighBytes {
    explicit HighBytes(std::string_view text)
    {
        for (std::size_t at = isUtf8(text) ? text.size() : 0; at < text.size(); ++at) {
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
    }

    [[nodiscard]] bool areLegacy() const { return stray * 4 > wellFormed; }
    /// Chinese characters are two high bytes; a Western letter stands among ASCII.
    [[nodiscard]] bool lookChinese() const { return areLegacy() && paired * 2 > stray; }

    std::size_t wellFormed = 0;
    std::size_t stray = 0;
    std::size_t paired = 0;
};

/// Empty where the file that starts so needs no conversion.
std::optional<FileEncoding> encodingOf(std::string_view head)
{
    const bool marked = head.starts_with("\xff\xfe") || head.starts_with("\xfe\xff");
    // Without a mark, two ASCII characters show it.
    const auto zeroAt = [&](std::size_t at) { return head[at] == 0 && head[at + 2] == 0; };
    const auto textAt = [&](std::size_t at) { return head[at] != 0 && head[at + 2] != 0; };
    if (marked || (head.size() >= 4 && ((zeroAt(0) && textAt(1)) || (textAt(0) && zeroAt(1)))))
        return {{head[0] == '\xfe' || head[0] == 0 ? "UTF-16BE" : "UTF-16LE", 2, marked ? 2 : 0}};
    // One character's worth may be damage, or two Western letters.
    constexpr std::size_t kFewestStrayBytes = 4;
    const std::string_view whole = head.substr(0, head.find_last_of("\n,") + 1);
    const HighBytes high(whole);
    if (!head.starts_with("\xef\xbb\xbf") && high.stray >= kFewestStrayBytes && high.lookChinese() &&
        convertedFrom(kChinese, whole))
        return {{kChinese, 1, 0}};
    return {};
}

Result<std::unique_ptr<ByteSource>> openJudged(const std::filesystem::path& path, std::int64_t headBytes,
                                               Checkpoints* record)
{
    auto source = ByteSource::open(path);
    if (!source)
        return source;
    const std::int64_t mostBytes = (*source)->isDirect() ? (*source)->file().stamp().sizeBytes : headBytes;
    std::string head(static_cast<std::size_t>(std::min(headBytes, mostBytes)), '\0');
    head.resize((*source)->read(head));
    source = ByteSource::open(path, record);
    const auto encoding = encodingOf(head);
    if (!source || !encoding)
        return source;
    return std::make_unique<ConvertedSource>(std::move(*source), *encoding);
}

} // namespace

Result<std::unique_ptr<ByteSource>> openUtf8(const std::filesystem::path& path)
{
    return openJudged(path, 4, nullptr); // Enough to show UTF-16, and too little for GBK.
}

Result<std::unique_ptr<ByteSource>> openUtf8OrGbk(const std::filesystem::path& path, Checkpoints* record)
{
    return openJudged(path, 64 << 10, record);
}

std::optional<std::string> fromLegacyEncoding(std::string_view text)
{
    const HighBytes high(text);
    if (auto chinese = high.lookChinese() ? convertedFrom(kChinese, text) : std::nullopt)
        return chinese;
    return high.areLegacy() && high.wellFormed == 0 ? convertedFrom("WINDOWS-1252", text) : std::nullopt;
}

} // namespace stepscope
