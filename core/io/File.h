#pragma once

#include "core/base/Result.h"

#include <cstdint>
#include <memory>
#include <span>

namespace stepscope {

/// Tells whether a file is still the one that was read.
struct FileStamp {
    std::int64_t sizeBytes = 0;
    std::int64_t modifiedNs = 0;
    std::int64_t changedNs = 0; ///< Moves on every write, even where a tool sets the modification time back.

    bool operator==(const FileStamp&) const = default;
};

[[nodiscard]] Result<FileStamp> stampOf(const std::filesystem::path& path);

/// A regular file, open for reading. Opening a pipe or a device fails and never blocks.
class InputFile {
public:
    [[nodiscard]] static Result<std::shared_ptr<const InputFile>> open(const std::filesystem::path& path);
    InputFile(std::filesystem::path path, int descriptor);
    InputFile(const InputFile&) = delete;
    InputFile& operator=(const InputFile&) = delete;
    ~InputFile();

    [[nodiscard]] const std::filesystem::path& path() const { return m_path; }
    /// As it was when the file was opened.
    [[nodiscard]] const FileStamp& stamp() const { return m_stamp; }
    /// Fills `out` unless the file ends first, and returns the count. Safe from any thread.
    [[nodiscard]] Result<std::size_t> readAt(std::int64_t offset, std::span<char> out) const;
    /// The whole file, read-only, for as long as the pointer lives. It is a copy until allowMappedFiles() is called.
    /// Another user's file is refused.
    [[nodiscard]] Result<std::shared_ptr<const char>> map() const;

private:
    std::filesystem::path m_path;
    int m_descriptor;
    FileStamp m_stamp;
};

/// The first `mostBytes` of a file, as they are.
[[nodiscard]] Result<std::string> readFile(const std::filesystem::path& path, std::size_t mostBytes = SIZE_MAX);

/// Writes a file that only its owner can read, and that replaces an earlier one whole or not at all.
class AtomicFile {
public:
    /// Whether commit() waits until the data is on the disk.
    enum class Durability { Synced, Disposable };

    [[nodiscard]] static Result<std::unique_ptr<AtomicFile>> create(const std::filesystem::path& path);
    AtomicFile(std::filesystem::path path, std::filesystem::path temporary, int descriptor);
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;
    /// Discards what was not committed.
    ~AtomicFile();

    /// Unbuffered. After a failure it does nothing, and commit() reports the cause.
    void write(std::string_view bytes);
    [[nodiscard]] bool failed() const { return m_errorNumber != 0; }
    [[nodiscard]] Result<> commit(Durability durability = Durability::Synced);

private:
    std::filesystem::path m_path;
    std::filesystem::path m_temporary;
    int m_descriptor;
    int m_errorNumber = 0;
};

/// The ending of an AtomicFile's temporary name, which a killed process leaves behind.
inline constexpr std::string_view kPartialSuffix = ".partial";

[[nodiscard]] Result<> writeFileAtomically(const std::filesystem::path& path, std::string_view bytes);
/// Creates a folder and its missing parents, for their owner alone.
[[nodiscard]] Result<> createPrivateFolder(const std::filesystem::path& path);

/// `STEPSCOPE_CACHE_DIR`, or `stepscope` in the user's cache folder. Not created here.
[[nodiscard]] std::filesystem::path cacheFolder();
[[nodiscard]] std::int64_t physicalMemoryBytes();
/// The file of the running program.
[[nodiscard]] std::filesystem::path programPath();

} // namespace stepscope
