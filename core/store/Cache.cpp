#include "core/store/Cache.h"

#include "core/io/DatabaseLogs.h"
#include "core/io/Decimal.h"
#include "core/io/Inflater.h"
#include "core/io/StableHash.h"
#include "core/store/RankImage.h"

#include <fmt/format.h>

#include <cstdlib>

namespace stepscope {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kImageEnding = ".rank";

std::int64_t configuredCapBytes()
{
    constexpr std::int64_t kDefaultMb = 20 << 10;
    const char* setting = std::getenv("STEPSCOPE_CACHE_MAX_MB");
    const std::int64_t megabytes = parseInteger(setting != nullptr ? setting : "").value_or(kDefaultMb);
    return std::clamp<std::int64_t>(megabytes, 0, std::int64_t{1} << 40) << 20;
}

struct CacheKey {
    std::string name;  ///< Of the rank, its paths and options, so that a changed source replaces its image.
    std::string state; ///< Also of the files' stamps and this build.
};

std::optional<CacheKey> keyOf(const RankSource& source, const std::string& options)
{
    // Any change to an importer or to the model makes another program file, so no version number can be forgotten.
    static const auto kProgram = stampOf(programPath());
    if (!kProgram || source.files.empty())
        return {};
    const auto text = [](const FileStamp& stamp) {
        return fmt::format("{} {} {}\n", stamp.sizeBytes, stamp.modifiedNs, stamp.changedNs);
    };
    std::string identity = fmt::format("{} {} {} {}\n", source.number, source.format, source.device, options);
    std::string stamps = fmt::format("Stepscope {} {} {}", STEPSCOPE_VERSION, Inflater::libraryName(), text(*kProgram));
    for (const fs::path& file : source.files) {
        const auto stamp = stampOf(file);
        if (!stamp)
            return {};
        // Diagnostics name a file as it was given, and arguments are read from where it is.
        std::error_code ignored;
        identity += pathText(file) + '\0' + pathText(fs::absolute(file, ignored)) + '\0';
        stamps += text(*stamp);
        for (const std::string_view ending : {kWriteAheadLog, kRollbackJournal}) {
            if (const auto log = logOfDatabase(file, ending))
                stamps += text(stampOf(*log).value_or(FileStamp{}));
        }
    }
    return CacheKey{fmt::format("{:016x}{}", stableHash(identity), kImageEnding), stamps + identity + '\n'};
}

std::int64_t sizeOnDisk(const fs::directory_entry& entry)
{
    std::error_code error;
    const auto sizeOf = [](const fs::directory_entry& file) {
        std::error_code ignored;
        const std::uintmax_t size = file.is_regular_file(ignored) ? file.file_size(ignored) : 0;
        return ignored ? 0 : static_cast<std::int64_t>(size);
    };
    std::int64_t bytes = sizeOf(entry);
    for (fs::recursive_directory_iterator inner(entry.path(), error); !error && inner != end(inner);
         inner.increment(error))
        bytes += sizeOf(*inner);
    return bytes;
}

} // namespace

Cache::Cache() : Cache(cacheFolder(), configuredCapBytes()) {}

Cache::Cache(fs::path folder, std::int64_t capBytes) : m_folder(std::move(folder)), m_capBytes(capBytes) {}

Result<RankPtr> Cache::loadOr(const RankSource& source, const std::function<Result<RankPtr>()>& import, const Job& job,
                              const std::string& variant) const
{
    const auto key = keyOf(source, job.encoding() + variant);
    if (!key)
        return import();
    const fs::path path = m_folder / "ranks" / key->name;
    if (const auto file = InputFile::open(path)) {
        if (RankPtr rank = mapRankImage(**file, key->state, job)) {
            std::error_code ignored;
            fs::last_write_time(path, fs::file_time_type::clock::now(), ignored);
            job.advance(source.inputBytes());
            return rank;
        }
    }
    auto rank = import();
    // A profiler may still be writing the files.
    if (rank && keyOf(source, job.encoding() + variant).value_or(CacheKey{}).state == key->state)
        store(**rank, key->state, path, job);
    return rank;
}

void Cache::store(const Rank& rank, const std::string& key, const fs::path& path, const Job& job) const
{
    const auto bytes = static_cast<std::int64_t>(rank.memoryBytes());
    if (bytes > m_capBytes || !createPrivateFolder(path.parent_path()))
        return;
    // Listing the folder for each of a thousand small ranks would take longer than loading them.
    static std::atomic<std::int64_t> uncountedBytes = INT64_MAX / 2; // The first store always lists it.
    uncountedBytes += bytes;
    if (uncountedBytes > m_capBytes / 1024) {
        uncountedBytes = 0;
        makeRoom(bytes);
    }
    if (const auto file = AtomicFile::create(path)) {
        writeRankImage(rank, key, **file, job);
        static_cast<void>((*file)->commit(AtomicFile::Durability::Disposable));
    }
}

void Cache::makeRoom(std::int64_t bytes) const
{
    const std::vector<Entry> all = entries();
    for (const Entry& entry : all)
        bytes += entry.sizeBytes;
    const auto anHourAgo = fs::file_time_type::clock::now() - std::chrono::hours(1);
    for (const Entry& entry : all) {
        // What is being written, and an archive that was just unpacked, are still in use.
        const bool isPartial = entry.path.extension() == kPartialSuffix;
        const bool isInUse = entry.path.extension() != kImageEnding && entry.lastUse > anHourAgo;
        if (!isInUse && (isPartial || bytes > m_capBytes)) {
            std::error_code ignored;
            fs::remove_all(entry.path, ignored);
            bytes -= entry.sizeBytes;
        }
    }
}

std::vector<Cache::Entry> Cache::entries() const
{
    std::vector<Entry> all;
    for (const std::string_view part : {"ranks", "archives"}) {
        std::error_code error;
        for (fs::directory_iterator entry(m_folder / part, error); !error && entry != end(entry);
             entry.increment(error)) {
            // The folder can be set to one that holds other things, so only names of our own making count.
            constexpr std::size_t kKeyDigits = 16;
            const std::string name = entry->path().filename().string();
            const bool isKeyed = name.size() >= kKeyDigits && name.find_first_not_of("0123456789abcdef") >= kKeyDigits;
            std::error_code ignored;
            if (isKeyed || (name.starts_with(".stepscope-") && name.ends_with(kPartialSuffix)))
                all.push_back({entry->path(), sizeOnDisk(*entry), entry->last_write_time(ignored)});
        }
    }
    std::ranges::sort(all, {}, &Entry::lastUse);
    return all;
}

Result<> Cache::clear() const
{
    for (const Entry& entry : entries()) {
        std::error_code error;
        fs::remove_all(entry.path, error);
        if (error)
            return failure(entry.path, msg("It cannot be removed: %1.", error.message()));
    }
    return {};
}

} // namespace stepscope
