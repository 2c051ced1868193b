#pragma once

#include "core/import/discovery/Run.h"

namespace stepscope {

/// Images of imported ranks, and unpacked archives, in the user's cache folder. Anything there can be deleted at any
/// moment, and no failure to read or write it is an error. Safe across threads and processes.
class Cache {
public:
    /// In cacheFolder(), capped by `STEPSCOPE_CACHE_MAX_MB` or else at 20 GiB.
    Cache();
    Cache(std::filesystem::path folder, std::int64_t capBytes);

    /// The stored rank if its files and the job's encoding are unchanged, and otherwise what `import` gives, which is
    /// then stored.
    /// `variant` tells apart imports of the same files with different options.
    [[nodiscard]] Result<RankPtr> loadOr(const RankSource& source, const std::function<Result<RankPtr>()>& import,
                                         const Job& job, const std::string& variant = {}) const;

    struct Entry {
        std::filesystem::path path;
        std::int64_t sizeBytes = 0;
        std::filesystem::file_time_type lastUse;
    };
    /// The least recently used first.
    [[nodiscard]] std::vector<Entry> entries() const;
    /// Removes the least recently used entries until `bytes` more fit under the cap, but none that is in use.
    void makeRoom(std::int64_t bytes) const;
    /// Removes only what entries() lists.
    [[nodiscard]] Result<> clear() const;

    [[nodiscard]] const std::filesystem::path& folder() const { return m_folder; }
    [[nodiscard]] std::int64_t capBytes() const { return m_capBytes; }

private:
    void store(const Rank& rank, const std::string& key, const std::filesystem::path& path, const Job& job) const;

    std::filesystem::path m_folder;
    std::int64_t m_capBytes;
};

} // namespace stepscope
