#pragma once

#include "core/import/chrome/ChromeImporter.h"
#include "core/import/discovery/Search.h"

// A Chrome trace of any producer.
namespace stepscope {

/// See chrome::peekTrace().
[[nodiscard]] Result<ChromeHeader> peekChromeTrace(const std::filesystem::path& path);

/// See chrome::importTrace().
[[nodiscard]] Result<> importChromeTrace(const std::filesystem::path& path, RankBuilder& builder, const Job& job,
                                         const ChromeOptions& options = {});

[[nodiscard]] Result<std::vector<Capture>> findChromeTrace(const std::filesystem::path& file);

} // namespace stepscope
