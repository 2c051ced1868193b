#pragma once

#include "core/import/discovery/Search.h"

namespace stepscope {

/// One rank for each device with work in a folder's `*.xplane.pb` files, of which each host writes one.
[[nodiscard]] std::vector<Capture> findXPlanes(const Folder& folder, Search& search);
/// The same for one file of any name.
[[nodiscard]] Result<std::vector<Capture>> findXPlane(const std::filesystem::path& file);

namespace xplane {

inline constexpr std::string_view kEnvironmentPlane = "Task Environment";

/// N of a plane named `/device:GPU:N` or `/device:TPU:N`.
[[nodiscard]] std::optional<int> deviceOfPlane(std::string_view name);
/// Reads the host's planes, and the one named `devicePlane` unless that is empty.
[[nodiscard]] Result<> importSpace(const std::filesystem::path& file, const std::string& devicePlane,
                                   RankBuilder& builder, const Job& job);

} // namespace xplane
} // namespace stepscope
