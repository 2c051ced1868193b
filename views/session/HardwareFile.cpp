#include "views/session/HardwareFile.h"

#include "views/session/Settings.h"

namespace stepscope::views {
namespace {

constexpr const char* kHardwareKey = "hardwareFile";

} // namespace

std::filesystem::path hardwareFile()
{
    const std::vector<std::filesystem::path> files = pathsSetting(kHardwareKey);
    return files.empty() ? std::filesystem::path() : files.front();
}

void setHardwareFile(const std::filesystem::path& file)
{
    setPathsSetting(kHardwareKey, {file});
}

Result<Hardware> readHardware(const std::filesystem::path& file)
{
    return file.empty() ? Hardware() : Hardware::read(file);
}

} // namespace stepscope::views
