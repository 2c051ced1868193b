#pragma once

#include "core/import/discovery/Search.h"

namespace stepscope {

/// The key under which rocprofv3 writes everything.
inline constexpr std::string_view kRocprofKey = "rocprofiler-sdk-tool";

/// A folder's `*_results.json`, of which rocprofv3 writes one for each process.
[[nodiscard]] std::vector<Capture> findRocprofResults(const Folder& folder, Search& search);
/// One such file of any name.
[[nodiscard]] Result<std::vector<Capture>> findRocprofResult(const std::filesystem::path& file);

[[nodiscard]] Result<> importRocprof(const std::filesystem::path& file, const DeviceChoice& choice,
                                     RankBuilder& builder, const Job& job);

} // namespace stepscope
