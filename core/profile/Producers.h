#pragma once

#include "core/import/discovery/Search.h"

namespace stepscope {

/// How one format is recognised: by the layout of a folder, or by the content of a file.
struct Producer {
    /// The captures that a folder's own entries start. It may look into subfolders, and must be quick where the folder
    /// is not its own.
    std::vector<Capture> (*inFolder)(const Folder& folder, Search& search) = nullptr;

    /// Reads little of the file, on any thread. The error says why it is not of this format.
    Result<std::vector<Capture>> (*inFile)(const std::filesystem::path& file) = nullptr;
    /// The endings, less one such as `.gz`, of the files in a folder that are tried. A file that the user names is
    /// always tried.
    std::vector<std::string_view> endings;
};

/// In order of precedence: what one claims, the later ones do not see.
[[nodiscard]] const std::vector<Producer>& producers();

} // namespace stepscope
