#pragma once

#include <filesystem>
#include <optional>
#include <span>

namespace stepscope {

/// Where the window stores notes, as `KEY.json`: `stepscope/notes` in the user's data folder. Not created here.
[[nodiscard]] std::filesystem::path notesFolder();
/// The file there of the first of `keys` that has one.
[[nodiscard]] std::optional<std::filesystem::path> storedNotesFile(std::span<const std::string> keys);

} // namespace stepscope
