#include "core/io/DatabaseLogs.h"

#include "core/io/File.h"

#include <cstdlib>

namespace stepscope {

std::optional<std::filesystem::path> logOfDatabase(const std::filesystem::path& database, std::string_view ending)
{
    std::error_code ignored;
    for (std::filesystem::path log : {canonical(database, ignored), database}) {
        log += ending;
        // A journal that is kept after a commit starts with zeros.
        if (const auto head = readFile(log, 1); head && !head->empty() && head->front() != '\0')
            return log;
    }
    return {};
}

DatabaseCopy::DatabaseCopy(const std::filesystem::path& database, const std::filesystem::path& log)
{
    std::error_code error;
    std::string folder = std::filesystem::temp_directory_path(error) / "stepscope-XXXXXX";
    if (error || mkdtemp(folder.data()) == nullptr)
        return;
    m_folder = folder;
    if (copy_file(database, m_folder / "copy", error) && copy_file(log, m_folder / "copy-wal", error))
        m_path = m_folder / "copy";
}

DatabaseCopy::~DatabaseCopy()
{
    std::error_code ignored;
    remove_all(m_folder, ignored);
}

} // namespace stepscope
