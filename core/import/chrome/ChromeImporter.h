#pragma once

#include "core/import/chrome/Dialect.h"

namespace stepscope {

struct ChromeOptions {
    std::size_t chunkBytes = std::size_t{256} << 10;
    unsigned workers = workerCount();
    /// For a caller that chooses a device or reads several files, and settles them itself.
    DeviceTracks* devices = nullptr;
};

namespace chrome {

/// Reads little of the file. The error says why it is no Chrome trace.
[[nodiscard]] Result<ChromeHeader> peekTrace(const std::filesystem::path& path, std::span<const Dialect> dialects);

/// Reads a Chrome trace, plain or gzip, in the first of `dialects` that recognizes it; the last must take any. Several
/// files may go into one builder. Advances the job by the file's size. The result is the same for any options.
[[nodiscard]] Result<> importTrace(const std::filesystem::path& path, std::span<const Dialect> dialects,
                                   RankBuilder& builder, const Job& job, const ChromeOptions& options = {});

} // namespace chrome
} // namespace stepscope
