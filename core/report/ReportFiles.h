#pragma once

#include "core/report/Document.h"

#include <span>

namespace stepscope::report {

/// Pictures beyond this many bytes are left out. With the bounds on its text, a report stays under 5 MB.
inline constexpr std::size_t kMostPictureBytes = 2'000'000;

/// Whether the name ends in `.html`, `.htm` or `.md`.
[[nodiscard]] bool isReportName(const std::filesystem::path& path);

struct Written {
    std::int64_t sizeBytes = 0; ///< Of all its files.
    std::int64_t timelinePictures = 0;
};

/// As Markdown with its pictures beside it where the name ends in `.md`, and otherwise as HTML. It writes nothing where
/// one of its files would replace a part of a profile, such as one of `inputs`.
[[nodiscard]] Result<Written> writeReport(Document document, const std::filesystem::path& path,
                                          std::span<const std::filesystem::path> inputs);

} // namespace stepscope::report
