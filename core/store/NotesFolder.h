#pragma once

#include <filesystem>

namespace stepscope {

/// Where the window stores notes, as `KEY.json`: `stepscope/notes` in the user's data folder. Not created here.
[[nodiscard]] std::filesystem::path notesFolder();

} // namespace stepscope
