#pragma once

#include "core/model/RankBuilder.h"

namespace stepscope {

/// What the start and end of a file tell.
struct ChromeHeader {
    /// From Kineto's `distributedInfo`, or several from an export of Stepscope. Empty where it names none.
    std::vector<int> ranks;
    std::optional<int> worldSize;
    std::string format; ///< `kineto`, `ascend`, `stepscope` or `chrome`; the import may refine it.
};

/// Reads little of the file. The error says why it is no Chrome trace.
[[nodiscard]] Result<ChromeHeader> peekChromeTrace(const std::filesystem::path& path);

struct ChromeOptions {
    std::size_t chunkBytes = std::size_t{256} << 10;
    unsigned workers = workerCount();
};

/// Reads a Chrome trace, plain or gzip, with the roles, links, steps and memory events of its producer: Kineto,
/// Ascend (`trace_view.json` and msprof), MindSpore's display file, or an export of Stepscope, of which it takes the
/// builder's rank. Several files may go into one builder: their tracks merge by name. Advances the job by the file's
/// size. The result is the same for any options.
[[nodiscard]] Result<> importChromeTrace(const std::filesystem::path& path, RankBuilder& builder, const Job& job,
                                         const ChromeOptions& options = {});

} // namespace stepscope
