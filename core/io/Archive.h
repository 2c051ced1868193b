#pragma once

#include "core/base/Diagnostics.h"
#include "core/base/Job.h"

namespace stepscope {

/// Whether a file is a zip or a tar, plain or compressed, by its content.
[[nodiscard]] bool isArchive(const std::filesystem::path& path);

struct UnpackedArchive {
    std::filesystem::path folder;
    std::vector<Diagnostic> diagnostics;
};

/// Unpacks an archive into `archives/KEY` in the cache folder, unless it is there already. That folder appears whole
/// or not at all. Only regular members are written, and only inside it; others are reported. A cut archive gives what
/// it holds. Throws Cancelled.
[[nodiscard]] Result<UnpackedArchive> unpackArchive(const std::filesystem::path& path, const Job& job = {});

} // namespace stepscope
