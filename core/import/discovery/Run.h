#pragma once

#include "core/io/File.h"
#include "core/model/RankBuilder.h"

namespace stepscope {

/// Which of the devices in some files a rank is. Devices go by the names that their importer gives them.
struct DeviceChoice {
    std::string own;                 ///< Empty: the busiest.
    std::vector<std::string> others; ///< Those that are ranks of their own, and are not read.
};

/// How to load one rank, known from file names and headers alone.
struct RankSource {
    int number = 0;
    std::string format;
    /// Every file that `import` reads. They key the cache, and their sizes are the work that progress expects.
    std::vector<std::filesystem::path> files;
    /// Reads the files, and advances the job by their sizes. A file that cannot be used becomes a diagnostic; an
    /// error means that nothing could be read. Throws only Cancelled, LimitExceeded and std::bad_alloc.
    std::function<Result<>(RankBuilder& builder, const Job& job)> import;
    /// Where the files may hold several ranks: as `import`, for one device. See openProfile().
    std::function<Result<>(const DeviceChoice& choice, RankBuilder& builder, const Job& job)> importDevice;
    std::string device; ///< The one that `import` reads, where openProfile() has chosen it.

    /// The size of the files now.
    [[nodiscard]] std::int64_t inputBytes() const
    {
        std::int64_t bytes = 0;
        for (const std::filesystem::path& file : files)
            bytes += stampOf(file).value_or(FileStamp{}).sizeBytes;
        return bytes;
    }
};

/// The ranks that one execution of a training job recorded.
struct Run {
    std::string name;
    std::filesystem::path path;    ///< A folder or file that opens this run; empty for the sample.
    std::vector<RankSource> ranks; ///< By number, which is unique. Never empty.
    std::vector<Diagnostic> diagnostics;
    std::filesystem::path archive; ///< The one that it was unpacked from, if any.
    std::filesystem::path unpackedFolder;

    /// A file as the user knows it: an unpacked one is `ARCHIVE/MEMBER`.
    [[nodiscard]] std::string shownName(const std::string& file) const
    {
        const std::string folder = pathText(unpackedFolder);
        return !folder.empty() && file.starts_with(folder) ? pathText(archive) + file.substr(folder.size()) : file;
    }
};

} // namespace stepscope
