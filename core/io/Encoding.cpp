#include "core/io/Encoding.h"

#include "core/base/Text.h"

#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>

#include <algorithm>

namespace stepscope {
namespace {

/// An encoding that profiles come in. ICU knows many more, and a short text fits several of those by chance.
struct ExpectedEncoding {
    std::string_view detected;
    const char* readAs;
    int leastConfidence = 1;
};

/// ICU gives UTF-16 some confidence for any bytes.
constexpr ExpectedEncoding kExpectedEncodings[] = {
    {"UTF-8", "UTF-8"},     {"UTF-16LE", "UTF-16LE", 50},   {"UTF-16BE", "UTF-16BE", 50},
    {"GB18030", "GB18030"}, {"ISO-8859-1", "windows-1252"}, {"windows-1252", "windows-1252"},
};

/// What ICU is shown of a block: the words that are not ASCII. Shown everything, it takes the English keys and headings
/// for proof of Latin-1, in ASCII and GBK files too. Empty where the block says nothing of its encoding.
std::string detectorSample(std::string_view bytes, bool isAtStart)
{
    constexpr std::size_t kSampleBytes = 4 << 10;
    constexpr std::size_t kLongestWord = 64;
    // The zeros of UTF-16 lie between the letters, so it cannot be cut into words.
    if (isAtStart && bytes.substr(0, 2).find('\0') != std::string_view::npos)
        return std::string(bytes.substr(0, kSampleBytes));
    if (isAscii(bytes))
        return {};
    std::string words;
    while (!bytes.empty() && words.size() < kSampleBytes) {
        const std::string_view next = bytes.substr(0, kLongestWord);
        const std::string_view word = next.substr(0, next.find_first_of(" \t\r\n,;\"/_", 1));
        if (!isAscii(word))
            words += word;
        bytes.remove_prefix(word.size());
    }
    // ICU is sure of UTF-8 only from four characters on.
    words += ' ';
    return words.size() < kSampleBytes / 4 ? words + words + words + words : words;
}

/// ICU's answer, or empty where the block is plain ASCII.
std::string detectEncoding(std::string_view bytes, bool isAtStart, const char* unrecognised)
{
    UErrorCode status = U_ZERO_ERROR;
    const std::string_view mark = bytes.substr(0, isAtStart ? 4 : 0);
    if (const char* marked = ucnv_detectUnicodeSignature(mark.data(), static_cast<int>(mark.size()), nullptr, &status))
        return marked;
    const std::string sample = detectorSample(bytes, isAtStart);
    if (sample.empty())
        return {};
    const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
    ucsdet_setText(detector.getAlias(), sample.data(), static_cast<int>(sample.size()), &status);
    int count = 0;
    const UCharsetMatch** bestFirst = ucsdet_detectAll(detector.getAlias(), &count, &status);
    if (status == U_MEMORY_ALLOCATION_ERROR)
        throw std::bad_alloc();
    for (const UCharsetMatch* match : std::span(bestFirst, static_cast<std::size_t>(count))) {
        for (const ExpectedEncoding& expected : kExpectedEncodings) {
            if (expected.detected == ucsdet_getName(match, &status) &&
                ucsdet_getConfidence(match, &status) >= expected.leastConfidence)
                return expected.readAs;
        }
    }
    return unrecognised;
}

class DecodedSource final : public ByteSource {
public:
    DecodedSource(std::unique_ptr<ByteSource> inner, const std::string& encoding)
        : ByteSource(std::shared_ptr<const InputFile>(std::shared_ptr<void>(), &inner->file())),
          m_inner(std::move(inner)), m_next{.decoder = TextDecoder(encoding)}, m_blocks{m_next}
    {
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
        const BlockStart& known =
            *std::prev(std::ranges::upper_bound(m_blocks, std::max<std::int64_t>(offset, 0), {}, &BlockStart::offset));
        if (offset < m_next.offset - std::ssize(m_text) || known.offset > m_next.offset) {
            m_inner->seek(known.innerOffset, checkpoints);
            m_next = BlockStart(known);
            m_text.clear();
        }
        while (m_next.offset < offset && decodeBlock()) {
        }
        m_taken = m_text.size() - std::clamp<std::int64_t>(m_next.offset - offset, 0, std::ssize(m_text));
    }

    [[nodiscard]] std::int64_t fileOffset() const override { return m_inner->fileOffset(); }

private:
    struct BlockStart {
        std::int64_t offset = 0;
        std::int64_t innerOffset = 0;
        TextDecoder decoder; ///< It may hold the start of a character that the block before ended in.
    };

    bool decodeBlock()
    {
        constexpr std::size_t kDecodedBlockBytes = 1 << 16;
        if (m_next.offset > m_blocks.back().offset)
            m_blocks.push_back(m_next);
        m_text.resize(kDecodedBlockBytes);
        m_text.resize(m_inner->read(m_text));
        setFault(m_inner->fault());
        m_next.innerOffset += std::ssize(m_text);
        m_next.decoder.decode(m_text);
        m_next.offset += std::ssize(m_text);
        m_taken = 0;
        return !m_text.empty();
    }

    std::unique_ptr<ByteSource> m_inner;
    BlockStart m_next;
    std::vector<BlockStart> m_blocks; ///< Those met so far, so that a seek decodes only one.
    std::string m_text;
    std::size_t m_taken = 0;
};

} // namespace

bool isKnownEncoding(const std::string& name)
{
    UErrorCode status = U_ZERO_ERROR;
    return !name.empty() && icu::LocalUConverterPointer(ucnv_open(name.c_str(), &status)).isValid();
}

void TextDecoder::Closer::operator()(UConverter* converter) const
{
    ucnv_close(converter);
}

TextDecoder::TextDecoder(const std::string& encoding, const char* unrecognised) : m_unrecognised(unrecognised)
{
    use(encoding);
}

TextDecoder::TextDecoder(const TextDecoder& other)
    : m_encoding(other.m_encoding), m_unrecognised(other.m_unrecognised), m_isAtStart(other.m_isAtStart)
{
    if (!other.m_converter)
        return;
    UErrorCode status = U_ZERO_ERROR;
    m_converter.reset(ucnv_clone(other.m_converter.get(), &status));
    if (!m_converter)
        throw std::bad_alloc();
}

void TextDecoder::use(const std::string& encoding)
{
    m_encoding = encoding;
    if (encoding.empty() || ucnv_compareNames(encoding.c_str(), "UTF-8") == 0)
        return;
    UErrorCode status = U_ZERO_ERROR;
    m_converter.reset(ucnv_open(encoding.c_str(), &status));
    if (!m_converter)
        throw std::bad_alloc();
}

void TextDecoder::decode(std::string& text, std::size_t start)
{
    const std::string_view bytes = std::string_view(text).substr(start);
    if (m_encoding.empty())
        use(detectEncoding(bytes, m_isAtStart, m_unrecognised));
    m_isAtStart = false;
    if (!m_converter)
        return;

    // No byte gives more than two units; the rest is for a character that the block before began.
    std::u16string units(2 * bytes.size() + 16, u'\0');
    const char* from = bytes.data();
    char16_t* to = units.data();
    UErrorCode status = U_ZERO_ERROR;
    ucnv_toUnicode(m_converter.get(), &to, to + units.size(), &from, from + bytes.size(), nullptr, false, &status);
    text.resize(start);
    icu::UnicodeString(false, units.data(), static_cast<int>(to - units.data())).toUTF8String(text);
}

std::string encodingFrom(const std::filesystem::path& path, std::int64_t offset)
{
    TextDecoder decoder;
    if (const auto source = ByteSource::open(path)) {
        (*source)->seek(offset, {});
        std::string block(std::size_t{1} << 20, '\0');
        block.resize((*source)->read(block));
        decoder.decode(block);
    }
    return decoder.encoding();
}

Result<OpenedText> openText(const std::filesystem::path& path, const TextOptions& options)
{
    TextDecoder decoder(options.encoding);
    if (options.encoding.empty()) {
        const auto start = ByteSource::open(path);
        if (!start)
            return failure(start.error());
        std::string head(static_cast<std::size_t>(options.headBytes), '\0');
        head.resize((*start)->read(head));
        decoder.decode(head);
    }
    auto source = ByteSource::open(path, options.record);
    if (!source)
        return failure(source.error());
    if (decoder.converts())
        *source = std::make_unique<DecodedSource>(std::move(*source), decoder.encoding());
    return OpenedText{.source = std::move(*source), .encoding = decoder.encoding()};
}

} // namespace stepscope
