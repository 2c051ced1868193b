#pragma once

#include <QTemporaryDir>

#include <filesystem>
#include <fstream>
#include <string_view>

namespace stepscope::test {

/// A temporary folder for a test's synthetic files.
class ScratchFolder {
public:
    [[nodiscard]] std::filesystem::path path() const { return m_folder.path().toStdString(); }

    /// Writes a file and the folders above it, and returns its path.
    std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes) const
    {
        std::filesystem::path file = path() / name;
        std::filesystem::create_directories(file.parent_path());
        std::ofstream(file, std::ios::binary) << bytes;
        return file;
    }

private:
    QTemporaryDir m_folder;
};

} // namespace stepscope::test
