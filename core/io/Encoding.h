#pragma once

#include "core/io/ByteSource.h"

struct UConverter;

namespace stepscope {

/// Whether ICU has an encoding of this name, such as `GBK`, `latin1` or `UTF-16LE`.
[[nodiscard]] bool isKnownEncoding(const std::string& name);

/// Turns the bytes of one file into UTF-8, block by block, with ICU. Unless the encoding is named, ICU detects it once,
/// in the first block that is not plain ASCII. UTF-8 passes unchecked and at no cost. A copy goes on from the same
/// point in the file.
class TextDecoder {
public:
    /// `encoding` is empty or known. `unrecognised` is that of a file for which ICU has no answer.
    explicit TextDecoder(const std::string& encoding = {}, const char* unrecognised = "UTF-8");
    TextDecoder(const TextDecoder& other);
    TextDecoder(TextDecoder&&) = default;
    TextDecoder& operator=(TextDecoder&&) = default;

    /// Decodes the file's next bytes, which are those of `text` from `start` on, in place. A character may span two
    /// blocks. A bad one becomes U+FFFD.
    void decode(std::string& text, std::size_t start = 0);

    /// Of the blocks so far.
    [[nodiscard]] std::string encoding() const { return m_encoding.empty() ? "UTF-8" : m_encoding; }
    [[nodiscard]] bool converts() const { return m_converter != nullptr; }

private:
    struct Closer {
        void operator()(UConverter* converter) const;
    };

    void use(const std::string& encoding);

    std::string m_encoding; ///< Empty while all was ASCII.
    const char* m_unrecognised;
    std::unique_ptr<UConverter, Closer> m_converter;
    bool m_isAtStart = true;
};

struct TextOptions {
    std::string encoding; ///< Empty: ICU detects it in the first `headBytes`.
    std::int64_t headBytes = 64 << 10;
    Checkpoints* record = nullptr; ///< As for ByteSource::open().
};

struct OpenedText {
    /// UTF-8, whose bytes the offsets count. It is the file's own source where nothing needs converting.
    std::unique_ptr<ByteSource> source;
    std::string encoding;
};

/// What ICU detects from `offset` on, in a file whose start said nothing.
[[nodiscard]] std::string encodingFrom(const std::filesystem::path& path, std::int64_t offset);

/// Opens a text for a reader that seeks or reads in parallel, and so must know the encoding beforehand.
[[nodiscard]] Result<OpenedText> openText(const std::filesystem::path& path, const TextOptions& options);

} // namespace stepscope
