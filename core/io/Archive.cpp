#include "core/io/Archive.h"

#include "core/base/Limits.h"
#include "core/base/Text.h"
#include "core/base/Time.h"
#include "core/io/ArchiveInput.h"
#include "core/io/ByteSource.h"
#include "core/io/Encoding.h"
#include "core/io/StableHash.h"
#include "core/io/TextReader.h"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include <array>
#include <clocale>
#include <random>

namespace stepscope {
namespace {

/// Creating a file costs far more than reading its header, so the members are counted once this many are unpacked.
constexpr std::int64_t kMembersBeforeCounting = 10'000;
/// What a file or a folder takes on a disk, however small it is.
constexpr std::int64_t kEntryBytes = 4096;

/// Has libarchive give names in UTF-8 on this thread, whatever the user's locale is.
class Utf8Locale {
public:
    Utf8Locale() : m_locale(create()), m_before(uselocale(m_locale)) {}
    Utf8Locale(const Utf8Locale&) = delete;
    Utf8Locale& operator=(const Utf8Locale&) = delete;
    ~Utf8Locale()
    {
        uselocale(m_before);
        if (m_locale != locale_t{})
            freelocale(m_locale);
    }

private:
    static locale_t create()
    {
        const locale_t neutral = newlocale(LC_CTYPE_MASK, "C.UTF-8", {}); // CentOS 7 lacks it.
        return neutral != locale_t{} ? neutral : newlocale(LC_CTYPE_MASK, "en_US.UTF-8", {});
    }

    locale_t m_locale;
    locale_t m_before;
};

/// Windows writes names in its own encoding, and with backslashes. The first such name settles `legacyEncoding`, so
/// that a folder is spelled the same in all its members.
std::string memberName(archive_entry* entry, std::string& legacyEncoding)
{
    const char* stored = archive_entry_pathname(entry);
    std::string name = stored != nullptr ? stored : "";
    if (!isUtf8(name)) {
        TextDecoder decoder(legacyEncoding, "windows-1252");
        decoder.decode(name);
        legacyEncoding = decoder.encoding();
    }
    std::ranges::replace(name, '\\', '/');
    return name;
}

/// A member's name as a path that stays below the folder it is joined to; empty where it would not.
std::filesystem::path containedPath(std::string name)
{
    std::ranges::replace(name, ':', '_');
    constexpr std::size_t kMostLevels = 64;
    const auto parts = split(name, '/');
    std::filesystem::path path;
    for (const std::string_view part : parts) {
        if (part == ".." || parts.size() > kMostLevels)
            return {};
        if (!part.empty() && part != ".")
            path /= part;
    }
    return path;
}

/// False where a name is too long for a file system, or an earlier member stands in its way.
bool isUsableName(std::filesystem::path path, const std::filesystem::path& inside)
{
    constexpr std::size_t kLongestName = 255;
    constexpr std::size_t kLongestPath = 3000;
    std::error_code error;
    for (const std::filesystem::path& part : inside) {
        if (is_regular_file(path, error) || part.native().size() > kLongestName)
            return false;
        path /= part;
    }
    return path.native().size() <= kLongestPath && !is_directory(path, error);
}

/// Stops at damage, and where more than `roomBytes` would be inflated: unpacking reports both.
bool hasTooManyMembers(const std::filesystem::path& path, std::int64_t roomBytes, const Job& job)
{
    const auto input = ArchiveInput::open(path);
    if (!input)
        return false;
    archive* reader = (*input)->reader();
    archive_entry* entry = nullptr;
    for (std::int64_t members = 0; members <= limits::kArchiveMembers; ++members) {
        job.check();
        const int status = archive_read_next_header(reader, &entry);
        if ((status != ARCHIVE_OK && status != ARCHIVE_WARN) ||
            archive_entry_size(entry) > roomBytes - archive_filter_bytes(reader, 0))
            return false;
    }
    return true;
}

class Unpacker {
public:
    Unpacker(std::filesystem::path path, std::int64_t sizeBytes, Job job)
        : m_path(std::move(path)), m_job(std::move(job)),
          m_roomBytes(limits::kInflatedGraceBytes + sizeBytes * limits::kInflationRatio)
    {
        m_job.expect(sizeBytes);
    }

    Result<> unpackInto(const std::filesystem::path& folder)
    {
        auto input = ArchiveInput::open(m_path);
        if (!input)
            return failure(input.error());
        m_input = std::move(*input);
        const std::int64_t wholeRoomBytes = m_roomBytes;
        archive_entry* entry = nullptr;
        int status = ARCHIVE_OK;
        for (std::int64_t members = 0; (status = nextHeader(entry)) != ARCHIVE_EOF; ++members) {
            if (status < ARCHIVE_WARN)
                break;
            if (members == limits::kArchiveMembers ||
                (members == kMembersBeforeCounting && hasTooManyMembers(m_path, wholeRoomBytes, m_job)))
                return failure(m_path, msg("The archive has more than %1 members.", limits::kArchiveMembers));
            if (auto unpacked = unpackMember(entry, folder); !unpacked)
                return unpacked;
        }
        if (status != ARCHIVE_EOF && m_written == 0)
            return failure(m_path, damage());
        if (status != ARCHIVE_EOF)
            m_diagnostics.warn("damaged-archive", m_path, damage());
        else if (Message fault = m_input->finish(m_job); !fault.empty())
            m_diagnostics.warn("damaged-archive", m_path, std::move(fault));
        return {};
    }

    [[nodiscard]] const std::vector<Diagnostic>& diagnostics() const { return m_diagnostics.all(); }

private:
    [[nodiscard]] archive* reader() const { return m_input->reader(); }
    [[nodiscard]] Message damage() const { return m_input->damage(); }

    /// Passes over a damaged header and its member's data, which libarchive does a block at a time.
    int nextHeader(archive_entry*& entry)
    {
        int status = archive_read_next_header(reader(), &entry);
        if (status == ARCHIVE_RETRY)
            m_diagnostics.warn("damaged-archive", m_path,
                               msg("The header at byte %1 of the archive is damaged, and its member is lost.",
                                   archive_read_header_position(reader())));
        for (; status == ARCHIVE_RETRY; status = archive_read_next_header(reader(), &entry))
            m_job.check();
        return status;
    }

    Result<> unpackMember(archive_entry* entry, const std::filesystem::path& folder)
    {
        m_job.check();
        const std::string name = memberName(entry, m_nameEncoding);
        if (archive_entry_filetype(entry) == AE_IFDIR || name.ends_with('/'))
            return {};
        const std::filesystem::path inside = containedPath(name);
        const auto skip = [&](Message message) -> Result<> {
            m_diagnostics.warn("skipped-member", m_path, std::move(message));
            return {};
        };
        if (archive_entry_filetype(entry) != AE_IFREG || archive_entry_hardlink(entry) != nullptr)
            return skip(msg("The member “%1” is a link or a special file, and was skipped.", excerpt(name)));
        if (inside.empty())
            return skip(msg("The member “%1” would lie outside the archive, and was skipped.", excerpt(name)));

        const std::filesystem::path target = folder / inside;
        std::error_code error;
        const bool newFolder = !exists(target.parent_path(), error);
        m_roomBytes -= kEntryBytes * (newFolder ? std::distance(inside.begin(), inside.end()) : 1);
        if (!isUsableName(folder, inside))
            return skip(msg("The member “%1” cannot be unpacked under its name, and was skipped.", excerpt(name)));
        auto file = createPrivateFolder(target.parent_path()).and_then([&] { return AtomicFile::create(target); });
        if (!file)
            return failure(file.error());
        if (auto copied = copyData(name, **file); !copied)
            return copied;
        ++m_written;
        return (*file)->commit(AtomicFile::Durability::Disposable);
    }

    /// By blocks, since archive_read_data() drops what it has read when it meets damage.
    Result<> copyData(std::string_view name, AtomicFile& file)
    {
        std::int64_t written = 0;
        int status = ARCHIVE_OK;
        while (status == ARCHIVE_OK && !file.failed()) {
            m_job.check();
            const void* data = nullptr;
            std::size_t size = 0;
            la_int64_t offset = written;
            status = archive_read_data_block(reader(), &data, &size, &offset);
            if (status < ARCHIVE_OK)
                m_diagnostics.warn("damaged-archive", m_path,
                                   msg("%1 It is the member “%2”.", damage(), excerpt(name)));
            if (status < ARCHIVE_WARN)
                break;
            const std::int64_t holeBytes = std::clamp<std::int64_t>(saturatingAdd(offset, -written), 0, kMaxTimeNs);
            m_roomBytes -= holeBytes + static_cast<std::int64_t>(size);
            if (m_roomBytes < 0)
                return failure(m_path,
                               msg("The archive expands to more than %1 times its size.", limits::kInflationRatio));
            for (std::int64_t left = holeBytes; left > 0; left -= kEntryBytes) // Of a sparse file.
                file.write(std::string(static_cast<std::size_t>(std::min(left, kEntryBytes)), '\0'));
            file.write({static_cast<const char*>(data), size});
            written += holeBytes + static_cast<std::int64_t>(size);
            const std::int64_t readBytes = m_input->fileOffset();
            m_job.advance(readBytes - std::exchange(m_reportedBytes, readBytes));
        }
        return {};
    }

    Utf8Locale m_locale;
    std::filesystem::path m_path;
    Job m_job;
    std::int64_t m_roomBytes;
    std::unique_ptr<ArchiveInput> m_input;
    Diagnostics m_diagnostics;
    std::string m_nameEncoding;
    std::int64_t m_written = 0;
    std::int64_t m_reportedBytes = 0;
};

/// Holds the number of an unpacked archive's files, since a cleaner of old files or a kill can remove only some.
constexpr std::string_view kFileCountName = ".stepscope-files";

std::string fileCountOf(const std::filesystem::path& folder)
{
    std::int64_t count = 0;
    std::error_code error;
    for (std::filesystem::recursive_directory_iterator entry(folder, error); !error && entry != end(entry);
         entry.increment(error))
        count += entry->is_regular_file(error) && entry->path().filename() != kFileCountName ? 1 : 0;
    return std::to_string(count);
}

/// Removes the folder where it is not whole.
bool keepIfWhole(const std::filesystem::path& folder)
{
    std::error_code ignored;
    if (!is_directory(folder, ignored))
        return false;
    if (readFile(folder / kFileCountName).value_or("") == fileCountOf(folder)) {
        last_write_time(folder, std::filesystem::file_time_type::clock::now(), ignored); // For the cache's cap.
        return true;
    }
    remove_all(folder, ignored);
    return false;
}

/// Removes a folder, unless it was renamed first.
struct FolderRemover {
    std::filesystem::path folder;

    ~FolderRemover()
    {
        std::error_code ignored;
        remove_all(folder, ignored);
    }
};

} // namespace

bool isArchive(const std::filesystem::path& path)
{
    const auto source = ByteSource::open(path);
    constexpr std::size_t kTarMagicAt = 257;
    std::array<char, kTarMagicAt + 5> start{};
    const std::string_view head(start.data(), source ? (*source)->read(start) : 0);
    return head.starts_with("PK\3\4") || head.starts_with("PK\5\6") ||
           (head.size() == start.size() && head.ends_with("ustar"));
}

Result<UnpackedArchive> unpackArchive(const std::filesystem::path& path, const Job& job)
{
    const auto stamp = stampOf(path);
    if (!stamp)
        return failure(stamp.error());
    const std::string identity = fmt::format("{} {} {} {}", pathText(std::filesystem::absolute(path)), stamp->sizeBytes,
                                             stamp->modifiedNs, stamp->changedNs);
    const std::string key = fmt::format("{:016x}", stableHash(identity));
    const std::filesystem::path archives = cacheFolder() / "archives";
    std::error_code error;
    if (keepIfWhole(archives / key))
        return UnpackedArchive{archives / key};

    const FolderRemover partial{archives / fmt::format("{}.{:x}{}", key, std::random_device()(), kPartialSuffix)};
    if (const auto created = createPrivateFolder(partial.folder); !created)
        return failure(path,
                       msg("It is unpacked in the cache; STEPSCOPE_CACHE_DIR can name another folder for that. %1",
                           Error{pathText(archives), created.error().cause}.text()));
    Unpacker unpacker(path, stamp->sizeBytes, job);
    const auto done = unpacker.unpackInto(partial.folder).and_then([&] {
        return writeFileAtomically(partial.folder / kFileCountName, fileCountOf(partial.folder));
    });
    if (!done)
        return failure(done.error());
    // An archive with faults goes under another name, so that it is read again, and they are reported each time.
    const std::filesystem::path folder = archives / (unpacker.diagnostics().empty() ? key : key + "-faulty");
    if (!keepIfWhole(folder))
        rename(partial.folder, folder, error);
    if (std::error_code ignored; error && !is_directory(folder, ignored)) // Otherwise another process was first.
        return failure(folder, msg("It cannot be written: %1.", error.message()));
    return UnpackedArchive{folder, unpacker.diagnostics()};
}

} // namespace stepscope
