#pragma once

#include "core/base/FlatVector.h"
#include "core/io/File.h"

namespace stepscope {

/// Places from which a gzip file can be inflated without starting over.
struct Checkpoints {
    struct Entry {
        std::int64_t offset = 0;     ///< In the inflated bytes.
        std::int64_t fileOffset = 0; ///< In the file.
        std::uint64_t stateStart = 0;
        std::uint64_t stateSize = 0;
    };
    FlatVector<Entry> entries; ///< In ascending order.
    FlatVector<char> states;
};

/// A file's bytes in order, decompressed where it starts as gzip, zstd or xz does.
class ByteSource {
public:
    /// Checkpoints of a gzip file are added to `record`, if given, as it is read.
    [[nodiscard]] static Result<std::unique_ptr<ByteSource>> open(const std::filesystem::path& path,
                                                                  Checkpoints* record = nullptr);
    virtual ~ByteSource() = default;

    /// Fills `out` unless the bytes end first, and returns the count. Damage ends the bytes; see fault().
    [[nodiscard]] virtual std::size_t read(std::span<char> out) = 0;
    /// Makes `offset` the next byte to read.
    virtual void seek(std::int64_t offset, const Checkpoints& checkpoints) = 0;
    /// How much of the file itself was consumed, for progress.
    [[nodiscard]] virtual std::int64_t fileOffset() const = 0;
    /// Whether its bytes are the file's own, so that any thread can read them from file().
    [[nodiscard]] virtual bool isDirect() const { return false; }

    /// Why the bytes ended early; empty where they did not.
    [[nodiscard]] const Message& fault() const { return m_fault; }
    [[nodiscard]] const InputFile& file() const { return *m_file; }

protected:
    explicit ByteSource(std::shared_ptr<const InputFile> file) : m_file(std::move(file)) {}
    void setFault(Message fault) { m_fault = std::move(fault); }

private:
    std::shared_ptr<const InputFile> m_file;
    Message m_fault;
};

} // namespace stepscope
