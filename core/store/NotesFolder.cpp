#include "core/store/NotesFolder.h"

#include <cstdlib>

namespace stepscope {

std::filesystem::path notesFolder()
{
    const auto setting = [](const char* name) {
        const char* value = std::getenv(name);
        return std::filesystem::path(value != nullptr ? value : "");
    };
    const std::filesystem::path data = setting("XDG_DATA_HOME");
    return (data.is_absolute() ? data : "/" / setting("HOME") / ".local" / "share") / "stepscope" / "notes";
}

std::optional<std::filesystem::path> storedNotesFile(std::span<const std::string> keys)
{
    for (const std::string& key : keys) {
        std::filesystem::path file = notesFolder() / (key + ".json");
        if (std::error_code ignored; exists(file, ignored))
            return file;
    }
    return {};
}

} // namespace stepscope
